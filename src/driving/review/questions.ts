// Tells the question from the rater in the header of a file with a column for each pair, such as `q1_ann`.
import { badInput } from '../../base/errors.ts';
import { keyOf } from '../tables/cells.ts';

export const RATER_WORDS = 'rater|annotator|reviewer|coder|judge|labell?er|user|worker|observer';
const RATER = new RegExp(`^((${RATER_WORDS}).*|r\\d+|[a-z])$`);
const QUESTION = /^(question.*|q\d+)$/;

export interface Heading {
  readonly question: string;
  readonly rater: string;
}

type Pair = readonly [string, string];

/** At the first break between words, and at the last. A number stays with the word before it, as in `rater_1_q_2`. */
const SPLITS = [
  /^(.+?)[\s_.:/|-]+(?![\d\s_.:/|-])(.+)$/,
  /^(.*[^\s_.:/|-])[\s_.:/|-]+((?:rater|annotator|reviewer|question)[\s_-].+)$/i,
  /^((?:rater|annotator|reviewer|question)[\s_-].+?)[\s_.:/|-]+(.+)$/i,
  /^(.*[^\s_.:/|-])[\s_.:/|-]+(.+)$/,
];

const partsOf = (pairs: readonly Pair[], side: number) => [
  ...new Set(pairs.map((pair) => keyOf(pair[side]))),
];

const isFull = (pairs: readonly Pair[]) =>
  partsOf(pairs, 0).length * partsOf(pairs, 1).length === pairs.length;

/** The names in two parts, if each part takes several values and repeats. Best is every first part with every second. */
function gridOf(names: readonly string[]): Pair[] | undefined {
  const grids = SPLITS.map((split) =>
    names.flatMap((name): Pair[] => {
      const parts = split.exec(name);
      return parts ? [[parts[1], parts[2]]] : [];
    }),
  ).filter(
    (pairs) =>
      pairs.length === names.length &&
      [0, 1].map((side) => partsOf(pairs, side).length).every((count) => count > 1 && count < names.length),
  );
  return grids.find(isFull) ?? grids.at(0);
}

/**
 * The question and rater of each column, or nothing if the names are only raters'. `labels` are those used in each.
 * `file` is for messages. With `mayBeRaters`, names that could be read either way are taken for raters'.
 */
export function headingsOf(
  names: readonly string[],
  labels: readonly ReadonlySet<string>[],
  file: string,
  mayBeRaters: boolean,
): Heading[] | undefined {
  const pairs = gridOf(names);
  if (!pairs) return undefined;
  const areAll = (usual: RegExp, side: number) => partsOf(pairs, side).every((part) => usual.test(part));
  // The columns of one question share labels, where those of one rater need not.
  const shareLabels = (side: number) =>
    pairs.every((pair, column) =>
      pairs.some(
        (other, at) =>
          at !== column &&
          keyOf(other[side]) === keyOf(pair[side]) &&
          [...labels[column]].some((label) => labels[at].has(label)),
      ),
    );
  const signs = [
    (side: number) => areAll(QUESTION, side),
    (side: number) => areAll(RATER, 1 - side),
    ...(isFull(pairs) ? [shareLabels] : []),
  ];
  const sign = signs.find((isQuestion) => isQuestion(0) !== isQuestion(1));
  if (!sign && (mayBeRaters || !isFull(pairs))) return undefined;
  if (!sign)
    throw badInput(
      `${file}: columns such as ${names[0]} seem to name a question and a rater, but not which is which; ` +
        'begin each rater\'s name with "rater", or give --layout wide if each column is a rater',
    );
  return pairs.map(([first, second]) =>
    sign(0) ? { question: first, rater: second } : { question: second, rater: first },
  );
}
