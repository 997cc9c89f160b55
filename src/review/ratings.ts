// Reads ratings with a column for each rater, or a row for each rating.
import { badInput } from '../base/errors.ts';
import { isEmpty, keyOf } from '../tables/cells.ts';
import { readSheet } from '../tables/csv.ts';
import { readInput } from '../tables/input.ts';

export type Layout = 'wide' | 'long';

export interface Rating {
  readonly item: string;
  readonly rater: string;
  /** Empty if it is missing. */
  readonly label: string;
  readonly place: string;
}

const ITEM = /^((item|subject|scene|clip|case|review|sample|unit|window)(id|no|name)?|id|)$/;
const RATER = /^(rater|annotator|reviewer|coder|judge|labell?er|user|worker|observer)(id|name)?$/;
const LABEL =
  /^(label|rating|category|answer|verdict|code|value|score|judge?ment|annotation|response|class)$/;

/** Letter case and spacing do not make another label. */
export const labelKey = (label: string) => label.normalize().toLowerCase().replace(/\s+/g, ' ');

export function readRatings(
  path: string,
  chosen: Layout | undefined,
): { name: string; layout: Layout; ratings: Rating[] } {
  const input = readInput(path);
  const { name } = input;
  const sheet = readSheet(input, (cells) => cells.filter((cell) => !isEmpty(cell)).length > 1);
  if (!sheet)
    throw badInput(
      `${name}: ratings need a header, and a column for each rater or the columns item, rater and label`,
    );
  const rows = [...sheet.rows].map(({ place, read }) => ({
    place,
    cells: read().map((cell) => cell.trim()),
  }));
  // A column that is empty from top to bottom is only a margin.
  const columns = [...sheet.header.keys()].filter(
    (column) => sheet.header[column] !== '' || rows.some(({ cells }) => cells[column] !== ''),
  );
  const named = (usual: RegExp) => columns.find((column) => usual.test(keyOf(sheet.header[column])));

  const isNamedLong = named(RATER) !== undefined && (named(LABEL) !== undefined || columns.length === 3);
  const itemsRepeat = new Set(rows.map(({ cells }) => cells[columns[0]])).size <= rows.length * 0.75;
  const layout = chosen ?? (isNamedLong || (columns.length === 3 && itemsRepeat) ? 'long' : 'wide');
  if (columns.length < 3)
    throw badInput(`${name}: agreement needs at least two raters, and so at least three columns`);

  const rest = (...taken: (number | undefined)[]) => columns.filter((column) => !taken.includes(column));
  const item =
    layout === 'wide'
      ? columns[0]
      : (rest(named(RATER), named(LABEL)).find(
          (column) => sheet.header[column] !== '' && ITEM.test(keyOf(sheet.header[column])),
        ) ?? rest(named(RATER), named(LABEL))[0]);
  const rater = named(RATER) ?? rest(item, named(LABEL))[0];
  const labels = layout === 'wide' ? rest(item) : [named(LABEL) ?? rest(item, rater)[0]];
  const ratings = rows.flatMap(({ place, cells }) => {
    if (cells[item] === '' || (layout === 'long' && cells[rater] === ''))
      throw badInput(`${place}: it names no ${cells[item] ? 'rater' : 'item'}`);
    return labels.map((column) => ({
      item: cells[item],
      rater: layout === 'wide' ? sheet.header[column] || `column ${column + 1}` : cells[rater],
      label: cells[column],
      place,
    }));
  });

  const used = new Set(ratings.map(({ label }) => labelKey(label)));
  if (
    !ITEM.test(keyOf(sheet.header[item])) &&
    labels.every((column) => used.has(labelKey(sheet.header[column])))
  )
    throw badInput(
      `${name}: the first row looks like ratings; add a header that calls the first column "item"`,
    );
  if (
    layout === 'wide' &&
    !chosen &&
    !ITEM.test(keyOf(sheet.header[item])) &&
    rows.some(({ cells }) => used.has(labelKey(cells[item]))) &&
    itemsRepeat
  )
    throw badInput(`${name}: the first column looks like ratings; it must hold each item's id`);
  return { name, layout, ratings };
}
