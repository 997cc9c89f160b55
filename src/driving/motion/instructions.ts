// What a sentence tells the car to do with its speed, and with its direction.
import type { Action } from '../labels/extraction/actions.ts';
import { clausesOf, type Link } from '../labels/extraction/clauses.ts';
import { anyOf, fold, pattern, phrases } from '../labels/extraction/patterns.ts';
import type { Direction } from './trace.ts';

export type Side = 'left' | 'right';
/** `wait` is for a gap in moving traffic, and `go` asks only that the car moves. */
export type SpeedAction = 'stop' | 'yield' | 'slow' | 'wait' | 'keep speed' | 'follow' | 'go' | 'speed up';
export type DirectionAction = 'keep lane' | 'nudge' | 'change lane' | 'turn';

interface Timed {
  /** It comes after another instruction, and so perhaps after the horizon. */
  readonly isLater: boolean;
}

export interface SpeedInstruction extends Timed {
  readonly action: SpeedAction;
  /** "Slightly" asks for half the change, and "slow to a stop" gives twice the time. */
  readonly isGentle?: boolean;
}

export interface DirectionInstruction extends Timed {
  readonly action: DirectionAction;
  readonly side?: Side;
  /**
   * It is not asked for, and counts only if the car does the contrary. A speed or a distance is kept in one's lane,
   * and a car that waits for a gap on its left does not move right.
   */
  readonly isImplied?: boolean;
  /** The sentence says that the road bends, so a corner in the path may be the road's. */
  readonly isOnBend?: boolean;
}

export interface Instructions {
  readonly speed: readonly SpeedInstruction[];
  readonly direction: readonly DirectionInstruction[];
}

const PACES: Partial<Record<SpeedAction, Direction>> = {
  stop: 'slower',
  yield: 'slower',
  slow: 'slower',
  'speed up': 'faster',
};

export const paceOf = ({ action }: SpeedInstruction) => PACES[action];

/** What follows these is a reason or a condition, up to the next "then" or full stop. */
const EXPLAINS: readonly Link[] = ['reason', 'until', 'if', 'despite', 'relative'];
const RESUMES: readonly Link[] = ['then', 'sentence'];

const GAP = pattern('^(?:wait|creat|open|mak|look|search|find|seek)\\w* (?:\\w+ ){0,4}(?:gap|opening)\\b');
const KEEPS_DISTANCE = pattern(
  '^(?:\\w+ (?:\\w+ ){0,4}(?:distance|gap|headway|behind)\\b|follow\\w* (?!(?:\\w+ ){0,3}(?:road|lane|curve|bend|route|path|ramp|detour|roundabout|cones)\\b))',
);
/** "Stop accelerating" ends something else than the car's motion. */
const CEASES = /^stop\w* (?:accelerat|decelerat|brak|slow|speed|turn|steer|nudg|drift|chang|merg)\w*ing\b/;
const CAPS_SPEED = /^coast|\bspeed (?:below|under|within)\b/;
const GAINS_SPEED = /accel|speed|sped|faster/;
const GENTLY = phrases(
  'slight(?:ly)?, gent(?:le|ly), mild(?:ly)?, light(?:ly)(?! is), a (?:little|bit), gradual(?:ly)?, (?:decelerat|slow)\\w* (?:down )?to (?:an? )?(?:stop|halt)',
);
const LEAD_PULLS_AWAY = phrases('pull\\w+ away, accelerat(?:es|ing), speed(?:s|ing) up, mov(?:es|ing) off');

function speedActionOf({ manoeuvre }: Action, verb: string, words: string): SpeedAction | undefined {
  if (GAP.test(words)) return verb.startsWith('wait') ? 'wait' : 'follow';
  if (CEASES.test(words)) return undefined;
  switch (manoeuvre) {
    case 'stop':
    case 'yield':
    case 'slow':
      return manoeuvre;
    case 'keep':
      return CAPS_SPEED.test(words) ? 'follow' : 'keep speed';
    case 'go':
      return GAINS_SPEED.test(verb) && !verb.startsWith('resum') ? 'speed up' : 'go';
    case 'adapt':
      return 'follow';
    default:
      return KEEPS_DISTANCE.test(words) ? 'follow' : undefined;
  }
}

const SIDE = '(left|right)(?:wards?)?(?! of way| up to)';
const TOWARDS =
  '(?:(?:\\w+ly|back|over|further|out|a (?:little|bit)|(?:with)?in (?:the |our |its )?lane) )*(?:(?:to|towards?|into|onto|on) (?:the |our |its )?(?:\\w+ )??)?';
const TURN = 'turn(?! (?:only|lanes?|signal|arrow|light|traffic|pocket|bay))';
const BEND = '(?:curv(?:e|es|ing|ed|ature)|bend(?:s|ing)?|hairpin|winding)';
const BRANCH = '(?:fork|split|branch|exit|(?:off|on)?ramp|slip road)';

/** In order of precedence. Any group that matches is the side. */
const DIRECTIONS: readonly (readonly [DirectionAction, RegExp])[] = Object.entries({
  'change lane': `(?:chang|switch)\\w* (?:\\w+ ){0,2}?lanes?(?: ${TOWARDS}${SIDE})?|(?:${SIDE} )?lane change(?: ${TOWARDS}${SIDE})?
    |(?:chang|switch|mov|shift|merg|get|pull|steer|return|cross|enter)\\w* ${TOWARDS}(?:the )?${SIDE}(?:most)? (?:(?!(?:with)?in |inside |of )\\w+ ){0,2}?lane
    |(?:chang|switch|mov|shift|merg)\\w* from (?:\\w+ ){1,3}?lane (?:in)?to (?:the )?(?:${SIDE}|\\w+)
    |(?:chang|switch|mov|return|get)\\w* (?:back |over )?(?:in)?to (?:the|our|its) (?:original|previous|adjacent|next|middle|inner|outer) lane
    |merg(?:e[sd]?|ing)(?! (?:vehicle|car|truck|traffic))(?: ${TOWARDS}${SIDE})?`,
  turn: `turn(?:s|ed|ing)? (?!slightly)${TOWARDS}${SIDE}|(?<!(?:out of|after|from) (?:\\w+ ){1,2})${SIDE} (?:hand )?(?:u )?${TURN}|(?:mak|tak)\\w+ (?:a|the next) ${SIDE}(?! \\w*(?:lane|exit|fork|ramp))|u turn
    |^turn(?:s|ed|ing)? (?:into|onto|at)`,
  nudge: `(?:nudg|steer|swerv|veer|shift|mov|edg|bias|drift|pull)\\w* ${TOWARDS}${SIDE}|turn\\w* slightly ${TOWARDS}${SIDE}|(?:nudg|swerv)\\w+
    |(?:overtak\\w* (?:(?!parked|stopped)\\w+ ){0,5}?|pass\\w* (?:it )?)on (?:the|its) ${SIDE}`,
  'keep lane': `^(?:keep|kept|maintain|stay|remain|hold|continu|follow)\\w* (?:(?!distance|gap|behind|for|to (?!the cent))\\w+ ){0,5}?(?:lane|course|cent(?:er|re)\\w*)|lane keeping|^return\\w* to (?:\\w+ ){0,2}cent(?:er|re)(?! lane)|^\\w+ (?:\\w+ )?straight`,
}).map(([action, source]) => [
  action as DirectionAction,
  pattern(`\\b(?:${source.replace(/\n\s*/g, '')})\\b`),
]);

const PREPOSITION = anyOf('to, for, behind, from, past, around, with, of, follow\\w*');
/** From here on, a clause speaks of another road user, whose turns and lanes are not the car's. */
const ANOTHER_PARTY = pattern(
  `\\b${PREPOSITION} (?:(?!${PREPOSITION} )\\w+ ){0,4}?${anyOf('vehicles?, cars?, trucks?, bus(?:es)?, vans?, traffic, cyclists?, motorcycl\\w+, pedestrians?')}\\b`,
);
const ANY_SIDE = pattern(`\\b${SIDE}\\b`);
const LEAVES_LANE = /\b(?:turn|merg|chang|exit|ramp|fork|split|roundabout|detour|cones guid)/;
const ROAD_BENDS = pattern(`\\b(?:${BEND}|roundabout|(?:off|on)?ramp)\\b`);
/** Steering that only follows the road is no move across it. */
const FOLLOWS_ROAD = pattern(
  `^(?:(?:steer|turn|veer|bear)\\w* (?!(?:\\w+ )*(?:into|onto|at|and)\\b)(?:\\w+ ){0,6}?(?:(?:follow\\w*|along|with|through|around|for) (?:\\w+ ){0,3}${BEND}|follow\\w* the lane|(?:stay|remain|keep) (?:centered|centred|(?:with)?in (?:the )?lane))` +
    `|(?:follow|navigat)\\w* (?:\\w+ ){0,3}${BEND}|follow\\w* the road(?! (?:\\w+ )*(?:left|right))|curv\\w+ (?:to the )?(?:left|right))\\b`,
);
/** Keeping to one side, or taking a branch of the road, need not cross any lane within the horizon. */
const BEARS = pattern(
  `^(?:(?:keep|stay|bear|split|fork|exit)\\w* (?:\\w+ly )?(?:(?:to|on) the )?${SIDE}(?! (?:\\w+ )?lane| behind)` +
    `|(?:steer|veer)\\w* ${TOWARDS}${SIDE}(?= (?:\\w+ ){1,4}${BRANCH})|tak\\w+ the (?:${SIDE} (?:hand )?${BRANCH}|(?:\\w+ )?${BRANCH} (?:on|to) the ${SIDE}))\\b`,
);
/** In "turning right is prohibited" and "rather than turn right", a manoeuvre is named and not asked for. */
const REMARK =
  /^\w+ing (?:\w+ ){0,6}?(?:would|could|is (?:not|un\w+|prohibited|forbidden|illegal|impossible|risky|dangerous))\b/;
const REJECTED = / (?:rather than|instead of|without) .*/;
const NEGATED = /^(?:\w+ )?(?:not|no|never|avoid\w*|refrain\w*|\w+n't|cannot)\b/;

function sideIn(match: RegExpExecArray): Side | undefined {
  const groups: readonly (string | undefined)[] = match.slice(1);
  return groups.find(Boolean) as Side | undefined;
}

function* directionsIn(
  clause: string,
  isLater: boolean,
  holdsBack: boolean,
): Generator<DirectionInstruction> {
  if (NEGATED.test(clause)) return;
  if (GAP.test(clause)) {
    const side = ANY_SIDE.exec(clause)?.[1] as Side | undefined;
    if (side) yield { action: 'change lane', side, isLater: true, isImplied: true };
    return;
  }
  const words = clause.slice(0, ANOTHER_PARTY.exec(clause)?.index);
  if (FOLLOWS_ROAD.test(words)) {
    yield { action: 'keep lane', isLater };
    return;
  }
  const bearing = BEARS.exec(words);
  if (bearing && !words.includes(' lane')) {
    yield { action: 'nudge', side: sideIn(bearing), isLater: true, isOnBend: true };
    return;
  }
  let rest = words;
  const found = DIRECTIONS.flatMap(([action, expression]) => {
    const match = expression.exec(rest);
    if (!match) return [];
    rest = rest.replace(match[0], ' '.repeat(match[0].length));
    return [{ action, side: sideIn(match), at: match.index }];
  }).sort((a, b) => a.at - b.at);
  // In "slow down to turn left" the turn is still to come, and in "nudge left to merge" the merge is.
  for (const [index, { action, side, at }] of found.entries())
    yield { action, side, isLater: isLater || index > 0 || (at > 0 && holdsBack) };
}

export function instructionsIn(sentence: string): Instructions {
  const text = fold(sentence).replaceAll('_', ' ');
  const speed: SpeedInstruction[] = [];
  const direction: DirectionInstruction[] = [];
  let [isExplaining, isLater, mayLeaveLane] = [false, false, false];
  for (const { link, start, end, action } of clausesOf(text, false)) {
    const hasBegun = speed.length + direction.length > 0;
    if (RESUMES.includes(link)) [isExplaining, isLater] = [false, hasBegun];
    else isExplaining ||= hasBegun && EXPLAINS.includes(link);
    if (!action || isExplaining) continue;
    const [verb, words] = [
      text.slice(action.start, action.end),
      text.slice(action.start, end).replace(REJECTED, ''),
    ];
    if (action.subject === 'none' && REMARK.test(words)) continue;
    const asked = speedActionOf(action, verb, words);
    if (asked && asked !== speed.at(-1)?.action)
      speed.push({
        action: asked === 'follow' && LEAD_PULLS_AWAY.test(text) ? 'go' : asked,
        // A car cannot hold back and go at once.
        isLater: isLater || (asked === 'go' && speed.some((before) => paceOf(before) === 'slower')),
        isGentle: GENTLY.test(text.slice(start, end)),
      });
    const holdsBack =
      asked === 'stop' || asked === 'yield' || asked === 'slow' || /^(prepar|get|ready)/.test(verb);
    direction.push(...directionsIn(words, isLater, holdsBack));
    mayLeaveLane ||= LEAVES_LANE.test(words);
  }
  const staysPut = ({ action }: SpeedInstruction) => ['keep speed', 'follow', 'wait'].includes(action);
  if (direction.length === 0 && speed.length > 0 && speed.every(staysPut) && !mayLeaveLane)
    direction.push({ action: 'keep lane', isLater: false, isImplied: true });
  const isOnBend = ROAD_BENDS.test(text);
  return { speed, direction: direction.map((instruction) => ({ isOnBend, ...instruction })) };
}
