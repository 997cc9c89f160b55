import { join } from 'node:path';
import { ExitStatus } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import { sampleOptions } from '../../driving/options.ts';
import { command } from '../command.ts';
import { defaultOut, fileOptionsFrom, withSource } from '../options.ts';

export default command({
  name: 'sample',
  summary: 'Draw candidates and matched controls, as a blind review sheet and its key',
  examples: [['sample labels.parquet --out review', 'Write review/sheet.csv and review/key.csv']],
  inputs: withSource(sampleOptions),
  async run(given) {
    const [{ sample }, { intakeNotes }] = await Promise.all([
      import('../../driving/review/sample.ts'),
      import('../../driving/report/words.ts'),
    ]);
    const { out = defaultOut('sample'), ...options } = fileOptionsFrom(sampleOptions, given);
    const result = await sample({ ...options, out });
    const { candidates, controls } = result;
    const text = () => [
      ...intakeNotes(result),
      `${counted(candidates, 'candidate')} and ${counted(controls, 'matched control')}, with --seed ${result.seed}.`,
      ...(controls < candidates
        ? [`There was no control left for ${counted(candidates - controls, 'candidate')}.`]
        : []),
      `For the reviewers: ${join(out, 'sheet.csv')}`,
      `Keep from them:    ${join(out, 'key.csv')}`,
    ];
    return { status: ExitStatus.ok, errors: result.errors, json: { ...result, out }, text };
  },
});
