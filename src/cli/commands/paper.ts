import { counted, grouped, table } from '../../base/text.ts';
import type { PaperResult } from '../../driving/studies/paper.ts';
import type { Row } from '../../driving/studies/tables.ts';
import { command, statusOf } from '../command.ts';
import { text } from '../flags.ts';

const cellsOf = ({ name, recomputed, published, ours }: Row) => [
  ours ? `${name} *` : name,
  ...recomputed.map(
    (figure, index) =>
      `${grouped(figure)} ${figure === published[index] ? '' : '≠ '}(${grouped(published[index])})`,
  ),
];

function view({ ok, differences, tables, notReproduced, files }: PaperResult): string[] {
  const figures = tables.flatMap(({ rows }) => rows.flatMap(({ published }) => published)).length;
  return [
    'Each figure is recomputed, with the published one in brackets.',
    ...tables.flatMap(({ number, title, columns, rows }) => [
      '',
      `Table ${number}. ${title}`,
      ...table([['', ...columns], ...rows.map(cellsOf)]),
    ]),
    '',
    '* Not a row of the paper: the brackets hold what is required. The extractor reads sentences that were',
    '  written with it, so its row is no independent test.',
    '',
    'Not reproduced:',
    ...notReproduced.map((item) => `  - ${item}`),
    "The observers ran in stepsweep's own verifier, and not in UPPAAL's verifyta.",
    '',
    ...files.map((file) => `Wrote ${file}`),
    ...differences,
    ok
      ? `OK: all ${figures} figures agree.`
      : `FAILED: ${counted(differences.length, 'figure')} of ${figures} differ.`,
  ];
}

export default command({
  name: 'paper',
  summary: "Recompute the paper's Tables 12 to 18",
  examples: [
    ['paper', 'Print each figure beside the published one'],
    ['paper --out cases', 'Also write the cases as frames'],
  ],
  inputs: { out: text("A folder for the studies' cases, as frames") },
  async run({ out }) {
    const result = await (await import('../../driving/studies/paper.ts')).paper({ out });
    return { status: statusOf(result.ok), json: result, text: () => view(result) };
  },
});
