// What a clause tells the car to do. A word counts only where an instruction can stand, so "bus stop" does not.
import { anyOf, matchAt, pattern, phrases } from '../vocabulary/patterns.ts';
import {
  AUXILIARY,
  DESCRIPTIONS,
  FILLER,
  MANOEUVRES,
  NOT,
  VERBS,
  type Manoeuvre,
} from '../vocabulary/verbs.ts';

export interface Action {
  readonly manoeuvre: Manoeuvre;
  readonly start: number;
  readonly end: number;
  /** Whose action it is: nobody is named, the car is, or "the vehicle" or "it" may be either the car or another. */
  readonly subject: 'none' | 'ego' | 'unclear';
  readonly isNegated: boolean;
  /** The car is said to be in motion, as in "the car heads down the street". Like a turn, that goes if it was held. */
  readonly isUnderWay: boolean;
}

export const stopsOrYields = (action: Action | undefined) =>
  action?.manoeuvre === 'stop' || action?.manoeuvre === 'yield';

/** The action can create an obligation. */
export const holdsBack = (action: Action | undefined) =>
  stopsOrYields(action) || action?.manoeuvre === 'slow';

/** The action is a GO, or would be if the car were held. */
export const goes = (action: Action | undefined) =>
  action?.manoeuvre === 'go' || action?.manoeuvre === 'turn' || action?.isUnderWay === true;

/** The stems of verbs that say the car is in motion. */
const UNDER_WAY = pattern(
  `^${anyOf('go, went, driv, drove, travel, head, mov, roll, creep, crept, crawl, inch, turn, merg, cruis, cross, enter, pass, mak, made, tak, took, do, execut, complet, negotiat')}`,
);
/** Such motion does not take the car past what it waits for. */
const NOT_ONWARD = pattern(
  ` (?:\\w+ly )?${anyOf('back(?:wards?)?, in reverse, over, aside, up to, towards?, closer, (?:its|the) wheels?, on (?:its|the) (?:\\w+ )?(?:signal|blinker|indicator|\\w*lights|wipers)')}\\b`,
  'y',
);
/** After "not moving", these leave it a standstill, where "not moving left" is none. */
const AT_ALL = /\s*(?:at\s+all|yet|any\s*more|$)|\s+(?:at|in|because|due|for|behind)\b/y;

const EGO = anyOf(
  `(?:the )?(?:ego|host|autonomous|self driving)(?: (?:vehicle|car))?, (?:the )?av, (?:our|my) (?:vehicle|car), we, i, you, the driver`,
);
const UNCLEAR = '(?:(?:the |this )?(?:vehicle|car)|it)';
/** Its groups are the ego and an unclear subject. */
const SUBJECT = pattern(`\\s*(?:(?:(${EGO})|(${UNCLEAR}))(?:'(?:s|m|re|ve|ll))? )?`, 'y');
/** Its groups are a negation, and then one for each manoeuvre. */
const predicate = (verbs: typeof DESCRIPTIONS, filler: string) =>
  pattern(
    `(?:${filler} ){0,4}?(${NOT} (?:yet )?)?(?:${MANOEUVRES.map((name) => `(${anyOf(verbs[name] ?? '(?!)')})`).join('|')})\\b`,
    'y',
  );
/** With no subject, as in "Stop for the bus". */
const INSTRUCTION = predicate(VERBS, FILLER);
/** After a subject, as in "The car has stopped". */
const NARRATION = predicate(
  Object.fromEntries(
    MANOEUVRES.map((name) => [name, [VERBS[name], DESCRIPTIONS[name] ?? []].flat().join(', ')]),
  ),
  `(?:${FILLER}|${AUXILIARY})`,
);
const FIRST_VERB_GROUP = 2;
/** "Stopped truck" and "slow traffic" are things, and "slowing is not needed" is a remark. */
const NOUN_FOLLOWS = pattern(
  ` ${anyOf('vehicles?, cars?, trucks?, bus(?:es)?, vans?, traffic, moving, pedestrians?, cyclists?, lead, lights?, is, was, has, are, would, could')}\\b`,
  'y',
);
const FINITE = phrases(
  "is, was, isn't, wasn't, would, wouldn't, could, will, may, might, must, should, can, cannot, seems, risks, requires, remains",
);

/** Whether a verb that has no subject is a noun or an adjective, as in "proceeding now would be unsafe". */
function isOnlyMentioned(verb: string, manoeuvre: Manoeuvre, rest: string): boolean {
  if (manoeuvre === 'go' && /^\w+(?:ing|ion)\b/.test(verb) && FINITE.test(rest)) return true;
  return (
    /^(stop|slow|wait|stationary|halted|brak|accel|decel|merg|revers|follow)\w*$/.test(verb) &&
    matchAt(NOUN_FOLLOWS, rest, 0) !== null
  );
}

/** "Do not proceed" holds the car, "prepare to stop" slows it, and "do not stop" only leaves it as it is. */
function negated(manoeuvre: Manoeuvre, negation: string, verb: string, rest: string): Manoeuvre {
  if (/^(prepar|get|ready)/.test(negation))
    return ['stop', 'yield', 'slow'].includes(manoeuvre) ? 'slow' : 'steer';
  return manoeuvre === 'go' || (/^(?:mov|driv)\w+$/.test(verb) && matchAt(AT_ALL, rest, 0))
    ? 'stop'
    : 'steer';
}

/** The action with which a stretch of folded text begins, if any. */
export function actionAt(text: string, from: number, to: number): Action | undefined {
  const clause = text.slice(from, to);
  const [opening = '', ego, unclear] = (matchAt(SUBJECT, clause, 0) ?? []) as (string | undefined)[];
  const subject = ego ? 'ego' : unclear ? 'unclear' : 'none';
  const match = matchAt(subject === 'none' ? INSTRUCTION : NARRATION, clause, opening.length);
  if (!match) return undefined;
  const negation = match.at(1);
  const index = MANOEUVRES.findIndex((_, place) => match[FIRST_VERB_GROUP + place]);
  const [manoeuvre, verb] = [MANOEUVRES[index], match[FIRST_VERB_GROUP + index]];
  const end = from + opening.length + match[0].length;
  const rest = text.slice(end, to);
  if (subject === 'none' && isOnlyMentioned(verb, manoeuvre, rest)) return undefined;
  const isMotion =
    subject !== 'none' && (manoeuvre === 'steer' || manoeuvre === 'keep') && UNDER_WAY.test(verb);
  return {
    manoeuvre: negation ? negated(manoeuvre, negation, verb, rest) : manoeuvre,
    start: end - verb.length - (negation?.length ?? 0),
    end,
    subject,
    isNegated: negation !== undefined,
    isUnderWay:
      isMotion && !negation && !/^mov\w+\s+(?:to\s|left|right)/.test(verb) && !matchAt(NOT_ONWARD, rest, 0),
  };
}
