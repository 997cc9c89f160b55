import { command, statusOf } from '../command.ts';
import { text, trust } from '../options.ts';
import { summaryView } from '../views/summary.ts';

export default command({
  usage: 'merge <runs..>',
  summary: 'Join the shards of a sweep into one run',
  examples: [['merge shards/* --out merged', 'Check that the shards fit, and give the verdict']],
  options: (parser) =>
    parser
      .positional('runs', { type: 'string', array: true, demandOption: true })
      .options({ out: { ...text('The folder for the merged run'), demandOption: true }, trust }),
  async run({ runs, out, trust }) {
    const result = await (await import('../../engine/sweep/merge.ts')).merge({ runs, out, trust });
    return { status: statusOf(result.ok), json: { ...result, out }, text: () => summaryView(result, out) };
  },
});
