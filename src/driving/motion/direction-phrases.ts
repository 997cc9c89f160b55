// What one clause tells the car to do with its direction.
import { anyOf, pattern } from '../labels/extraction/vocabulary/patterns.ts';
import type { DirectionAction, DirectionInstruction, Side } from './instructions.ts';

/** Waiting for a gap, or making one. */
export const GAP = pattern(
  '^(?:wait|creat|open|mak|look|search|find|seek)\\w* (?:\\w+ ){0,4}(?:gap|opening)\\b',
);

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
export const LEAVES_LANE = /\b(?:turn|merg|chang|exit|ramp|fork|split|roundabout|detour|cones guid)/;
export const ROAD_BENDS = pattern(`\\b(?:${BEND}|roundabout|(?:off|on)?ramp)\\b`);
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
const NEGATED = /^(?:\w+ )?(?:not|no|never|avoid\w*|refrain\w*|\w+n't|cannot)\b/;

function sideIn(match: RegExpExecArray): Side | undefined {
  const groups: readonly (string | undefined)[] = match.slice(1);
  return groups.find(Boolean) as Side | undefined;
}

/** `holdsBack` says that the clause also stops or slows the car. */
export function* directionsIn(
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
