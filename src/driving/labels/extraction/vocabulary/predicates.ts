// The words that say a target has cleared, so that its condition is met, or that it has not.
import { anyOf, pattern } from './patterns.ts';

/** Where the car needs to go. */
const WAY = `(?:the |our |its |my )?(?:ego(?:'s)? |ego vehicle's )?(?:\\w+ ){0,2}?${anyOf(
  'road, roadway, lane, path, way, street, crosswalk, crossing, intersection, junction, roundabout, tracks?, carriageway, driveway, area, zone, bridge',
)}\\b`;
/** Where a road user is out of its way. */
export const ROADSIDE = `(?:the |a )?(?:\\w+ ){0,2}?${anyOf('sidewalk, pavement, footpath, curb, kerb, verge, side, shoulder, median, island, roadside, bank, grass, field, safety')}\\b`;
const MOVES =
  anyOf(`mov(?:e|es|ed|ing), pull(?:s|ed|ing)?, driv(?:e|es|en|ing), drove, walk(?:s|ed|ing)?, r[au]n(?:s|ning)?, rid(?:e|es|den|ing), rode,
  roll(?:s|ed|ing)?, step(?:s|ped|ping)?, go(?:es|ne)?, went, sped, speed(?:s|ing), wander(?:s|ed)?, cycle[sd]?, turn(?:s|ed)?, got(?:ten)?, gets?, c[ao]mes?,
  trot(?:s|ted)?, bound(?:s|ed)?, blown, fl(?:ew|own|ies), back(?:s|ed)?, merge[sd]?, swept, darted, jogged, pedall?ed, pushed, dragged, taken, carried, hauled`);
/** Said of anything that has left. */
const GOES = `pass(?:es|ed)?(?! (?:in front|close)), cross(?:es|ed)(?! (?:into|onto|in front|(?:the|our) path)), (?<!the |a )clear(?:s|ed)?(?! to), (?<!the |our |on |turned |turning |turns )(?:left|leaves?)(?! (?:turn|the (?:sidewalk|pavement|curb|kerb))),
  exit(?:s|ed)?, vacate[sd]?, depart(?:s|ed|ing)?, gone(?! (?:into|onto|back)), finish(?:es|ed)?, completed (?:its|the|their|his|her) \\w+, done (?:crossing|passing), disappear(?:s|ed)?,
  removed, towed, dispersed, ended, ma[dk]es? it (?:across|over|through|to ${ROADSIDE}), reach(?:es|ed)? ${ROADSIDE}, ${MOVES} (?:\\w+ly |back |well )?(?:away|off(?! (?:the )?(?:curb|kerb|sidewalk|pavement))|aside|clear|past|by|on(?! (?:the|to)\\b)|out of ${WAY}),
  (?:gone|went|passed|got|made it) through, (?:${MOVES}|return(?:s|ed)?) (?:back |up |over )?(?:on ?to|onto|to) ${ROADSIDE}, (?:is|are|now|safely|well|fully|not|yet|\\w+n't) (?:off|out of|clear of|past|beyond) ${WAY},
  (?:is|are|now|safely|fully|not|yet) (?:across|through|past|by)(?: yet| now)?\\s*$, (?:is|are) through ${WAY}, (?:now|safely|back) (?:\\w+ )?on ${ROADSIDE}, (?:is|are) on the (?:far|other|opposite) \\w+, out of the way, changed lanes`;
/** Said of a vehicle that was standing. */
const STARTS = `${MOVES} (?:forward|ahead|again), (?:start|begin|beg[au]n|resume)\\w* (?:to move|moving|driving|to pull|to drive|to roll|rolling),
  (?<=(?:has|have|n't|not|yet|now) )moved\\s*$, moves\\s*$, accelerat(?:es|ed|ing), (?:speeds|sped|speeding) up, pick\\w* up speed, resume[sd], set(?:s|ting)? off, proceed(?:s|ed)`;
/** Traffic that the car waits behind releases it by moving at all. Traffic that crosses its path does not. */
export const FLOWS = pattern(
  `\\b${anyOf(`mov(?:e|es|ed|ing), flow(?:s|ed|ing)?, advanc(?:e|es|ed|ing), inch(?:es|ed|ing), creep(?:s|ing)?, crept, crawl(?:s|ing), rolling, proceeding, progress(?:es|ing), in motion, driving, travell?ing, pull(?:s|ed|ing) up(?= a\\b|\\s*$), (?:makes|made|completed) (?:an?|its) (?:\\w+ )?turn,
    (?:start|begin|beg[au]n)\\w*(?: to go| going| up| again|\\s*$), (?:go|goes|going)(?: again| faster|\\s*$), speed up, accelerate, pick\\w* up, gain\\w* speed, thin(?:s|ned|ning), eas(?:es|ed|ing),
    clearing, lighten\\w*, open(?:s|ed|ing) up, lets? up, (?:is|gets|got|becomes|became|now) light(?:er)?, (?:turned|merged)(?: left| right)?\\s*$`)}(?!\\w)(?! (?:\\w+ly )?(?:in(?:to| front)|onto|across|towards?|back\\w*|closer|through|to a))`,
);
/** Said of anything that is in the way. */
const BLOCKS = `block(?:s|ed|ing)?, obstruct(?:s|ed|ing)?, occup(?:y|ies|ied|ying), (?:in|on|across|inside|within|over) ${WAY}, in (?:the middle|front), in (?:the|our) way,
  crossing(?! ahead), halfway, partway, mid crossing, approaching, coming, passing, stationary, stopped, at a standstill, there, present`;

const rules = (met: string, unmet: string) => ({
  met: pattern(`\\b${anyOf(met)}(?!\\w)`),
  unmet: pattern(`\\b${anyOf(unmet)}(?!\\w)`),
});
const UP = 'up, rais(?:es|ed), ris(?:es|en), rose, lift(?:s|ed)?';
const DOWN = 'down, lower(?:s|ed)?, drop(?:s|ped)';
export const ANYTHING = rules(GOES, BLOCKS);
/** By the family of the noun. Any other has `ANYTHING`. */
export const PREDICATES: Partial<Record<string, typeof ANYTHING>> = {
  signal: rules(
    '(?<!from )green, chang(?:es|ed?)(?! (?:back )?(?:to|from)), (?:switch(?:es|ed)|turn(?:s|ed))\\s*$, (?:allows|permits)',
    '(?<!from )(?:red|amber|yellow)(?! to)',
  ),
  gate: rules(
    `${UP}, open(?:s|ed)?, clear(?:s|ed)?, removed, retract(?:s|ed)`,
    `${DOWN}, closed, shut, block\\w+, in place`,
  ),
  riser: rules(`${DOWN}, retract(?:s|ed), sunk, closed`, `${UP}, open, block\\w+`),
  path: rules(
    'clear(?:s|ed)?, free, empty, open(?:s|ed)?, unobstructed, unblocked, empties',
    'blocked, obstructed, occupied, closed, busy, congested, full',
  ),
  vehicle: rules(`${GOES}, ${STARTS}`, BLOCKS),
  worker: rules(
    `${GOES}, (?:wave|signal|motion|beckon|gesture|direct|let)\\w* (?:\\w+ ){0,3}(?:on|through|forward|ahead|to (?:go|proceed|move|continue|pass)), go ahead, all clear,
     lower(?:s|ed) (?:\\w+ ){1,2}(?:sign|paddle|flag|hand), (?:to|shows?|showing|displays?) (?:the )?(?:slow|go)`,
    `${BLOCKS}, holding, showing (?:the )?stop`,
  ),
};
