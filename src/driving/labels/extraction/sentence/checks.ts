// Statements that a required check has or has not been done, which are preconditions.
import { anyOf, pattern, phrases } from '../vocabulary/patterns.ts';
import type { Clause } from './clauses.ts';

export interface Check {
  readonly done: boolean;
  /** What is checked, so that doing one check does not make up for another. */
  readonly topic: string | undefined;
  readonly start: number;
  readonly end: number;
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
): Check | 'undecided' | undefined {
  const words = text.slice(link === 'without' ? opens : start, end);
  if (!CHECK.test(words) && !(mentioned && /^\s*(?:it|this|that|is|was|has)\b/.test(words))) return undefined;
  const isUndone = UNDONE.test(words);
  const isDecided = isUndone || link === 'trigger' || DONE.test(words);
  if (UNSURE.test(words) || !isDecided) return 'undecided';
  return {
    done: !isUndone,
    topic: TOPIC.exec(words)?.[0],
    start: end - words.trimStart().length,
    end,
  };
}
