// What a stop, a yield or a slowing is for.
import { anyOf, matchAt, pattern, phrases } from '../vocabulary/patterns.ts';
import type { Manoeuvre } from '../vocabulary/verbs.ts';
import { isDevice, mentionAt, type Mention } from './mentions.ts';

const CAUSE = 'for, to let, to allow, to avoid, to yield to, to, behind, from, by';
const PLACE = 'at, on, with, near, in, before, in front of, approaching';
const INTRODUCER = pattern(
  `\\b(?:(in front of|ahead of|${anyOf(PLACE)})|(${anyOf(CAUSE)}))\\b|(\\b(?:(?:and|or)(?: to| for)?|of)\\b)|[,:—(]`,
  'g',
);
/** After "to", these say why the car acts, and name no target. */
const PURPOSE = pattern(
  ` ${anyOf('maintain, keep, navigate, pass, proceed, adapt, create, make, turn, follow, ensure, prepare, match, leave, give, wait, enter, take, clear, stay, be, yield, stop, cross(?! traffic), let, allow, avoid, pick, drop, park, pay, go, get, merge, find, assess, comply, obey')}\\b`,
  'y',
);
const LOOKING = /\s+(?:check|look|scan|watch|observe)(?:s|e?d|ing)?\b/y;
const DOES_SOMETHING = /\s+(?:\w+ing|that|which|in\s+(?:the|our)|on\s+the\s+road|across)\b/y;
const HOLDS = phrases('red, amber, yellow, closed, lowered, raised');
const WAITED_FOR = /\s+to\s+(?:clear|be\s+clear|open|empty|become|free)\b/y;
const ZEBRA = /\s+crossing(?:\s+(?:ahead|area|zone|sign))?\s*$/y;

const follows = (sticky: RegExp, text: string, at: number) => matchAt(sticky, text, at) !== null;

/** Whether a thing can clear. A noun that the lexicon lacks is trusted less the weaker the action. */
export function canClear(mention: Mention, text: string, manoeuvre: Manoeuvre): boolean {
  const { family, traits, start, end } = mention;
  if (family === 'scenery') return mention.kind === 'scenery/bridge' && HOLDS.test(text.slice(start, end));
  if (family === 'path')
    return (
      follows(WAITED_FOR, text, end) || /\b(?:blocked|obstructed|occupied)\b/.test(text.slice(start, end))
    );
  if (family === 'signal')
    return (
      traits.colour !== 'green' ||
      /\bwait\w*\s+for\s+(?:\w+\s+)?$/.test(text.slice(Math.max(start - 20, 0), start))
    );
  if (family === 'unknown')
    return (
      !/(?:ing|ly|ion|ity|ness|ance)$/.test(mention.kind) &&
      (manoeuvre !== 'slow' || follows(DOES_SOMETHING, text, end))
    );
  return traits.role !== 'parked' || manoeuvre !== 'slow';
}

/** "Stop on red" and "wait for green" name a signal by its colour. */
function named(text: string, from: number, to: number): Mention | undefined {
  const mention = mentionAt(text, from, to);
  return mention && /^unknown\/(?:red|green|amber)$/.test(mention.kind)
    ? { ...mention, kind: 'signal', family: 'signal' }
    : mention;
}

/** The targets in the words that follow an action. */
export function targetsIn(text: string, from: number, to: number, manoeuvre: Manoeuvre): Mention[] {
  const clause = text.slice(0, to);
  const [causes, places]: Mention[][] = [[], []];
  const direct = /\b(?:let|allow)\w*$/.test(text.slice(Math.max(from - 10, 0), from))
    ? named(text, from, to)
    : undefined;
  if (direct && canClear(direct, clause, manoeuvre)) causes.push(direct);
  let list: Mention[] | undefined = causes;
  let hasPurpose = false;
  INTRODUCER.lastIndex = direct?.end ?? from;
  for (let match; (match = INTRODUCER.exec(clause));) {
    const [word, place, cause] = [...match] as (string | undefined)[];
    const at = INTRODUCER.lastIndex;
    // Once there is a cause, later phrases describe it, as in "for a man walking to his car".
    if (place) list = places;
    else if (cause) list = causes.length === 0 || word === 'for' ? causes : undefined;
    if ((word === 'to' || word === 'and') && follows(LOOKING, clause, at)) break;
    if (word === 'to' && follows(PURPOSE, clause, at)) {
      hasPurpose = true;
      continue;
    }
    const mention = named(text, at, to);
    if (!mention) continue;
    // In "stop to unload", a word that the lexicon lacks is a verb.
    if (word === 'to' && manoeuvre !== 'yield' && mention.family === 'unknown' && mention.start === at + 1)
      continue;
    INTRODUCER.lastIndex = mention.end;
    const isZebra =
      mention.kind === 'pedestrian' &&
      !mention.plural &&
      manoeuvre === 'slow' &&
      follows(ZEBRA, clause, mention.end);
    if (
      ((word === 'of' || word === 'by') && mention.family === 'unknown') ||
      isZebra ||
      !canClear(mention, clause, manoeuvre)
    )
      continue;
    const isJoined = !place && !cause && word !== 'of';
    // "And" goes back to the causes: "for a cyclist at the corner and a dog".
    const into =
      isJoined && causes.length > 0 && /\b(?:an?|the|to|for)\b/.test(text.slice(match.index, mention.start))
        ? causes
        : list;
    if (into === places ? isDevice(mention) : mention.family !== 'unknown' || causes.length === 0)
      into?.push(mention);
  }
  // Where the car stops is a target only if it has no other cause to, or if the place holds it too.
  const isExplained = causes.length > 0 || (hasPurpose && manoeuvre === 'slow');
  return [
    ...causes,
    ...places.filter(({ start, end }) => !isExplained || HOLDS.test(text.slice(start, end))),
  ];
}
