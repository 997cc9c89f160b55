// Mentions: noun phrases, such as "the parked van on the right", with their kind and traits.
import { NOUNS, TRAIT_WORDS, type Noun, type Trait } from '../vocabulary/nouns.ts';
import { matchAt, pattern, wordSet } from '../vocabulary/patterns.ts';

export interface Mention {
  /** A path from the lexicon, or `unknown/` and the noun. */
  readonly kind: string;
  /** The first part of that path. */
  readonly family: string;
  readonly words: string;
  readonly start: number;
  readonly end: number;
  readonly plural: boolean;
  /** Introduced by "a" or "some", so not the one that was spoken of before. */
  readonly indefinite: boolean;
  /** Only some of them, as in "two of the children". */
  readonly partial?: boolean;
  readonly traits: Readonly<Partial<Record<Trait, string>>>;
}

export const isDevice = ({ family }: Mention) =>
  family === 'signal' || family === 'gate' || family === 'riser';

const DETERMINERS = wordSet(
  'the a an this that these those our its their his her both all some any each every of',
);
const INDEFINITE = wordSet('a an some one');
const PARTS = wordSet('one two three some most several few many half');
const QUANTITIES = wordSet(
  'group family herd flock line pair stream queue lot number bunch crowd last rest both all couple row column pile',
);
const NEVER_IN_A_PHRASE = wordSet(`
  at in on to for from with by near behind before after into onto across through over under along around past beside toward
  towards off out up down and or but as is are was were be been being has have had hasn't haven't isn't aren't not no
  still now already yet that which who whose it they he she them him us we there here itself ahead briefly again
  remains remain continues stays did does do will would can could may might should must anyway`);
/** After a noun, these are verbs. */
const ALSO_VERBS = wordSet(
  'crossing signals stops turns exits exit turn stop speeds left right parks ends curves bends',
);
const PAIR_OPENERS = new Set(
  [...NOUNS.keys()].filter((noun) => noun.includes(' ')).map((noun) => noun.split(' ')[0]),
);
const GESTURES = wordSet(
  'hand sign paddle signal instruction instructions direction directions gesture arm path',
);
/** Before these, "'s" is "is" or "has", as in "the light's green". */
const PREDICATE = /^(?:red|green|yellow|amber|clear|gone|open|\w+ed|\w+ing)$/;
const RIDING = pattern(
  ' (?:on|riding) (?:an?|his|her|the) (?:\\w+ )?(bike|bicycle|scooter|motorcycle|motorbike|moped|skateboard)\\b',
  'y',
);
const WORD = /\s*([\p{L}\d']+)\/?/uy;
const LATER_TRAITS = pattern(
  `(?: (?:\\w+ing(?: in| the \\w+)?|directly|just))?(?: (?:up )?(ahead|in front)\\b| (?:from|on|to) (?:the|our) (left|right)\\b| in the (adjacent|next|other) lane)`,
  'y',
);

function wordsAt(text: string, from: number, to: number) {
  const words: { word: string; start: number; end: number; owns: boolean }[] = [];
  WORD.lastIndex = from;
  for (let match; words.length < 10 && (match = WORD.exec(text)) && WORD.lastIndex <= to;) {
    const word = match[1];
    const isOpening = words.length === 0 && word === 'that';
    const isCompound = word === 'in' && words.at(-1)?.word === 'cut';
    if (!isOpening && !isCompound && NEVER_IN_A_PHRASE.has(word)) break;
    const start = match.index + match[0].indexOf(word);
    words.push({
      word: word.includes("'") ? word.replace(/'s?$/, '') : word,
      start,
      end: start + word.length,
      owns: word.endsWith("'s"),
    });
  }
  return words;
}

type Word = ReturnType<typeof wordsAt>[number];

/** Whether a word after a noun still belongs to its phrase, as in "bus stop" and "left turn arrow". */
function continues({ kind }: Noun, word: string, next: string): boolean {
  const opensCompound = NOUNS.has(next) && !ALSO_VERBS.has(next);
  if (ALSO_VERBS.has(word) && !opensCompound && !(word === 'stop' && /bus|tram/.test(kind))) return false;
  if (NOUNS.has(word)) return true;
  const isPlace = kind === 'path' || kind === 'scenery';
  return isPlace && NOUNS.has(next) && !/(?:s|ed|ing)$|^(?:clear|open|free|empty)$/.test(word);
}

/** Which of some words make the phrase, its noun if the lexicon has it, and the traits before that. */
function phraseIn(words: readonly Word[]) {
  const traits: Partial<Record<Trait, string>> = {};
  let [first, last] = [0, -1];
  let noun: Noun | undefined;
  for (let index = 0; index < words.length; index++) {
    const { word } = words[index];
    const next = words.at(index + 1)?.word ?? '';
    if (next === 'of' && (QUANTITIES.has(word) || PARTS.has(word)) && !noun) continue;
    if (DETERMINERS.has(word)) {
      if (last >= 0) break;
      first = index + 1;
      continue;
    }
    const pair = PAIR_OPENERS.has(word) ? NOUNS.get(`${word} ${next}`) : undefined;
    const found = pair ?? NOUNS.get(word);
    const isParticiple = !found && last >= 0 && /\wing$/.test(word) && !NOUNS.has(next);
    if (noun ? !pair && !continues(noun, word, next) : isParticiple) break;
    const trait = TRAIT_WORDS.get(word);
    if (trait && next) traits[trait[0]] = trait[1];
    if (word === 'crossing' && /^(vehicle|traffic|car)/.test(next)) traits.role = 'cross';
    // In "bike rider" and "bus driver", the first noun says more.
    if (found)
      noun = noun?.kind.startsWith(`${found.kind}/`) ? { kind: noun.kind, plural: found.plural } : found;
    last = pair ? ++index : index;
    if (words[last].owns && PREDICATE.test(next) && !NOUNS.has(words.at(index + 2)?.word ?? '')) break;
    // "A worker's barrow" is no worker, but "the officer's hand" is the officer.
    if (words[last].owns && next && !GESTURES.has(words[words.length - 1].word))
      [noun, first, last] = [undefined, index + 1, -1];
  }
  // An unknown noun is the last word that is no verb.
  if (!noun && last > first && /(s|ed)$/.test(words[last].word) && words.length > last + 1) last--;
  return { first, last, noun, traits };
}

/** The noun phrase that begins at some place in a folded text, if one does. */
export function mentionAt(text: string, from: number, to: number): Mention | undefined {
  const words = wordsAt(text, from, to);
  const { first, last, noun, traits } = phraseIn(words);
  if (last < first) return undefined;
  const { word, end } = words[last];
  const ridden = noun?.kind.startsWith('pedestrian')
    ? NOUNS.get(matchAt(RIDING, text, end)?.[1] ?? '')
    : undefined;
  const { kind, plural } = ridden ??
    noun ?? { kind: `unknown/${word.replace(/s$/, '')}`, plural: word.endsWith('s') };
  const [, front, side, lane] = (matchAt(LATER_TRAITS, text.slice(0, to), end) ?? []) as (
    string | undefined
  )[];
  const family = kind.includes('/') ? kind.slice(0, kind.indexOf('/')) : kind;
  if (front && family === 'vehicle') traits.role ??= 'lead';
  if (side) traits.side = side;
  if (lane) traits.role = 'adjacent';
  const partial = PARTS.has(words[0].word) && words.at(1)?.word === 'of';
  const indefinite = INDEFINITE.has(words[0].word) && !partial;
  const { start } = words[first];
  return { kind, family, words: text.slice(start, end), start, end, plural, indefinite, partial, traits };
}
