// Cuts an annotation into clauses, each with the word that ties it to its neighbours.
import { actionAt, goes, type Action } from './actions.ts';
import { anyOf, pattern } from './patterns.ts';
import { hasVerb } from './states.ts';

const LINKS = {
  then: '(?:and )?(?<!until )then, and (?:afterwards|subsequently), followed by, after which',
  trigger: 'as soon as, once, after, when, upon, now that, now(?= the)',
  reason:
    'because of, because, since, as(?! (?:directed|instructed|required|needed|well|usual|it is safe)), due to, owing to, given(?: that)?, in response to',
  until: 'until, till, unless',
  before: 'before, prior to',
  without: 'without',
  while: 'while, whilst, as long as',
  despite: 'even though, even as, although, though, despite, in spite of',
  if: 'if, provided(?: that)?, whether, in case',
  relative: "(?:which|who|that)(?= (?:is|are|was|were|has|have|had|still|remains?|\\w+n't)\\b)",
  and: 'and',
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

function actionIn(
  text: string,
  { link, start, end }: Clause,
  before: Clause | undefined,
  carIsAnother: boolean,
): Action | undefined {
  const action = INSTRUCTS.includes(link) ? actionAt(text, start, end) : undefined;
  if (!action) return undefined;
  const verb = text.slice(action.start, action.end);
  if (action.subject === 'unclear') {
    const isPronoun = /^\s*it\b/.test(text.slice(start, action.start));
    const isAnother = goes(action) && (isPronoun ? /away|off|turn|merg/.test(verb) : carIsAnother);
    return link === 'while' || /\bstill\b/.test(text.slice(start, action.start)) || isAnother
      ? undefined
      : action;
  }
  // In "the bus closes its doors and pulls away", it is the bus that does.
  const sharesSubject =
    link === 'and' &&
    before &&
    !before.action &&
    INSTRUCTS.includes(before.link) &&
    /^\w+(s|ed|ing)\b/.test(verb);
  return action.subject === 'none' && sharesSubject ? undefined : action;
}

export function clausesOf(text: string, carIsAnother: boolean): Clause[] {
  const clauses: Clause[] = [];
  for (const piece of piecesOf(text)) {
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
