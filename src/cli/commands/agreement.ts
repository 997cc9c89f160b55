import { ExitStatus } from '../../base/errors.ts';
import { counted, grouped, table } from '../../base/text.ts';
import type { Agreement, QuestionAgreement } from '../../driving/review/agreement.ts';
import { agreementOptions } from '../../driving/options.ts';
import { command } from '../command.ts';
import { anyNumber, required } from '../flags.ts';
import { fileOptionsFrom, flagsOf } from '../options.ts';

const MOST_SHOWN = 50;

function questionView(
  {
    fleissKappa,
    gwetAc1,
    pairwise,
    items,
    disputed,
    disputedItems,
    categories,
    raters,
    notes,
  }: QuestionAgreement,
  layout: Agreement['layout'],
): string[] {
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

function view({ questions, layout, skipped }: Agreement): string[] {
  const sections = questions.map((figures) => [
    ...(questions.length > 1 || skipped.length > 0 ? [`Question: ${figures.question ?? ''}`] : []),
    ...questionView(figures, layout),
  ]);
  const left = skipped.map(({ name, cause }) => `${name} has no figure: ${cause}.`);
  return [...sections, ...(left.length > 0 ? [left] : [])].flatMap((lines) => ['', ...lines]).slice(1);
}

export default command({
  name: 'agreement',
  summary: "Measure how far raters agree: Fleiss' κ, Gwet's AC1 and more",
  examples: [
    ['agreement ratings.csv', 'A column for each rater, or the columns item, rater and label'],
    ['agreement review-a.csv review-b.csv', 'A file from each reviewer, as the report page saves them'],
  ],
  inputs: {
    file: required('A table of ratings'),
    others: anyNumber("More raters' files"),
    ...flagsOf(agreementOptions),
  },
  async run(given) {
    const { agreement } = await import('../../driving/review/agreement.ts');
    const options = fileOptionsFrom(agreementOptions, given);
    const result = agreement({ ...options, file: [options.file, given.others].flat() });
    return { status: ExitStatus.ok, json: result, text: () => view(result) };
  },
});
