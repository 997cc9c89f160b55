// Works out the layout of a file of ratings, and what each of its columns holds.
import { badInput } from '../../base/errors.ts';
import { keyOf } from '../tables/cells.ts';
import { RATER_WORDS } from './questions.ts';

export type Layout = 'wide' | 'long';

export interface Line {
  readonly place: string;
  readonly cells: readonly string[];
}

export interface Lines {
  readonly name: string;
  readonly header: readonly string[];
  readonly rows: readonly Line[];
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

export const raterColumnIn = (header: readonly string[]) =>
  header.findIndex((title) => RATER.test(keyOf(title)));

/** Each column is given by its place in the header. */
export interface RatingColumns {
  readonly layout: Layout;
  readonly item: number;
  /** Only a long file has one. */
  readonly rater: number | undefined;
  readonly question: number | undefined;
  /** Those that hold answers. */
  readonly labels: readonly number[];
  /** Those of a long file that hold none. */
  readonly context: readonly number[];
  /** Whether the header says which they are. Otherwise they were guessed. */
  readonly isItemNamed: boolean;
  readonly isRaterNamed: boolean;
  /** Whether many items have several rows. */
  readonly itemsRepeat: boolean;
}

export function ratingColumnsOf(
  { name, header, rows }: Lines,
  chosen: Layout | undefined,
  leastColumns: number,
): RatingColumns {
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
  return {
    layout,
    item,
    rater,
    question,
    labels,
    context,
    isItemNamed: namedItem !== undefined,
    isRaterNamed: namedRater !== undefined,
    itemsRepeat,
  };
}
