// What a predicate says of a thing: that it has cleared, that it has not, or neither for sure.
import { pattern, phrases } from '../vocabulary/patterns.ts';
import { ANYTHING, FLOWS, PREDICATES, ROADSIDE } from '../vocabulary/predicates.ts';
import type { Mention } from './mentions.ts';

/** `present` only describes what would cause a stop; `unmet` says that it persists. */
export type State = 'met' | 'unmet' | 'present';

const TWO_STATES = ['signal', 'gate', 'riser', 'path'];

const HEDGE =
  phrases(`may, might, could, would, should, will, must, appears?, seems?, looks? like, probably, possibly, perhaps, likely, maybe, presumably, unclear, unknown,
  uncertain, whether, about to, expected to, going to, almost, nearly, partly, partially, mostly, soon, hidden, occluded, obscured, visible, view, sight, seen, confirmed, known`);
const NEGATION =
  /\b(?:not|never|yet to|fail(?:s|ed) to|neither|without|unable|cannot|(?:is|are|has|have)nt)\b|n't\b/;
const ENDED =
  /\b(?:stopped|stops|ceased)\s+(?:moving|flowing)\b|\bno\s+longer\b|\bany\s*more\b|\bany\s+longer\b/;
const PERSISTS = phrases(
  'still, remains?, remained, stays?, stayed, continues?, continued, keeps?, persists?',
);
const ASIDE = pattern(
  `\\b(?:(?:on|at|by|near|beside) ${ROADSIDE}|far|away|distan|behind|ahead\\s*$|moving(?: \\w+ly)?\\s*$|(?:adjacent|other|next|opposite|bike|its own) lane|parked|slow|heavy|dense|congested)`,
);
const IN_PROGRESS = phrases(
  '(?:start|begin|beg[au]n|tr(?:y|ie)|wait|prepar|need|want)\\w* to (?:cross|clear|pass|leave|exit|open|rise|lift|finish)',
);

/** "Still" is enough for `unmet`, as in "the bus is still unloading". */
export function stateOf(predicate: string, { family, traits }: Mention): State | undefined {
  if (HEDGE.test(predicate) || IN_PROGRESS.test(predicate)) return undefined;
  const { met, unmet } = PREDICATES[family] ?? ANYTHING;
  const flows =
    family === 'vehicle' && traits.role !== 'cross' && traits.role !== 'oncoming' && FLOWS.test(predicate);
  const [isMet, isUnmet, persists] = [
    flows || met.test(predicate),
    unmet.test(predicate),
    PERSISTS.test(predicate),
  ];
  if (ENDED.test(predicate)) return isMet ? undefined : isUnmet ? 'met' : undefined;
  // "Is not moving" is "is stopped".
  if (flows && !persists && /(?:\bnot|n't)\s+(?:moving|flowing)\b(?!\s+yet)/.test(predicate))
    return 'present';
  if (NEGATION.test(predicate))
    return isMet || /\b(?:mov|budg|turn|chang)\w+(?:\s+yet)?\s*$/.test(predicate) ? 'unmet' : undefined;
  if (TWO_STATES.includes(family))
    return isMet === isUnmet ? undefined : isMet ? 'met' : persists ? 'unmet' : 'present';
  // "Still pulling away" has not finished.
  if (isMet)
    return persists && (!flows || /\b(?:away|off|out|block\w+)\b/.test(predicate)) ? undefined : 'met';
  if (/^\s*(?:was|were)\b/.test(predicate)) return undefined;
  if (ASIDE.test(predicate) && !/\b(?:block|obstruct)/.test(predicate)) return undefined;
  return persists ? 'unmet' : isUnmet ? 'present' : undefined;
}
