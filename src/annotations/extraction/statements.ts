// What a clause that is no instruction says: of some things, or of a required check.
import type { Clause } from './clauses.ts';
import { anyOf, pattern, phrases } from './patterns.ts';
import { thingAt, type Thing } from './things.ts';

export interface Statement {
  /** Its things, or a word that stands for the last one spoken of, or for several. */
  readonly subjects: readonly Thing[] | 'it' | 'person' | 'they';
  readonly predicate: string;
  readonly start: number;
  readonly end: number;
}

export interface Check {
  readonly done: boolean;
  /** What is checked, so that doing one check does not make up for another. */
  readonly topic: string | undefined;
  readonly start: number;
  readonly end: number;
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
const REMOVAL = pattern(
  `\\b(?:remov|tow|clear|mov|dragg|push|pull|haul|carri)(?:ed|es|s)(?: away)?(?= (?:the|that) )`,
);
const CLEAR_OF = pattern('^ (?:is|are) (?:now )?(?:clear|free) of\\b');
const SHINES = pattern(
  '^ (?:is |has |now )*(?:comes? on|came on|on|appear(?:s|ed)|show\\w+|lit|lights up|displayed|illuminate[sd]|given)\\b',
);
const NOTHING = pattern(`(?:there (?:is|are) )?no (?:more|longer any)(?= )`, 'y');
const NOT_OURS =
  phrases(`for (?:the )?(?:cross|crossing|oncoming|opposing|other|pedestrians?|cyclists?|buses|trams?|adjacent), (?:of|in|on|at) the (?:next|other|adjacent|cross|opposite|far),
  pedestrian (?:signal|light), walk signal, cross (?:street|traffic)(?:'s)? (?:signal|light)`);

const matchAt = (regex: RegExp, text: string, at: number) => ((regex.lastIndex = at), regex.exec(text));

/** `before` is the statement of the previous clause, whose subject a bare verb shares. */
export function statementsIn(text: string, clause: Clause, before: Statement | undefined): Statement[] {
  const { end, link } = clause;
  const words = text.slice(0, end);
  const start = clause.start + (matchAt(OPENING, words, clause.start)?.[0].length ?? 0);
  const about = (subjects: Statement['subjects'], predicate: string) => ({ subjects, predicate, start, end });

  const pronoun = matchAt(PRONOUN, words, start);
  if (pronoun && !(pronoun[3] && thingAt(text, start, end)?.family.match(/^(?!unknown)/)))
    return [about(pronoun[1] ? 'it' : pronoun[2] ? 'person' : 'they', words.slice(PRONOUN.lastIndex))];
  const none = matchAt(NOTHING, words, start);
  const subjects: Thing[] = [];
  for (
    let at: number | undefined = none ? NOTHING.lastIndex : start, thing;
    at !== undefined && (thing = thingAt(text, at, end));
  ) {
    subjects.push(thing);
    at = matchAt(JOINER, words, thing.end) ? JOINER.lastIndex : undefined;
  }
  const last = subjects.at(-1);
  if (none) return [about(subjects, 'gone')];
  const isBareVerb =
    !last ||
    (last.family === 'unknown' && last.start === start && /^\w+(?:s|ed|en)\b/.test(words.slice(start)));
  if (link === 'relative') return [about('it', words.slice(start))];
  if (isBareVerb)
    return (link === 'and' || link === 'comma') && before
      ? [{ ...about(before.subjects, words.slice(start)), start: before.start }]
      : [];

  let predicate = words.slice(last.end);
  // In "the man in the crosswalk has stopped", the crosswalk is part of the subject.
  const verb = /^\s+(?:in|on|at|with|from|near|\w+ing)\b/.test(predicate) ? predicate.search(VERB) : -1;
  const subject = words.slice(start, last.end + Math.max(verb, 0));
  if (last.family === 'signal' && NOT_OURS.test(words.slice(start))) return [];
  if (verb > 0) predicate = predicate.slice(verb);
  if (/^(?:no|none|not|neither)\b/.test(subject)) return [];
  // "Due to the green light" has its state before its noun.
  if (!/\w/.test(predicate.replace(/\bahead\b/, ''))) predicate = subject;
  else if (last.family === 'signal' && last.traits.colour === 'green' && SHINES.test(predicate))
    predicate = 'green';
  const clearOf = last.family === 'path' ? CLEAR_OF.exec(predicate) : null;
  const gone = clearOf && thingAt(text, end - predicate.length + clearOf[0].length, end);
  if (gone) return [about(subjects, predicate), about([gone], 'gone')];
  const removal = REMOVAL.exec(predicate);
  const removed = removal && thingAt(text, end - predicate.length + removal.index + removal[0].length, end);
  const isObject = removed && removed.family !== 'path' && removed.family !== 'scenery';
  return isObject
    ? [about([removed], `${predicate.slice(0, removal.index)} removed`)]
    : [about(subjects, predicate)];
}

const CHECK = phrases(
  `check(?:s|ed|ing)?, scan(?:s|ned|ning)?, inspection, verification, confirmation, (?:required|mandatory|obligatory|compulsory) (?:\\w+ )?look, look(?:ed|ing) (?:left|right|both), glance, precondition, prerequisite`,
);
const DOING = anyOf(
  'complete[sd]?, completing, done, doing, performed, performing, made, making, carried out, finished, passed, satisfied, met, confirmed, conducted, checked, scanned, looked',
);
const DONE = phrases(DOING);
const UNDONE = pattern(
  `(?:\\b(?:not|never|without|yet to)|n't) (?:\\w+ ){0,2}(?:${DOING}|check|scan|look)|^\\s*(?:no|without)\\b|` +
    phrases(
      'skip\\w*, omit\\w*, miss(?:ed|ing), pending, outstanding, incomplete, unchecked, fail\\w+, forg[oe]t\\w*, neglect\\w+, overlook\\w+',
    ).source,
);
const UNSURE = phrases(
  "may, might, unclear, unknown, whether, if, will, should, (?:not|no|n't) (?:\\w+ )?(?:required|needed|necessary|known|recorded)",
);
const TOPIC = phrases('mirror, blind spot, shoulder, rear, cross traffic, brake, door, left, right');

/** `mentioned` says that an earlier clause spoke of a check, so that "it" can. */
export function checkIn(
  text: string,
  { link, opens, start, end }: Clause,
  mentioned: boolean,
): Check | 'mention' | undefined {
  const words = text.slice(link === 'without' ? opens : start, end);
  if (!CHECK.test(words) && !(mentioned && /^\s*(?:it|this|that|is|was|has)\b/.test(words))) return undefined;
  const isDone = DONE.test(words) || (link === 'trigger' && !UNDONE.test(words));
  if (UNSURE.test(words) || !(isDone || UNDONE.test(words))) return 'mention';
  return {
    done: !UNDONE.test(words),
    topic: TOPIC.exec(words)?.[0],
    start: end - words.trimStart().length,
    end,
  };
}
