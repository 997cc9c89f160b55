// Reads a sentence as instructions, a clause at a time.
import type { Action } from '../labels/extraction/sentence/actions.ts';
import { clausesOf, type Link } from '../labels/extraction/sentence/clauses.ts';
import { fold, pattern, phrases } from '../labels/extraction/vocabulary/patterns.ts';
import { directionsIn, GAP, LEAVES_LANE, ROAD_BENDS } from './direction-phrases.ts';
import {
  paceOf,
  type DirectionInstruction,
  type Instructions,
  type SpeedAction,
  type SpeedInstruction,
} from './instructions.ts';

/** What follows these is a reason or a condition, up to the next "then" or full stop. */
const EXPLAINS: readonly Link[] = ['reason', 'until', 'if', 'despite', 'relative'];
const RESUMES: readonly Link[] = ['then', 'sentence'];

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

/** In "turning right is prohibited" and "rather than turn right", a manoeuvre is named and not asked for. */
const REMARK =
  /^\w+ing (?:\w+ ){0,6}?(?:would|could|is (?:not|un\w+|prohibited|forbidden|illegal|impossible|risky|dangerous))\b/;
const REJECTED = / (?:rather than|instead of|without) .*/;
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
