import { command, statusOf } from '../command.ts';
import { mergeOptions } from '../../engine/options.ts';
import { flagsOf, optionsFrom } from '../options.ts';
import { summaryView } from '../views/summary.ts';

export default command({
  usage: 'merge <runs..>',
  summary: 'Join the shards of a sweep into one run',
  examples: [['merge shards/* --out merged', 'Check that the shards fit, and give the verdict']],
  options: (parser) =>
    parser
      .options(flagsOf(mergeOptions))
      .positional('runs', { type: 'string', array: true, demandOption: true }),
  async run(given) {
    const options = { ...optionsFrom(mergeOptions, given), runs: given.runs };
    const { out } = options;
    const result = await (await import('../../engine/sweep/merge.ts')).merge(options);
    return { status: statusOf(result.ok), json: { ...result, out }, text: () => summaryView(result, out) };
  },
});
