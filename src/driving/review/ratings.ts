// Reads ratings with a column for each rater, or a row for each rating.
import { parse } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { isEmpty, keyOf } from '../tables/cells.ts';
import { readSheet } from '../tables/csv.ts';
import { readInput } from '../tables/input.ts';
import { labelKey } from './label-key.ts';
import { headingsOf } from './questions.ts';
import {
  raterColumnIn,
  ratingColumnsOf,
  type Layout,
  type Line,
  type Lines,
  type RatingColumns,
} from './rating-columns.ts';

export interface Rating {
  /** Null where the file names none. */
  readonly question: string | null;
  readonly item: string;
  readonly rater: string;
  /** Empty if it is missing. */
  readonly label: string;
  readonly place: string;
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

/** A file with no header, or with no column of ids, would lose its first row or its first rater. */
function requireHeaderAndIds(
  { name, header, rows }: Lines,
  columns: RatingColumns,
  used: ReadonlySet<string>,
  isLayoutChosen: boolean,
): void {
  const { item, labels, isItemNamed, isRaterNamed, itemsRepeat } = columns;
  if (isItemNamed) return;
  if (header[item] !== '' && labels.every((column) => used.has(labelKey(header[column]))))
    throw badInput(
      `${name}: the first row looks like ratings; add a header that calls the first column "item"`,
    );
  if (isLayoutChosen || isRaterNamed) return;
  const isLabel = (id: string) => used.has(labelKey(id)) && (itemsRepeat || !/^\d+$/.test(id));
  if (rows.filter(({ cells }) => isLabel(cells[item])).length > rows.length / 2)
    throw badInput(
      `${name}: the first column looks like ratings; put a column of ids before it, and call that "item"`,
    );
}

function ratingsIn(file: Lines, chosen: Layout | undefined, leastColumns: number): Ratings {
  const { name, header, rows } = file;
  const columns = ratingColumnsOf(file, chosen, leastColumns);
  const { layout, item, rater, question, labels, context } = columns;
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
  requireHeaderAndIds(
    file,
    columns,
    new Set(ratings.map(({ label }) => labelKey(label))),
    chosen !== undefined,
  );
  const stranger = chosen || headings || layout === 'long' ? undefined : strangerAmong(labels, labelsUsed);
  if (stranger !== undefined)
    throw badInput(
      `${name}: the column ${header[stranger]} shares no label with the others; remove it, or give --layout wide if it is a rater`,
    );
  return { name, layout, ratings, context: context.map((column) => header[column]) };
}
