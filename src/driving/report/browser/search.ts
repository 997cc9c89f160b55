// Search that ignores letter case, quote style and Unicode normal form, and marks what it matched.
import type { PageScene } from '../page-data.ts';
import { html } from './dom.ts';

const folded = (text: string) =>
  text
    .replace(/["`´‘-‟‹›«»′″ʼ]/g, "'")
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u2010-\u2015]/g, '-')
    .replaceAll('ς', 'σ');

export const termsOf = (search: string) => folded(search).split(/\s+/).filter(Boolean);

const searchable = new WeakMap<PageScene, string>();

export function matches(scene: PageScene, terms: readonly string[]): boolean {
  if (terms.length === 0) return true;
  const sentences = () => scene.events.map(({ pieces }) => pieces.map(([words]) => words).join(''));
  const text = searchable.get(scene) ?? folded([scene.id, ...sentences()].join('\n'));
  searchable.set(scene, text);
  return terms.every((term) => text.includes(term));
}

/** Whether each UTF-16 unit of a text lies in a match. Folding changes lengths, so it is done a character at a time. */
function matchedUnits(text: string, terms: readonly string[]): boolean[] {
  const characters = [...text.matchAll(/\P{M}\p{M}*|\p{M}+/gu)];
  const forms = characters.map(([character]) => folded(character));
  const owners = forms.flatMap((form, index) => new Array<number>(form.length).fill(index));
  const whole = forms.join('');
  const matched = new Array<boolean>(text.length).fill(false);
  for (const term of terms)
    for (let at = whole.indexOf(term); at >= 0; at = whole.indexOf(term, at + term.length)) {
      const last = characters[owners[at + term.length - 1]];
      matched.fill(true, characters[owners[at]].index, last.index + last[0].length);
    }
  return matched;
}

/** The nodes of each piece of a text, with matches marked even where they run from one piece into the next. */
export function marked(pieces: readonly string[], terms: readonly string[]): (Node | string)[][] {
  if (terms.length === 0) return pieces.map((piece) => [piece]);
  const matched = matchedUnits(pieces.join(''), terms);
  let offset = 0;
  return pieces.map((piece) => {
    const own = matched.slice(offset, (offset += piece.length));
    const starts = [...own.keys()].filter((unit) => own[unit] !== own[unit - 1]);
    return starts.map((start, index) => {
      const words = piece.slice(start, starts.at(index + 1));
      return own[start] ? html('mark', 'match', words) : words;
    });
  });
}
