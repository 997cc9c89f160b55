// What a clause tells the car to do. A word counts only where an instruction can stand, so "bus stop" does not.
import { anyOf, matchAt, pattern } from './patterns.ts';

/** `turn` goes if the car was held, `keep` holds the speed, `adapt` changes it in no stated direction, and `steer` says nothing of it. */
export type Manoeuvre = 'stop' | 'yield' | 'slow' | 'go' | 'turn' | 'keep' | 'adapt' | 'steer';

export interface Action {
  readonly manoeuvre: Manoeuvre;
  readonly start: number;
  readonly end: number;
  /** Whose action it is: nobody is named, the car is, or "the vehicle" or "it" may be either the car or another. */
  readonly subject: 'none' | 'ego' | 'unclear';
}

export const stopsOrYields = (action: Action | undefined) =>
  action?.manoeuvre === 'stop' || action?.manoeuvre === 'yield';

export const holds = (action: Action | undefined) => stopsOrYields(action) || action?.manoeuvre === 'slow';

export const goes = (action: Action | undefined) =>
  action?.manoeuvre === 'go' || action?.manoeuvre === 'turn';

const S = '(?:s|ed|ing)?';
const E = '(?:e|es|ed|ing)';
const COME = '(?:com(?:e|es|ing)|came)';
const GO = '(?:go(?:es|ing)?|went)';
const DRIVE = '(?:driv(?:e|es|ing)|drove)';
const KEEP = `(?:keep${S}|kept|maintain${S}|hold${S}|held|stay${S}|remain${S}|continu${E})`;
const SLOW =
  anyOf(`decelerat${E}, deceleration, slow${S}(?: down)?, slowdown, brak${E}, appl(?:y|ies|ied|ying) the brakes?,
  (?:reduc${E}|lower${S}|drop${S}|decreas${E}|cut${S}) (?:\\w+ )?speed, speed reduction, eas${E} (?:off|up), back${S} off`);
const REST = '(?:an? )?(?:\\w+ )?(?:stop|halt|standstill|rest)';

/** In order of precedence. */
const VERBS: Record<Manoeuvre, string> = {
  stop: `(?:${SLOW}|${COME}|roll${S}|pull${S}(?: up)?|draw${S}|coast${S}|bring${S} (?:\\w+ ){1,3})\\s*to ${REST},
    (?:mak${E}|made|perform${S}) ${REST}, ${KEEP} (?:at |in )?(?:the |its |a )?(?:stop|stopped|halted|stationary|still|put|standstill|rest|position|brakes?|back|waiting),
    stop(?:s|ped|ping)?(?! (?:signs?|line|light|paddle|arm|signal)\\b), halt${S}, wait${S}, paus${E}, stationary, stand${S} still, pull${S} (?:over|up),
    (?:hold${S}|held)(?! (?:\\w+ ){0,2}(?:speed|lane|course|pace|distance|gap|steady))`,
  yield: `${SLOW} to (?:yield|give way), ${KEEP} yielding, yield${S}, (?:giv${E}|gave) (?:way|priority|(?:the )?right of way), let(?:s|ting)?, allow${S}`,
  slow: SLOW,
  keep: `${KEEP} (?:at |to )?(?:\\w+ ){0,3}(?:speed|pace|velocity), cruis${E}, coast${S}`,
  go: `accelerat${E}, acceleration, proceed${S}, resum${E}, advanc${E}, depart${S}, launch(?:es|ed|ing)?, restart${S}, (?:speed${S}|sped) (?:back )?up,
    (?:pick${S} up|gather${S}|gain${S}|regain${S}|increas${E}|build${S}(?: up)?|return${S} to|get(?:s|ting)? back (?:up )?to) (?:\\w+ ){0,2}speed,
    (?:mov${E}|pull${S}|roll${S}|creep${S}|crept|inch(?:es|ed|ing)?|edg${E}|eas${E}) (?:\\w+ly )?(?:forward|off|away|ahead|out|on|through|into the (?:intersection|junction)),
    (?:set(?:s|ting)?|tak${E}|took|start${S}) off, (?:start${S}|begin(?:s|ning)?|began|get(?:s|ting)?) (?:moving|to move|driving|rolling|going|under\\s*way),
    ${DRIVE} (?:on(?! (?:the|an?)\\b)|off|away|forward|ahead), (?:drives?|drove) (?:straight )?(?:through|across|onto|into|over|past), ${GO}(?! around),
    (?:continu${E}|carr(?:y|ies|ied|ying))(?= (?:on|forward|ahead|straight|through|across|driving|along|down|into|onward|past|the (?:\\w+ )?(?:route|turn|journey|trip))\\b|\\s*$),
    (?:enter${S}|cross(?:es|ed)?) the (?:intersection|junction|roundabout|tracks), (?:complet${E}|mak${E}|tak${E}|execut${E}) the (?:\\w+ )?turn`,
  turn: `turn(?:s|ed)? (?:to the )?(?:left|right|into|onto), merge[sd]?`,
  adapt: `(?:adapt${S}|adjust${S}|match(?:es|ed|ing)?|moderat${E}) (?:\\w+ )?speed`,
  steer: `${KEEP} (?:in |to |within )?(?:\\w+ ){0,4}(?:lane|course|distance|gap|straight|left|right), nudg${E}, steer${S}, swerv${E}, veer${S}, shift${S},
    (?:chang${E}|switch(?:es|ed|ing)?) (?:\\w+ ){0,3}lanes?, lane (?:change|keeping), (?:turn${S}|bear${S}|mov${E}|pull${S}) (?:to the )?(?:left|right),
    merg${E}, overtak${E}, follow${S}, navigat${E}, ${DRIVE}, travel${S}, ${GO} around, revers${E}`,
};
const MANOEUVRES = Object.keys(VERBS) as Manoeuvre[];

const EGO = anyOf(
  `(?:the )?(?:ego|host|autonomous|self driving)(?: (?:vehicle|car))?, (?:the )?av, (?:our|my) (?:vehicle|car), we, i, you, the driver`,
);
const UNCLEAR = '(?:(?:the )?(?:vehicle|car)|it)';
const FILLER =
  anyOf(`\\w+ly, then, now, also, just, again, still, first, next, please, always, instead, nevertheless, nonetheless, will, should, must, shall,
  is, are, am, was, gets, (?:needs?|has|have|had|decides?|chooses?) to, (?:continu${E}|begin${S}|start${S}|proceed${S}) to(?! (?:the|a|an)\\b), keeps?(?= \\w+ing),
  an?, gentle, strong, hard, mild, moderate, light, slight, smooth, gradual, firm, sharp, heavy, rapid, full, complete, brief, emergency, steady, quick, controlled`);
const NOT = anyOf(
  `do not, don't, does not, doesn't, did not, must not, should not, will not, cannot, can't, never, not, no, avoid${S}, refrain${S} from, prepar${E} to, (?:get )?ready to`,
);

const ACTION = pattern(
  `\\s*(?:(${EGO}) |(${UNCLEAR}) )?(?:${FILLER} ){0,4}?(${NOT} (?:yet )?)?(?:${MANOEUVRES.map((name) => `(${anyOf(VERBS[name])})`).join('|')})\\b`,
  'y',
);
const FIRST_VERB_GROUP = 4;
/** "Stopped truck" and "slow traffic" are things, and "slowing is not needed" is a remark. */
const NOUN_FOLLOWS = pattern(
  ` ${anyOf('vehicles?, cars?, trucks?, bus(?:es)?, vans?, traffic, moving, pedestrians?, cyclists?, lead, lights?, is, was, has, are')}\\b`,
  'y',
);

/** The action with which a stretch of folded text begins, if any. */
export function actionAt(text: string, from: number, to: number): Action | undefined {
  const clause = text.slice(from, to);
  const match = matchAt(ACTION, clause, 0);
  if (!match) return undefined;
  const groups: readonly (string | undefined)[] = match;
  const [whole, ego, unclear, negation] = [match[0], groups[1], groups[2], groups[3]];
  const index = MANOEUVRES.findIndex((_, place) => groups[FIRST_VERB_GROUP + place]);
  const verb = match[FIRST_VERB_GROUP + index];
  if (
    /^(stop|slow|wait|stationary|halted|brak|accel|decel|merg|revers|follow)\w*$/.test(verb) &&
    matchAt(NOUN_FOLLOWS, clause, whole.length)
  )
    return undefined;
  let manoeuvre = MANOEUVRES[index];
  // "Do not proceed" holds the car, "prepare to stop" slows it, and "do not stop" only leaves it as it is.
  if (negation && /^(prepar|get|ready)/.test(negation)) manoeuvre = manoeuvre === 'go' ? 'steer' : 'slow';
  else if (negation) manoeuvre = manoeuvre === 'go' ? 'stop' : 'steer';
  const end = from + whole.length;
  const start = end - verb.length - (negation?.length ?? 0);
  return { manoeuvre, start, end, subject: ego ? 'ego' : unclear ? 'unclear' : 'none' };
}
