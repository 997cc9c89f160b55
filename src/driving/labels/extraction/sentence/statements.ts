// What a clause that is no instruction says, and of what.
import { anyOf, matchAt, pattern, phrases } from '../vocabulary/patterns.ts';
import type { Clause } from './clauses.ts';
import { afterPassing, isPlainCar, metByEgo } from './ego.ts';
import { mentionAt, type Mention } from './mentions.ts';
import { stateOf } from './states.ts';

/** `person` is "he" or "she". */
export type Pronoun = 'it' | 'person' | 'they';

export interface Statement {
  readonly subjects: readonly Mention[] | Pronoun;
  /** The words that are said of them, such as "has left". */
  readonly predicate: string;
  readonly start: number;
  readonly end: number;
  /** It is gone only in that the ego vehicle has passed it. */
  readonly isOvertaken?: boolean;
}

const OPENING = pattern(
  `\\s*(?:${anyOf('now, meanwhile, finally, eventually, by now, at last, also, only, (?:making sure|confirming|seeing|checking|ensuring|verifying)(?: that)?')} )*`,
  'y',
);
const PRONOUN = pattern(
  "(?:(it)|(he|she)|(they|both|all|everyone|everybody))(?: of them)?(?= (?!the|of)\\w+|')",
  'y',
);
const JOINER = /\s*(?:,\s*(?:and\b)?|and\b|nor\b)/y;
const VERB = phrases(`is, are, was, were, has, have, had, \\w+n't, still, remains?, stays?, continues?`);
const QUALIFIER = /^\s+(?:in|on|at|with|from|near|\w+ing)\b/;
const REMOVAL = pattern(
  `\\b(?:remov|tow|clear|mov|dragg|push|pull|haul|carri)(?:ed|es|s)(?: away)?(?= (?:the|that) )`,
);
const CLEAR_OF = pattern('^ (?:is|are) (?:now )?(?:clear|free) of\\b');
const SHINES = pattern(
  '^ (?:is |has |now )*(?:comes? on|came on|on|appear(?:s|ed)|show\\w+|lit|lights up|displayed|illuminate[sd]|given)\\b',
);
const THERE_IS = "there(?:'s| is| are| was| were)(?: now| still| also)?";
const THERE = pattern(`${THERE_IS}(?= )`, 'y');
const NO_MORE = pattern(
  anyOf(`(?:${THERE_IS} )?no (?:more|longer(?: any)?), ${THERE_IS} (?:no|not any|an? (?:\\w+ )?(?:gap|break|opening) in), there (?:is|are|was|were)n't any(?: more)?,
    no(?= (?:\\w+ ){1,2}(?:is|are) (?:coming|approaching|crossing|present|ahead|in (?:the|its|our) (?:way|path)))`) +
    '(?= )',
  'y',
);
const NOBODY = pattern(
  `(?:${THERE_IS} )?no(?: one|body) (?:is )?(?:crossing|in the (?:crosswalk|road|street|way))`,
  'y',
);
/** Of things that "there are none" of, these words say that some may be left. */
const LEAVES_SOME = phrases('visible, view, sight, seen, moving, behind, left, right, other, that, who');
const EGO = pattern(
  "(?:we|i|(?:the )?ego(?: vehicle| car)?|(?:our|my) (?:vehicle|car))(?='(?!s \\w+ (?:is|has))| (?!lane|path))",
  'y',
);
const NOT_OURS =
  phrases(`for (?:the )?(?:cross|crossing|oncoming|opposing|other|pedestrians?|cyclists?|buses|trams?|adjacent), (?:of|in|on|at) the (?:next|other|adjacent|cross|opposite|far),
  pedestrian (?:signal|light), walk signal, cross (?:street|traffic)(?:'s)? (?:signal|light)`);

/** The things that are listed from some place on. */
function mentionsAt(text: string, from: number): Mention[] {
  const mentions: Mention[] = [];
  for (let mention = mentionAt(text, from, text.length); mention;) {
    mentions.push(mention);
    mention = matchAt(JOINER, text, mention.end) ? mentionAt(text, JOINER.lastIndex, text.length) : undefined;
  }
  return mentions;
}

type Claim = readonly [subjects: Statement['subjects'], predicate: string];

/** What the rest of a clause, which ends `text`, says once it has named some things. */
function claimsAbout(mentions: readonly Mention[], text: string, start: number): Claim[] {
  const last = mentions[mentions.length - 1];
  if (last.family === 'signal' && NOT_OURS.test(text.slice(start))) return [];
  // In "the man in the crosswalk has stopped", the crosswalk is part of the subject.
  const isQualified = QUALIFIER.test(text.slice(last.end));
  const verb = last.end + (isQualified ? Math.max(text.slice(last.end).search(VERB), 0) : 0);
  const [subject, predicate] = [text.slice(start, verb), text.slice(verb)];
  if (/^(?:no|none|not|neither)\b/.test(subject)) return [];
  // "Due to the green light" has its state before its noun.
  if (!/\w/.test(predicate.replace(/\bahead\b/, ''))) return [[mentions, subject]];
  if (last.family === 'signal' && last.traits.colour === 'green' && SHINES.test(predicate))
    return [[mentions, 'green']];

  const objectOf = (match: RegExpExecArray | null) =>
    match && mentionAt(text, verb + match.index + match[0].length, text.length);
  const gone = last.family === 'path' && objectOf(CLEAR_OF.exec(predicate));
  if (gone)
    return [
      [mentions, predicate],
      [[gone], 'gone'],
    ];
  // "The junction has a red light" is about the light.
  const signal = last.family === 'path' && objectOf(/^\s+ha[sd]\b/.exec(predicate));
  if (signal && signal.family === 'signal') return [[[signal], signal.words]];
  // "A neighbour has removed the bin" is about the bin.
  const removal = REMOVAL.exec(predicate);
  const removed = objectOf(removal);
  const isAboutObject = removed && removed.family !== 'path' && removed.family !== 'scenery';
  return [
    isAboutObject ? [[removed], `${predicate.slice(0, removal?.index)} removed`] : [mentions, predicate],
  ];
}

/** "There is a green light" and "there are no pedestrians". */
function existenceAt(text: string, start: number): Claim[] | undefined {
  if (matchAt(NOBODY, text, start)) return [['person', 'gone']];
  if (matchAt(NO_MORE, text, start)) {
    const mentions = mentionsAt(text, NO_MORE.lastIndex);
    return LEAVES_SOME.test(text.slice(mentions.at(-1)?.end)) ? [] : [[mentions, 'gone']];
  }
  const there = matchAt(THERE, text, start);
  if (!there) return undefined;
  const from = THERE.lastIndex;
  const mentions = mentionsAt(text, from).filter(({ family }) => family !== 'unknown');
  const claims = mentions.length > 0 ? claimsAbout(mentions, text, from) : [];
  return there[0].endsWith('still')
    ? claims.map(([subjects, predicate]) => [subjects, `still ${predicate}`])
    : claims;
}

/**
 * `before` is the statement of the previous clause, whose subject a bare verb shares.
 * `carIsEgo` says that the sentence calls the ego vehicle "the car".
 */
export function statementsIn(
  text: string,
  clause: Clause,
  before: Statement | undefined,
  carIsEgo: boolean,
): Statement[] {
  const { end, link } = clause;
  const words = text.slice(0, end);
  const start = clause.start + (matchAt(OPENING, words, clause.start)?.[0].length ?? 0);
  const stated = ([subjects, predicate]: Claim) => ({ subjects, predicate, start, end });

  const existence = existenceAt(words, start);
  if (existence) return existence.map(stated);
  if (matchAt(EGO, words, start)) return metByEgo(words, start, EGO.lastIndex);
  const passed = link === 'trigger' ? afterPassing(words, start) : [];
  if (passed.length > 0) return passed;

  const pronoun = matchAt(PRONOUN, words, start);
  const met = pronoun?.[1] && carIsEgo ? metByEgo(words, start, PRONOUN.lastIndex) : [];
  if (met.length > 0) return met;
  const mentions = mentionsAt(words, start);
  // "Both" is a pronoun in "both have passed", and not in "both buses have".
  if (pronoun && !(pronoun[3] && (mentions.at(0)?.family ?? 'unknown') !== 'unknown'))
    return [stated([pronoun[1] ? 'it' : pronoun[2] ? 'person' : 'they', words.slice(PRONOUN.lastIndex)])];
  if (link === 'relative') return [stated(['it', words.slice(start)])];
  const last = mentions.at(-1);
  if (
    carIsEgo &&
    last &&
    mentions.length === 1 &&
    isPlainCar(last) &&
    !QUALIFIER.test(words.slice(last.end))
  ) {
    const own = metByEgo(words, start, last.end);
    // In "the car goes because the car has moved away", the second is another after all.
    if (own.length > 0 || link === 'sentence' || stateOf(words.slice(last.end), last) !== 'met') return own;
  }
  const isBareVerb =
    !last ||
    (last.family === 'unknown' && last.start === start && /^\w+(?:s|ed|en)\b/.test(words.slice(start)));
  if (!isBareVerb) return claimsAbout(mentions, words, start).map(stated);
  return before && (link === 'and' || link === 'comma' || link === 'main')
    ? [{ ...before, predicate: words.slice(start), end }]
    : [];
}
