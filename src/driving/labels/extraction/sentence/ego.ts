// What words about the ego vehicle itself show of other things.
import { anyOf, matchAt, pattern } from '../vocabulary/patterns.ts';
import { goes, holdsBack, type Action } from './actions.ts';
import { mentionAt, type Mention } from './mentions.ts';
import type { Statement } from './statements.ts';

/** "The car", with nothing to tell it from the ego vehicle. "The car in front" and "a car" are others. */
export const isPlainCar = ({ words, indefinite, traits }: Mention) =>
  /^(?:car|vehicle|driver)(?:'s)?$/.test(words) && !indefinite && Object.keys(traits).length === 0;

const AUXILIARIES = `(?:'\\w+)?(?: ${anyOf('is, are, am, was, were, has, have, had, been, now, just, still, also, \\w+ly')})*`;
const MEETS = pattern(
  `${AUXILIARIES} ${anyOf(`approach\\w*, near\\w*, reach\\w*, encounter\\w*, fac(?:es?|ing), (?:com\\w+|came|get\\w*|got) (?:up |close )?(?:to|on|upon), arriv\\w+ at,
    (?:\\w+ed |\\w+ing |stuck )?(?:at|behind), (?:\\w+ to )?(?:wait\\w* (?:for|on)|yield\\w* to|giv\\w+ way to|let\\w*), sees?, saw, hits?, gets?, got, has, have, had`)}(?= )`,
  'y',
);
const PASS = anyOf(
  'pass(?:es|ed|ing)?, overt(?:ak(?:e|es|en|ing)|ook), clear(?:s|ed|ing)?, (?:go|get|got|went|driv|drove|mov|steer|navigat)\\w* (?:around|round|past)',
);
const HAS_PASSED = pattern(`${AUXILIARIES} (?!\\w+ing)${PASS}(?= )`, 'y');
const AFTER_PASSING = pattern(`(?:\\w+ly )?(?=\\w+ing)${PASS}(?= )`, 'y');
const TO_PASS = pattern(`\\b(?:to (?:\\w+ly )?(?!clear)${PASS}|overtakes?)(?= )`);
const FOLLOWS = pattern(
  `\\b${anyOf('follow(?:s|ing)?, keep\\w* (?:up|pace) with, match(?:es|ing)? (?:the )?(?:speed|pace|flow) of, with(?= (?:the flow of )?traffic\\s*$)')}(?: the flow of)?(?= )`,
);

/** The thing after some words, which end where `match` does. */
const objectOf = (match: RegExpExecArray | null, text: string, offset = 0) =>
  match ? mentionAt(text, offset + match.index + match[0].length, text.length) : undefined;

const passed = (mention: Mention | undefined, start: number, end: number): Statement[] =>
  mention && mention.family !== 'path' && mention.family !== 'signal'
    ? [{ subjects: [mention], predicate: 'gone', start, end, isOvertaken: true }]
    : [];

/** "After passing the cyclist". The clause ends `text`. */
export const afterPassing = (text: string, start: number) =>
  passed(objectOf(matchAt(AFTER_PASSING, text, start), text), start, text.length);

/** "It approaches a red light" is about the light. The clause ends `text`, and its subject ends at `verb`. */
export function metByEgo(text: string, start: number, verb: number): Statement[] {
  const end = text.length;
  const behind = objectOf(matchAt(HAS_PASSED, text, verb), text);
  if (behind) return passed(behind, start, end);
  const mention = objectOf(matchAt(MEETS, text, verb), text);
  return mention && mention.family !== 'unknown'
    ? [{ subjects: [mention], predicate: mention.words, start, end }]
    : [];
}

/**
 * To go after a vehicle shows that it moves, and to overtake something puts it behind.
 * The clause of `action` ends `text`, and `main` is the action that it is part of, if not itself.
 */
export function impliedBy(text: string, action: Action, main: Action | undefined): Statement[] {
  if (holdsBack(main) || action.isNegated) return [];
  const { start } = action;
  const words = text.slice(start);
  const overtaken = objectOf(TO_PASS.exec(words), text, start);
  if (overtaken) return passed(overtaken, start, overtaken.end);
  const follows = goes(main) ? FOLLOWS.exec(words) : null;
  if (!follows) return [];
  const leader = objectOf(follows, text, start);
  const isPronoun = /^\s+it\b/.test(words.slice(follows.index + follows[0].length));
  if (!isPronoun && leader?.family !== 'vehicle') return [];
  return [
    {
      subjects: leader ? [leader] : 'it',
      predicate: 'moving',
      start: start + follows.index,
      end: leader?.end ?? text.length,
    },
  ];
}
