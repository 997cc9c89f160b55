// Reads ratings with a column for each rater, or a row for each rating.
import { badInput } from '../../base/errors.ts';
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

const ITEM = /^((item|subject|scene|clip|case|review|sample|unit|window)(id|no|name)?|id)$/;
const REMARKS = /^(notes?|comments?|remarks?)$/;
const RATER = /^(rater|annotator|reviewer|coder|judge|labell?er|user|worker|observer)(id|name)?$/;
const LABEL =
  /^(label|rating|category|answer|verdict|code|value|score|judge?ment|annotation|response|class)$/;

/** Letter case, spacing and the ".0" that a data frame adds do not make another label. */
export const labelKey = (label: string) =>
  label
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^(-?\d+)\.0+$/, '$1');

interface Line {
  readonly place: string;
  readonly cells: readonly string[];
}

/** In a wide file, a column that shares no label with the others is more likely remarks than a rater. */
function strangerAmong(labels: readonly number[], rows: readonly Line[]): number | undefined {
  const used = labels.map(
    (column) => new Set(rows.map(({ cells }) => labelKey(cells[column])).filter(Boolean)),
  );
  const isAlone = (own: Set<string>) =>
    own.size > 0 && [...own].every((label) => used.every((other) => other === own || !other.has(label)));
  return labels.length > 2 && !used.every(isAlone)
    ? labels.find((_, index) => isAlone(used[index]))
    : undefined;
}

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
  const { header } = sheet;
  const rows = [...sheet.rows].map(({ place, read }): Line => ({
    place,
    cells: read().map((cell) => cell.trim()),
  }));
  const isMargin = (column: number) =>
    header[column] === '' && rows.every(({ cells }) => cells[column] === '');
  const columns = [...header.keys()].filter(
    (column) => !isMargin(column) && !REMARKS.test(keyOf(header[column])),
  );
  if (columns.length < 3)
    throw badInput(`${name}: agreement needs at least two raters, and so at least three columns`);

  const [namedItem, namedRater, namedLabel] = [ITEM, RATER, LABEL].map((usual) =>
    columns.find((column) => usual.test(keyOf(header[column]))),
  );
  const besides = (...taken: (number | undefined)[]) => columns.filter((column) => !taken.includes(column));
  const itemsRepeat =
    new Set(rows.map(({ cells }) => cells[namedItem ?? columns[0]])).size <= rows.length * 0.75;
  const looksLong =
    columns.length === 3
      ? namedRater !== undefined || itemsRepeat
      : namedRater !== undefined && namedLabel !== undefined;
  const layout = chosen ?? (looksLong ? 'long' : 'wide');
  const item = namedItem ?? (layout === 'wide' ? columns : besides(namedRater, namedLabel))[0];
  const rater = layout === 'wide' ? undefined : (namedRater ?? besides(item, namedLabel)[0]);
  // An unnamed column beside named items is a data frame's index.
  const labels =
    layout === 'wide'
      ? besides(item).filter((column) => column > item || header[column] !== '')
      : [namedLabel ?? besides(item, rater)[0]];

  const ratings = rows.flatMap(({ place, cells }) => {
    if (cells[item] === '') throw badInput(`${place}: it names no item`);
    if (rater !== undefined && cells[rater] === '') throw badInput(`${place}: it names no rater`);
    const raterOf = (column: number) =>
      rater === undefined ? header[column] || `column ${column + 1}` : cells[rater];
    return labels.map((column) => ({
      item: cells[item],
      rater: raterOf(column),
      label: cells[column],
      place,
    }));
  });
  const used = new Set(ratings.map(({ label }) => labelKey(label)));
  if (
    namedItem === undefined &&
    header[item] !== '' &&
    labels.every((column) => used.has(labelKey(header[column])))
  )
    throw badInput(
      `${name}: the first row looks like ratings; add a header that calls the first column "item"`,
    );
  const isLabel = (id: string) => used.has(labelKey(id)) && (itemsRepeat || !/^\d+$/.test(id));
  if (
    !chosen &&
    namedItem === undefined &&
    namedRater === undefined &&
    rows.filter(({ cells }) => isLabel(cells[item])).length > rows.length / 2
  )
    throw badInput(
      `${name}: the first column looks like ratings; put a column of ids before it, and call that "item"`,
    );
  const stranger = chosen ? undefined : strangerAmong(labels, rows);
  if (stranger !== undefined)
    throw badInput(
      `${name}: the column ${header[stranger]} shares no label with the others; remove it, or give --layout wide if it is a rater`,
    );
  return { name, layout, ratings };
}
