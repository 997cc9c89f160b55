import { badInput, ExitStatus, StepsweepError } from '../../base/errors.ts';
import { sweepOptions } from '../../engine/options.ts';
import { command, statusOf } from '../command.ts';
import { defaultOut, manifestOf, optionsFrom, withSubject } from '../options.ts';
import { Progress } from '../progress.ts';
import { shellCommand } from '../terminal.ts';
import { summaryView } from '../views/summary.ts';

export default command({
  name: 'sweep',
  summary: 'Run a subject on every sequence up to a bound',
  examples: [
    ['sweep queue.ts --length 6', 'Sweep a subject file'],
    ['sweep', "Reproduce the paper's Table 18"],
    ['sweep --suite condition-2 --length 4', 'Sweep 11 billion sequences'],
  ],
  inputs: withSubject(sweepOptions),
  async run(given) {
    const { sweep } = await import('../../engine/sweep/sweep.ts');
    const typed = optionsFrom(sweepOptions, given);
    const { resume, out = defaultOut('sweep') } = typed;
    if (resume && typed.out === undefined) throw badInput('--resume needs --out, the folder of the run');
    const options = { ...typed, manifest: manifestOf(given), out };

    const progress = new Progress();
    const result = await progress
      .watch((hooks) => sweep({ ...options, ...hooks }))
      .catch((error: unknown) => {
        const resumable: number[] = [ExitStatus.interrupted, ExitStatus.unfinished];
        const isPinned = options.exec === undefined || options.execFiles !== undefined;
        if (!(
          error instanceof StepsweepError &&
          progress.started &&
          isPinned &&
          resumable.includes(error.status)
        ))
          throw error;
        const added = [...(typed.out === undefined ? ['--out', out] : []), ...(resume ? [] : ['--resume'])];
        const again = shellCommand(['stepsweep', ...process.argv.slice(2), ...added]);
        throw new StepsweepError(
          error.status,
          `${error.message}\nThe run is unfinished. To continue it:\n  ${again}`,
        );
      });
    return {
      status: statusOf(result.ok || !result.complete),
      json: { ...result, out },
      text: () => summaryView(result, out),
    };
  },
});
