// Reads ratings with a column for each rater, or a row for each rating.
import { parse } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { isEmpty, keyOf } from '../tables/cells.ts';
import { readSheet } from '../tables/csv.ts';
import { readInput } from '../tables/input.ts';
import { headingsOf, RATER_WORDS } from './questions.ts';

export type Layout = 'wide' | 'long';

export interface Rating {
  /** Null where the file names none. */
  readonly question: string | null;
  readonly item: string;
  readonly rater: string;
  /** Empty if it is missing. */
  readonly label: string;
  readonly place: string;
}

const ITEM = /^((item|subject|scene|clip|case|review|sample|unit|window)(id|no|name)?|id)$/;
const REMARKS = /^(notes?|comments?|remarks?)$/;
const RATER = new RegExp(`^(${RATER_WORDS})(id|name)?$`);
const QUESTION = /^(question|criterion|dimension|aspect)(id|no|name)?$/;
/** What a rating tool records beside the answers. */
const CONTEXT =
  /^(text|sentences?|cot|url|file|index|unnamed\d+|date|duration|seconds|time(stamp|spent|taken)?(m?s|us)?|(created|updated|submitted|rated)(at|on)?)$/;
const LABEL =
  /^(label|rating|category|answer|verdict|code|value|score|judge?ment|annotation|response|class)$/;

/** Letter case, width, spacing, a full stop and the way that a spreadsheet writes a number do not make another label. */
export const labelKey = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\0\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\p{L})[.。]$/u, '')
    .replace(/^\u2212/, '-')
    .replace(/^(-?\d+),(\d{1,2})$/, '$1.$2')
    .replace(/^-?\d(\.\d+)?e[-+]\d\d$/, (number) => String(Number(number)))
    .replace(/^(-?\d+)\.0+$/, '$1');

interface Line {
  readonly place: string;
  readonly cells: readonly string[];
}

/** In a wide file, a column that shares no label with the others is more likely remarks than a rater. */
function strangerAmong(labels: readonly number[], used: readonly Set<string>[]): number | undefined {
  const isAlone = (own: Set<string>) =>
    own.size > 0 && [...own].every((label) => used.every((other) => other === own || !other.has(label)));
  return labels.length > 2 && !used.every(isAlone)
    ? labels.find((_, index) => isAlone(used[index]))
    : undefined;
}

export interface Ratings {
  readonly name: string;
  readonly layout: Layout;
  readonly ratings: readonly Rating[];
  /** The columns of a long file that hold no answers. */
  readonly context: readonly string[];
}

interface Lines {
  readonly name: string;
  readonly header: readonly string[];
  readonly rows: readonly Line[];
}

function readLines(path: string): Lines {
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
  return { name, header, rows };
}

const raterColumnIn = (header: readonly string[]) => header.findIndex((title) => RATER.test(keyOf(title)));

/** A file that names no rater is one rater's, who goes by the file's name. */
function withRater({ name, header, rows }: Lines, rater: string): Lines {
  const column = raterColumnIn(header) < 0 ? header.length : raterColumnIn(header);
  const set = (cells: readonly string[], value: string) =>
    cells.toSpliced(column, 1, isEmpty(cells.at(column)) ? value : cells[column]);
  return {
    name,
    header: set(header, 'rater'),
    rows: rows.map(({ place, cells }) => ({ place, cells: set(cells, rater) })),
  };
}

/** Several reviewers' files are read as one. */
export function readRatings(paths: readonly string[], chosen: Layout | undefined): Ratings {
  const files = paths.map(readLines);
  if (files.length === 1) return ratingsIn(files[0], chosen, 3);
  const empty = files.find(({ rows }) => rows.length === 0);
  if (empty) throw badInput(`${empty.name}: it holds no rating`);
  // Columns that every file has are questions. Otherwise they name the raters.
  const shareHeader = new Set(files.map(({ header }) => header.map(keyOf).sort().join())).size === 1;
  const stems = files.map(({ name }) => parse(name).name);
  const all = files.map((file, index) => {
    const isLong = chosen === 'long' || (!chosen && (shareHeader || raterColumnIn(file.header) >= 0));
    const rater = new Set(stems).size === stems.length ? stems[index] : file.name;
    return isLong ? ratingsIn(withRater(file, rater), 'long', 3) : ratingsIn(file, chosen, 2);
  });
  return {
    name: files.map(({ name }) => name).join(', '),
    layout: all[0].layout,
    ratings: all.flatMap(({ ratings }) => ratings),
    context: [...new Set(all.flatMap(({ context }) => context))],
  };
}

function ratingsIn({ name, header, rows }: Lines, chosen: Layout | undefined, leastColumns: number): Ratings {
  const isMargin = (column: number) =>
    header[column] === '' && rows.every(({ cells }) => cells[column] === '');
  const columns = [...header.keys()].filter(
    (column) => !isMargin(column) && !REMARKS.test(keyOf(header[column])),
  );
  if (columns.length < leastColumns)
    throw badInput(`${name}: agreement needs at least two raters, and so at least three columns`);
  const is = (usual: RegExp) => (column: number) => usual.test(keyOf(header[column]));
  const [namedItem, namedRater, namedLabel] = [ITEM, RATER, LABEL].map((usual) => columns.find(is(usual)));
  const distinct = (...among: (number | undefined)[]) =>
    new Set(
      rows.map(({ cells }) => JSON.stringify(among.map((column) => column === undefined || cells[column]))),
    ).size;
  // With three columns, or as the first, it is what is rated.
  const namedQuestion =
    columns.length > 3 ? columns.slice(namedItem === undefined ? 1 : 0).find(is(QUESTION)) : undefined;
  const besides = (...taken: (number | undefined)[]) =>
    columns.filter((column) => column !== namedQuestion && !taken.includes(column));
  const subjects = distinct(namedItem ?? besides(namedRater)[0], namedQuestion);
  const itemsRepeat = subjects <= rows.length * 0.75;
  const looksLong =
    namedRater === undefined
      ? itemsRepeat
      : besides().length === 3 || namedLabel !== undefined || subjects < rows.length;
  const layout = chosen ?? (looksLong ? 'long' : 'wide');
  // An unnamed column beside named ones is a data frame's index.
  const isNamed = (column: number) => header[column] !== '';
  const spare = layout === 'wide' ? besides() : besides(namedRater, namedLabel);
  const item =
    namedItem ?? (layout === 'long' && besides().length > 3 ? spare.find(isNamed) : undefined) ?? spare[0];
  const rater =
    layout === 'wide'
      ? undefined
      : (namedRater ?? besides(item, namedLabel).find(isNamed) ?? besides(item, namedLabel)[0]);
  // A question that never varies within an item only describes it.
  const question = distinct(item, namedQuestion) > distinct(item) ? namedQuestion : undefined;

  const others = besides(item, rater).filter((column) => column > item || isNamed(column));
  const context =
    layout === 'long' && others.length > 1
      ? others.filter((column) => is(CONTEXT)(column) || is(ITEM)(column) || is(RATER)(column))
      : [];
  const labels = others.filter((column) => !context.includes(column));
  // The figures of the first question stand for the file, so a column that is called the label leads.
  if (layout === 'long') labels.sort((a, b) => Number(b === namedLabel) - Number(a === namedLabel));
  const titles = labels.map((column) => header[column] || `column ${column + 1}`);
  const labelsUsed = labels.map(
    (column) => new Set(rows.map(({ cells }) => labelKey(cells[column])).filter(Boolean)),
  );
  const headings =
    layout === 'wide' && question === undefined
      ? headingsOf(titles, labelsUsed, name, chosen !== undefined)
      : undefined;

  const ratings = rows.flatMap(({ place, cells }) => {
    for (const [what, column] of Object.entries({ item, rater, question }))
      if (column !== undefined && cells[column] === '') throw badInput(`${place}: it names no ${what}`);
    return labels.map((column, index): Rating => {
      const asked = [
        question === undefined ? undefined : cells[question],
        rater !== undefined && (question === undefined || labels.length > 1)
          ? titles[index]
          : headings?.[index].question,
      ];
      return {
        question: asked.filter(Boolean).join(': ') || null,
        item: cells[item],
        rater: rater === undefined ? (headings?.[index].rater ?? titles[index]) : cells[rater],
        label: cells[column],
        place,
      };
    });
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
  const stranger = chosen || headings || layout === 'long' ? undefined : strangerAmong(labels, labelsUsed);
  if (stranger !== undefined)
    throw badInput(
      `${name}: the column ${header[stranger]} shares no label with the others; remove it, or give --layout wide if it is a rater`,
    );
  return { name, layout, ratings, context: context.map((column) => header[column]) };
}
