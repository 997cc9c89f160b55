// The verbs of driving, by the manoeuvre that each names.
import { anyOf } from './patterns.ts';

export type Manoeuvre =
  | 'stop'
  | 'yield'
  | 'slow'
  | 'go'
  /** A GO only if the car was held. */
  | 'turn'
  /** Holds the speed. */
  | 'keep'
  /** Changes the speed in no stated direction. */
  | 'adapt'
  /** Says nothing of the speed. */
  | 'steer';

/** The endings of a regular verb, and of one whose stem drops its "e": `yield${S}` and `brak${E}`. */
const S = '(?:s|ed|ing)?';
const E = '(?:e|es|ed|ing)';
const COME = '(?:com(?:e|es|ing)|came)';
const GO = '(?:go(?:es|ing)?|went)';
const DRIVE = '(?:driv(?:e|es|ing)|drove)';
const KEEP = `(?:keep${S}|kept|maintain${S}|hold${S}|held|stay${S}|remain${S}|continu${E})`;
const SLOW =
  anyOf(`decelerat${E}, deceleration, slow${S}(?: down)?, slowdown, brak${E}, (?:appl(?:y|ies|ied|ying)|hit(?:s|ting)?|tap\\w*|press\\w*|(?:step|slam)\\w* on) (?:the|its) brakes?,
  (?:reduc${E}|lower${S}|drop${S}|decreas${E}|cut${S}) (?:\\w+ )?speed, speed reduction, eas${E} (?:off|up), back${S} off`);
const REST = '(?:an? )?(?:\\w+ )?(?:stop|halt|standstill|rest)';

/** In order of precedence. */
export const VERBS: Record<Manoeuvre, string> = {
  stop: `(?:${SLOW}|${COME}|roll${S}|pull${S}(?: up)?|draw${S}|coast${S}|eas${E}|creep${S}|crawl${S}|glid${E}|${GO}|(?:mov${E}|${DRIVE}|roll${S}|pull${S}|creep${S}|continu${E})(?: forward| up)?|(?:bring${S}|brought) (?:\\w+ ){1,3})\\s*(?:\\w+ly )?to ${REST},
    (?:mak${E}|made|perform${S}) ${REST}, ${KEEP} (?:at |in )?(?:the |its |a )?(?:\\w+ly |complete |full )?(?:stop|stopped|halted|stationary|motionless|idle|in place|still|put|standstill|rest|position|brakes?|back|waiting),
    stop(?:s|ped|ping)?(?! (?:signs?|line|light|paddle|arm|signal)\\b), halt${S}, wait${S}, paus${E}, stationary, stand${S} still, pull${S} (?:over|up),
    (?:hold${S}|held)(?! (?:\\w+ ){0,2}(?:speed|lane|course|pace|distance|gap|steady))`,
  yield: `${SLOW} to (?:yield|give way), ${KEEP} yielding, yield${S}, (?:giv${E}|gave) (?:way|priority|(?:the )?right of way), let(?:s|ting)?, allow${S}`,
  slow: SLOW,
  keep: `${KEEP} (?!(?:to )?(?:reduc|lower|decreas|increas|gain|build|adapt|adjust))(?:at |to )?(?:\\w+ ){0,3}(?:speed|pace|velocity), cruis${E}, coast${S}`,
  go: `accelerat${E}, acceleration, proceed${S}, resum${E}, advanc${E}, depart${S}, launch(?:es|ed|ing)?, restart${S}, (?:speed${S}|sped) (?:back )?up,
    (?:pick${S} up|gather${S}|gain${S}|regain${S}|increas${E}|build${S}(?: up)?|return${S} to|get(?:s|ting)? back (?:up )?to) (?:\\w+ ){0,2}speed,
    (?:mov${E}|pull${S}|roll${S}|creep${S}|crept|crawl${S}|inch(?:es|ed|ing)?|edg${E}|eas${E}) (?:\\w+ly )?(?:forwards?|off|away|ahead|out|on|through|into the (?:intersection|junction)),
    (?:set(?:s|ting)?|tak${E}|took|start${S}) off, (?:start${S}|begin(?:s|ning)?|beg[au]n|get(?:s|ting)?|got) (?:moving|to move|driving|to drive|rolling|to roll|going|forward|under\\s*way)(?! (?:back|in reverse)),
    (?:keep${S}|kept|continu${E}) (?:on )?(?:driving|moving|rolling|travell?ing)(?! (?:back|in reverse|(?:to the )?(?:left|right))),
    (?:r[au]n(?:s|ning)?|jump${S})(?= (?:through )?(?:the|a) red\\b),
    ${DRIVE} (?:on(?! (?:the|an?)\\b)|off|away|forward|ahead), (?:drives?|drove) (?:straight )?(?:through|across|onto|into|over|past), ${GO}(?! (?:around|nowhere|slow(?:ly|er)?\\b|to (?!the|an?\\b))),
    (?:continu${E}|carr(?:y|ies|ied|ying))(?= (?:on|forward|ahead|straight|through|across|driving|along|down|into|onward|past|the (?:\\w+ )?(?:route|turn|journey|trip))\\b|\\s*$),
    (?:enter${S}|cross(?:es|ed)?) the (?:intersection|junction|roundabout|tracks), (?:complet${E}|mak${E}|tak${E}|execut${E}) the (?:\\w+ )?turn`,
  turn: `turn(?:s|ed)? (?:to the )?(?:left|right|into|onto), merge[sd]?`,
  adapt: `(?:adapt${S}|adjust${S}|match(?:es|ed|ing)?|moderat${E}) (?:\\w+ )?speed`,
  steer: `${KEEP} (?:in |to |within )?(?:\\w+ ){0,4}(?:lane|course|distance|gap|straight|left|right), nudg${E}, steer${S}, swerv${E}, veer${S}, shift${S},
    (?:chang${E}|switch(?:es|ed|ing)?) (?:\\w+ ){0,3}lanes?, lane (?:change|keeping), (?:turn${S}|bear${S}|mov${E}|pull${S}) (?:to the )?(?:left|right),
    (?:chang${E}|switch(?:es|ed|ing)?|mov${E}|get(?:s|ting)?|return${S}) (?:back |over )?(?:to|into) (?:\\w+ ){1,4}lane, (?:left|right) (?:lane change|nudge),
    (?:mak${E}|tak${E}|perform${S}|execut${E}|initiat${E}|complet${E}|begin${S}|start${S}) (?:an? )?(?:\\w+ ){0,3}(?:lane change|nudge), (?:mak${E}|tak${E}|perform${S}|execut${E}|initiat${E}) an? (?:\\w+ ){1,3}turn, u turn,
    (?:creat${E}|open${S}|find${S}|seek${S}|(?:look${S}|search(?:es|ed|ing)?) for) (?:\\w+ ){0,3}gap, ${KEEP} (?:\\w+ ){0,2}cent(?:er|re)\\w*,
    (?:turn${S}|bear${S}|mov${E}) (?:slightly|gently|sharply) (?:to the )?(?:left|right), (?:drift${S}|split|fork|exit|curve) (?:\\w+ly )?(?:to the )?(?:left|right)(?! (?:is|ahead)\\b),
    take (?:a (?:left|right)|the (?:\\w+ ){0,2}(?:exit|ramp|fork|branch)), enter (?:\\w+ ){1,4}lane, pass(?= on the (?:left|right)), (?:increase|widen) (?:\\w+ ){0,2}(?:gap|distance),
    (?:chang${E}|switch(?:es|ed|ing)?|mov${E}) from (?:\\w+ ){1,3}lane, return${S} to (?:\\w+ ){0,2}cent(?:er|re),
    merg${E}, overtak${E}, follow${S}, navigat${E}, ${DRIVE}, travel${S}, ${GO} around, revers${E}`,
};
export const MANOEUVRES = Object.keys(VERBS) as Manoeuvre[];

/** These describe the car only where it is named. After a comma or "and" they may be said of anything. */
export const DESCRIPTIONS: Partial<Record<Manoeuvre, string>> = {
  stop: `(?:at|in) ${REST}(?! (?:sign|line|light)), at (?:an? |the )?(?:stop sign|stop line), sit(?:s|ting)?, sat, idl${E}, idle, stand${S}, stood, motionless, immobile, queue?ing, queued, not in motion, (?:is|are|am|was)(?= at (?:an?|the) red\\b), pull${S} to the (?:side|curb|kerb), going nowhere, parked(?= (?:at|behind)\\b), stuck, still(?=\\s*$),
    ${KEEP} where it is, (?:stay|remain)${S}(?= at (?:the|an?) (?!\\w+ (?:speed|pace|distance)))`,
  go: `(?:mov${E}|creep${S}|inch(?:es|ed|ing)?) up(?! (?:the|a)\\b), start${S}(?: (?:up|again|through|down|across)|(?=\\s*$)), (?:speed${S}|sped) (?:down|along|through|off|away|forward|ahead), (?:mov${E}|${DRIVE}) (?:again|faster)`,
  steer: `(?:mak${E}|made|tak${E}|took|do(?:es|ing)?|execut${E}|complet${E}|negotiat${E}) (?:an?|its) (?:\\w+ ){0,3}(?:turn|left|right), turn${S}, mov${E}, head${S}, roll${S},
    ${GO}(?= slow), creep${S}, crept, crawl${S}, inch(?:es|ed|ing)?, approach(?:es|ed|ing)?, driven, travell(?:ed|ing), cross(?:es|ed|ing)?(?= (?:the|an?)\\b), enter${S}, pass(?:es|ed|ing)?(?= through)`,
};

/** Words that may stand before a verb and change nothing. */
export const FILLER =
  anyOf(`\\w+ly, then, now, also, just, again, still, first, next, please, always, instead, nevertheless, nonetheless, will, should, must, shall,
  is, are, am, was, gets, (?:needs?|has|have|had|decides?|chooses?) to, (?:continu${E}|begin(?:s|ning)?|beg[au]n|start${S}|proceed${S}) to(?! (?:the|a|an|move|drive|roll)\\b), keeps?(?= \\w+ing),
  an?, gentle, strong, hard, mild, moderate, light, slight, smooth, gradual, firm, sharp, heavy, rapid, full, complete, brief, emergency, steady, quick, controlled`);
/** The same, where there is a subject. */
export const AUXILIARY = anyOf(
  `has, have, had, been, were, be, already, (?:able|forced) to, (?:begin(?:s|ning)?|beg[au]n|start${S}|remain${S})(?= \\w+ing)(?! (?:mov|driv|roll|go)ing), (?:continu${E}|proceed${S}) to`,
);
/** Words that deny a verb, or put it off. */
export const NOT = anyOf(
  `(?:do|does|did|must|should|will) not, (?:do|does|did|wo|ca|is|are|was|were|has|have|had)n'?t, cannot, unable to, no longer, never, not, no, avoid${S}, refrain${S} from, prepar${E} to, (?:get(?:s|ting)? )?ready to`,
);
