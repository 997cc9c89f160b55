// What a predicate says of a thing: that it has cleared, that it has not, or neither for sure.
import { anyOf, pattern, phrases } from './patterns.ts';
import type { Thing } from './things.ts';

/** `present` only describes what would cause a stop; `unmet` says that it persists. */
export type State = 'met' | 'unmet' | 'present';

const WAY = `(?:the |our |its |my )?(?:ego(?:'s)? |ego vehicle's )?(?:\\w+ ){0,2}?${anyOf(
  'road, roadway, lane, path, way, street, crosswalk, crossing, intersection, junction, roundabout, tracks?, carriageway, driveway, area, zone, bridge',
)}\\b`;
const SAFETY = `(?:the |a )?(?:\\w+ ){0,2}?${anyOf('sidewalk, pavement, footpath, curb, kerb, verge, side, shoulder, median, island, roadside, bank, grass, field, safety')}\\b`;
const MOVES =
  anyOf(`mov(?:e|es|ed|ing), pull(?:s|ed|ing)?, driv(?:e|es|en|ing), drove, walk(?:s|ed|ing)?, r[au]n(?:s|ning)?, rid(?:e|es|den|ing), rode,
  roll(?:s|ed|ing)?, step(?:s|ped|ping)?, go(?:es|ne)?, went, sped, speed(?:s|ing), wander(?:s|ed)?, cycle[sd]?, turn(?:s|ed)?, got(?:ten)?, gets?, c[ao]mes?,
  trot(?:s|ted)?, bound(?:s|ed)?, blown, fl(?:ew|own|ies), back(?:s|ed)?, merge[sd]?, swept, darted, jogged, pedall?ed, pushed, dragged, taken, carried, hauled`);
const GOES = `pass(?:es|ed)?(?! (?:in front|close)), cross(?:es|ed)(?! (?:into|onto|in front|(?:the|our) path)), (?<!the |a )clear(?:s|ed)?(?! to), (?<!the |our |on |turned |turning |turns )(?:left|leaves?)(?! (?:turn|the (?:sidewalk|pavement|curb|kerb))),
  exit(?:s|ed)?, vacate[sd]?, depart(?:s|ed|ing)?, gone(?! (?:into|onto|back)), finish(?:es|ed)?, completed (?:its|the|their|his|her) \\w+, done (?:crossing|passing), disappear(?:s|ed)?,
  removed, towed, dispersed, ended, ma[dk]es? it (?:across|over|through|to ${SAFETY}), reach(?:es|ed)? ${SAFETY}, ${MOVES} (?:\\w+ly |back |well )?(?:away|off(?! (?:the )?(?:curb|kerb|sidewalk|pavement))|aside|clear|past|by|on(?! (?:the|to)\\b)|out of ${WAY}),
  (?:gone|went|passed|got|made it) through, (?:${MOVES}|return(?:s|ed)?) (?:back |up |over )?(?:on ?to|onto|to) ${SAFETY}, (?:is|are|now|safely|well|fully|not|yet|\\w+n't) (?:off|out of|clear of|past|beyond) ${WAY},
  (?:is|are|now|safely|fully|not|yet) (?:across|through|past|by)(?: yet| now)?\\s*$, (?:is|are) through ${WAY}, (?:now|safely|back) (?:\\w+ )?on ${SAFETY}, (?:is|are) on the (?:far|other|opposite) \\w+, out of the way, changed lanes`;
const STARTS = `${MOVES} (?:forward|ahead|again), (?:start|begin|beg[au]n|resume)\\w* (?:to move|moving|driving|to pull|to drive|to roll|rolling),
  (?<=(?:has|have|n't|not|yet|now) )moved\\s*$, moves\\s*$, accelerat(?:es|ed|ing), (?:speeds|sped|speeding) up, pick\\w* up speed, resume[sd], set(?:s|ting)? off, proceed(?:s|ed)`;
/** Traffic that the car waits behind releases it by moving at all. Traffic that crosses its path does not. */
const FLOWS = pattern(
  `\\b${anyOf(`mov(?:e|es|ed|ing), flow(?:s|ed|ing)?, advanc(?:e|es|ed|ing), inch(?:es|ed|ing), creep(?:s|ing)?, crept, crawl(?:s|ing), rolling, proceeding, progress(?:es|ing), in motion, driving, travell?ing, pull(?:s|ed|ing) up(?= a\\b|\\s*$), (?:makes|made|completed) (?:an?|its) (?:\\w+ )?turn,
    (?:start|begin|beg[au]n)\\w*(?: to go| going| up| again|\\s*$), (?:go|goes|going)(?: again| faster|\\s*$), speed up, accelerate, pick\\w* up, gain\\w* speed, thin(?:s|ned|ning), eas(?:es|ed|ing),
    clearing, lighten\\w*, open(?:s|ed|ing) up, lets? up, (?:is|gets|got|becomes|became|now) light(?:er)?, (?:turned|merged)(?: left| right)?\\s*$`)}(?!\\w)(?! (?:\\w+ly )?(?:in(?:to| front)|onto|across|towards?|back\\w*|closer|through|to a))`,
);
const BLOCKS = `block(?:s|ed|ing)?, obstruct(?:s|ed|ing)?, occup(?:y|ies|ied|ying), (?:in|on|across|inside|within|over) ${WAY}, in (?:the middle|front), in (?:the|our) way,
  crossing(?! ahead), halfway, partway, mid crossing, approaching, coming, passing, stationary, stopped, at a standstill, there, present`;

const rules = (met: string, unmet: string) => ({
  met: pattern(`\\b${anyOf(met)}(?!\\w)`),
  unmet: pattern(`\\b${anyOf(unmet)}(?!\\w)`),
});
const UP = 'up, rais(?:es|ed), ris(?:es|en), rose, lift(?:s|ed)?';
const DOWN = 'down, lower(?:s|ed)?, drop(?:s|ped)';
const ANYTHING = rules(GOES, BLOCKS);
const RULES: Partial<Record<string, typeof ANYTHING>> = {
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
  `\\b(?:(?:on|at|by|near|beside) ${SAFETY}|far|away|distan|behind|ahead\\s*$|moving(?: \\w+ly)?\\s*$|(?:adjacent|other|next|opposite|bike|its own) lane|parked|slow|heavy|dense|congested)`,
);
const IN_PROGRESS = phrases(
  '(?:start|begin|beg[au]n|tr(?:y|ie)|wait|prepar|need|want)\\w* to (?:cross|clear|pass|leave|exit|open|rise|lift|finish)',
);

/** "Still" is enough for `unmet`, as in "the bus is still unloading". */
export function stateOf(predicate: string, { family, traits }: Thing): State | undefined {
  if (HEDGE.test(predicate) || IN_PROGRESS.test(predicate)) return undefined;
  const { met, unmet } = RULES[family] ?? ANYTHING;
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

const FINITE =
  phrases(`is, are, was, were, has, have, had, \\w+n't, did, does, still, now, no longer, remains?, stays?, continues?, turn(?:s|ed), changes?, changed,
  switche[sd], goes, clear(?:s|ed), passe[sd], crosse[sd], leaves, exits, moves, pulls, drives, opens, lifts, rises, finishe[sd], reache[sd], waves, signals, shows, departs, steps, walks, curves, bends,
  begins?, began, starts, started, \\w+'s (?:red|green|clear)`);
const TERSE = phrases('green, clear, gone, open, pulling away, moving off, out of the way');

/** Whether some words make a statement. A terse one, such as "light green", counts only if allowed. */
export function hasVerb(words: string, mayBeTerse: boolean): boolean {
  return FINITE.test(words) || (mayBeTerse && TERSE.test(words.replace(/^\s*(?:(?:the|an?)\s+)?\w+/, '')));
}
