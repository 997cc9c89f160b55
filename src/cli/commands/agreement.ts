import { ExitStatus } from '../../base/errors.ts';
import { counted, grouped, table } from '../../base/text.ts';
import type { Agreement } from '../../driving/review/agreement.ts';
import { command } from '../command.ts';
import { list, number, pathOf, oneOf } from '../options.ts';

const MOST_SHOWN = 50;

function view({
  fleissKappa,
  gwetAc1,
  pairwise,
  layout,
  items,
  disputed,
  disputedItems,
  categories,
  raters,
  notes,
}: Agreement): string[] {
  const figure = (value: number | null) => value?.toFixed(3) ?? 'undefined';
  const shown = Object.entries(raters).slice(0, MOST_SHOWN);
  const rows = Object.entries(categories)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_SHOWN)
    .map(([label, total]) => [
      label,
      ...shown.map(([, counts]) => grouped(Object.hasOwn(counts, label) ? counts[label] : 0)),
      grouped(total),
    ]);
  const sizes = [items, Object.keys(raters).length, Object.keys(categories).length];
  return [
    ...table([['label', ...shown.map(([name]) => name), 'all'], ...rows]),
    ...(Math.max(sizes[1], sizes[2], disputed) > MOST_SHOWN
      ? [`Lists stop at ${MOST_SHOWN}; --json has them whole.`]
      : []),
    '',
    `${counted(sizes[0], 'item')}, ${counted(sizes[1], 'rater')}, ${counted(sizes[2], 'category', 'categories')}, read with ${layout === 'wide' ? 'a column for each rater' : 'a row for each rating'}`,
    `Fleiss' κ           ${figure(fleissKappa)}`,
    `Gwet's AC1          ${figure(gwetAc1)}`,
    `Pairwise agreement  ${figure(pairwise)}`,
    `Disputed items      ${grouped(disputed)}${disputed > 0 ? `: ${disputedItems.slice(0, MOST_SHOWN).join(', ')}` : ''}`,
    ...notes,
  ];
}

export default command({
  usage: 'agreement <file>',
  summary: "Measure how far raters agree: Fleiss' κ, Gwet's AC1 and more",
  examples: [['agreement ratings.csv', 'A column for each rater, or the columns item, rater and label']],
  options: (parser) =>
    parser.positional('file', { type: 'string', demandOption: true }).options({
      layout: oneOf('A column for each rater, or a row for each rating [default: from the file]', [
        'wide',
        'long',
      ]),
      missing: list('A label that means "no rating"'),
      categories: number('How many categories there were to choose from [default: those used]'),
    }),
  async run({ file, layout, missing, categories }) {
    const result = (await import('../../driving/review/agreement.ts')).agreement({
      file: pathOf(file),
      layout,
      missing,
      categories,
    });
    return { status: ExitStatus.ok, json: result, text: () => view(result) };
  },
});
