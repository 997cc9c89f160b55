// Cuts an annotation into clauses, each with the word that ties it to its neighbours.
import { anyOf, matchAt, pattern, phrases } from '../vocabulary/patterns.ts';
import { actionAt, goes, type Action } from './actions.ts';

/** The words that begin a clause. `trigger` says that something has happened, and `main` returns to the main clause. */
const LINKS = {
  then: '(?:and )?(?<!until )then, and (?:afterwards|subsequently), followed by, after which',
  trigger: 'as soon as, once, after, when, upon, now that, now(?= the)',
  reason:
    'because of, because, becuase, beacuse, becasue, becaus, becuse, becase, since, as(?! (?:directed|instructed|required|needed|well|usual|it is safe)), due to, for(?= the (?:traffic )?(?:light|signal|road|way) (?:is|has|turns|turned)\\b), owing to, thanks to, on account of, as a result of, seeing (?:that|as), given(?: that)?, in response to',
  until: 'until, till, unless',
  before: 'before, prior to',
  without: 'without',
  while: 'while, whilst, as long as',
  despite: 'even though, even as, although, though, despite, in spite of',
  if: 'if, provided(?: that)?, whether, in case',
  relative: "(?:which|who|that)(?= (?:is|are|was|were|has|have|had|still|remains?|\\w+n't)\\b)",
  and: '(?<!(?:is|in|of) stop )and',
  main: 'but, so(?: that)?, therefore, however, (?<=,\\s)yet',
};
export type Link = keyof typeof LINKS | 'sentence' | 'comma' | 'with';
const NAMES = [...Object.keys(LINKS), 'with', 'sentence', 'comma'] as Link[];

const SEPARATOR = pattern(
  `\\b(?:${Object.values(LINKS)
    .map((words) => `(${anyOf(words)})`)
    .join('|')}|(with))\\b|([.!?;\\n]+(?!\\d))|([,:—()])`,
  'g',
);

export interface Clause {
  readonly link: Link;
  /** Where its link begins. */
  readonly opens: number;
  readonly start: number;
  end: number;
  action: Action | undefined;
}

/** In these an action is the car's own, and happens. After "before" or "after" it is only spoken of. */
const INSTRUCTS: readonly Link[] = ['sentence', 'comma', 'then', 'and', 'main', 'while'];

/** The rest of "moving off before it leaves is not allowed". */
const RULED_OUT = pattern(
  `(?:before|while|without) (?:[\\w']+ ){1,8}${anyOf("would, could, is(?: not|n't) (?:safe|allowed|permitted|possible), is (?:unsafe|dangerous|illegal)")}\\b`,
  'y',
);

const FINITE =
  phrases(`is, are, was, were, has, have, had, \\w+n't, did, does, still, now, no longer, remains?, stays?, continues?, turn(?:s|ed), changes?, changed,
  switche[sd], goes, clear(?:s|ed), passe[sd], crosse[sd], leaves, exits, moves, pulls, drives, opens, lifts, rises, finishe[sd], reache[sd], waves, signals, shows, departs, steps, walks, curves, bends,
  begins?, began, starts, started, \\w+'s (?:red|green|clear)`);
const TERSE = phrases('green, clear, gone, open, pulling away, moving off, out of the way');

/** Whether some words make a statement. A terse one, such as "light green", counts only if allowed. */
export function hasVerb(words: string, mayBeTerse: boolean): boolean {
  return FINITE.test(words) || (mayBeTerse && TERSE.test(words.replace(/^\s*(?:(?:the|an?)\s+)?\w+/, '')));
}

/** The text between each link and the next. */
function piecesOf(text: string): Clause[] {
  const pieces: Clause[] = [];
  let [link, opens, start]: [Link, number, number] = ['sentence', 0, 0];
  SEPARATOR.lastIndex = 0;
  for (;;) {
    const match = SEPARATOR.exec(text);
    const end = match?.index ?? text.length;
    const isBlank = !/\w/.test(text.slice(start, end));
    if (!isBlank) pieces.push({ link, opens, start, end, action: undefined });
    if (!match) return pieces;
    const next = NAMES[match.indexOf(match[0], 1) - 1];
    // Of several links in a row, the last one that says something counts.
    if (!isBlank || (next !== 'comma' && (next !== 'and' || link === 'comma'))) link = next;
    if (!isBlank) opens = end;
    start = SEPARATOR.lastIndex;
  }
}

/** The ego vehicle's action in a clause, unless it has none, or the action is another's or is only spoken of. */
function actionIn(
  text: string,
  { link, start, end }: Clause,
  before: Clause | undefined,
  carIsAnother: boolean,
): Action | undefined {
  const action = INSTRUCTS.includes(link) ? actionAt(text, start, end) : undefined;
  if (!action) return undefined;
  const [opening, verb] = [text.slice(start, action.start), text.slice(action.start, action.end)];
  if (action.subject === 'unclear')
    return link === 'while' || isAnothers(action, opening, verb, carIsAnother) ? undefined : action;
  if (action.subject === 'ego') return link === 'while' ? { ...action, isUnderWay: false } : action;
  if (goes(action) && /^\w+ing\b/.test(verb) && matchAt(RULED_OUT, text, end)) return undefined;
  // In "the bus closes its doors and pulls away", it is the bus that does.
  const sharesSubject =
    link === 'and' &&
    before &&
    !before.action &&
    (INSTRUCTS.includes(before.link) || (goes(action) && ['reason', 'relative'].includes(before.link))) &&
    /^(?:\w+(?:s|ed|ing)|(?:is|are|was|were|has|have)n'?t)\b/.test(verb);
  return sharesSubject ? undefined : action;
}

/** Whether "it", "the vehicle" or "the car" is some other road user here. `opening` is the words before the verb. */
function isAnothers(action: Action, opening: string, verb: string, carIsAnother: boolean): boolean {
  const isPronoun = /^\s*it\b/.test(opening);
  if (!isPronoun && !carIsAnother && !opening.includes('vehicle')) return false;
  // News of how something stands is seldom news of the ego vehicle.
  if (
    /\b(?:still|ha(?:s|d)(?!\s+to))\b/.test(opening) ||
    /^(?:approach|has|is|no\s+longer|not\s+(?:yet|mov))/.test(verb)
  )
    return true;
  if (isPronoun)
    return (
      action.isUnderWay ||
      /^(?:sit|stand|stuck|idl|park|queu|start\w*$|speed|at\b)|again/.test(verb) ||
      (goes(action) && /away|off|turn|merg/.test(verb))
    );
  return carIsAnother && goes(action);
}

const MAIN_SUBJECT = /\s(?=(?:the\s+(?:ego\s+)?(?:car|vehicle)|we|i)\b)/g;

/** "When the light turns green the car moves off" lacks its comma. */
function withMainClause(text: string, piece: Clause, isFirst: boolean): Clause | Clause[] {
  if (piece.link !== 'trigger' && piece.link !== 'reason') return piece;
  if (!isFirst && !/[.!?;]/.test(text.slice(piece.opens, piece.start))) return piece;
  for (const { index } of text.slice(piece.start, piece.end).matchAll(MAIN_SUBJECT)) {
    const start = piece.start + index;
    if (hasVerb(text.slice(piece.start, start), false) && actionAt(text, start, piece.end))
      return [
        { ...piece, end: start },
        { ...piece, link: 'comma', opens: start, start },
      ];
  }
  return piece;
}

/** `text` is folded. `carIsAnother` says that "the car" is not the ego vehicle. */
export function clausesOf(text: string, carIsAnother: boolean): Clause[] {
  const clauses: Clause[] = [];
  for (const piece of piecesOf(text).flatMap((found, index) => withMainClause(text, found, index === 0))) {
    const before = clauses.at(-1);
    const action = (piece.action = actionIn(text, piece, before, carIsAnother));
    const isLoose = piece.link === 'and' || piece.link === 'comma' || piece.link === 'with';
    // A list of things is one clause.
    const continues =
      before &&
      isLoose &&
      !action &&
      (!hasVerb(text.slice(piece.start, piece.end), piece.link !== 'and' || !before.action) ||
        (piece.link === 'and' && !before.action && !hasVerb(text.slice(before.start, before.end), true)));
    if (continues) before.end = piece.end;
    else clauses.push(piece);
  }
  return clauses;
}
