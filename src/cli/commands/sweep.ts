import { badInput, ExitStatus, StepsweepError } from '../../base/errors.ts';
import type { Shard } from '../../engine/runs/plan.ts';
import { command, statusOf } from '../command.ts';
import {
  defaultOut,
  engine,
  flag,
  number,
  out,
  subjectOptionsOf,
  text,
  threads,
  withSubjectOptions,
} from '../options.ts';
import { Progress } from '../progress.ts';
import { shellCommand } from '../terminal.ts';
import { summaryView } from '../views/summary.ts';

function shardOf(given: string): Shard {
  const match = /^(\d+)\/(\d+)$/.exec(given);
  if (!match) throw badInput(`--shard takes K/N, such as 0/8, not "${given}"`);
  return { index: Number(match[1]), count: Number(match[2]) };
}

export default command({
  usage: 'sweep [manifest]',
  summary: 'Run model and oracle on every sequence up to a bound',
  examples: [
    ['sweep', "Reproduce the paper's Table 18"],
    ['sweep --suite condition-2 --length 4', 'Sweep 11 billion sequences'],
  ],
  options: (parser) =>
    withSubjectOptions(parser).options({
      engine,
      threads,
      out,
      'max-records': number('The most mismatches to record for each suite [default: 100000]'),
      resume: flag('Continue the run in --out, or start it'),
      shard: text('Do only share K of N, as K/N with K from 0'),
    }),
  async run(given) {
    const { sweep } = await import('../../engine/sweep/sweep.ts');
    const { engine, threads, maxRecords, resume } = given;
    if (resume && given.out === undefined) throw badInput('--resume needs --out, the folder of the run');
    const out = given.out ?? defaultOut('sweep');
    const shard = given.shard === undefined ? undefined : shardOf(given.shard);
    const options = { ...subjectOptionsOf(given), engine, threads, maxRecords, resume, out, shard };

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
        const added = [...(given.out === undefined ? ['--out', out] : []), ...(resume ? [] : ['--resume'])];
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
