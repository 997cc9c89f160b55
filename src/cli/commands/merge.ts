import { command, statusOf } from '../command.ts';
import { several } from '../flags.ts';
import { mergeOptions } from '../../engine/options.ts';
import { flagsOf, optionsFrom } from '../options.ts';
import { summaryView } from '../views/summary.ts';

export default command({
  name: 'merge',
  summary: 'Join the shards of a sweep into one run',
  examples: [['merge shards/* --out merged', 'Check that the shards fit, and give the verdict']],
  inputs: { runs: several('The folders of finished shards'), ...flagsOf(mergeOptions) },
  async run(given) {
    const options = { ...optionsFrom(mergeOptions, given), runs: given.runs };
    const { out } = options;
    const result = await (await import('../../engine/sweep/merge.ts')).merge(options);
    return { status: statusOf(result.ok), json: { ...result, out }, text: () => summaryView(result, out) };
  },
});
