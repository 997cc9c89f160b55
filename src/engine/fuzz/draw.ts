// Random histories over a suite's alphabets. An audit draws them again from the seed, so every draw and
// its order are part of the stored format.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xorshift128plus } from 'pure-rand/generator/xorshift128plus';
import { assemble, partsOf, type Domain } from '../domain/domain.ts';
import type { History, Space } from '../domain/space.ts';

/** Gives a whole number from 0 up to a bound, which is left out. */
type Random = (bound: number) => number;

const pick = (random: Random, values: readonly number[]) => values[random(values.length)];

/**
 * Uniform events reach a dead end, such as a first error, almost at once. So each history has a bias
 * of its own, as in swarm testing: every choice has a favourite value, and many events may be the one made of all of them.
 */
class Bias {
  /** In how many events out of 16 nothing but favourites happens. */
  readonly idleness: number;
  readonly #strength: number;
  readonly #preferences = new Map<string, { favourite: number; weight: number }>();

  constructor(readonly random: Random) {
    this.idleness = pick(random, [0, 0, 8, 12, 14, 15]);
    this.#strength = pick(random, [0, 2, 4, 7]);
  }

  /** By convention the first value of a choice is the quiet one, so it is the favourite most often. */
  preference(path: string, options: number) {
    const { favourite, weight } = this.#preferences.getOrInsertComputed(path, () => ({
      favourite: this.random(4) > 0 ? 0 : this.random(options),
      weight: 1 + (options - 1) * (2 ** this.random(this.#strength + 1) - 1),
    }));
    return { favourite: favourite % options, weight };
  }
}

interface Source {
  readonly draw: () => unknown;
  /** The value that is made of favourites alone. */
  readonly idle: unknown;
}

/** The items of an array share a path, and so a preference: slots tend to be quiet together. */
function sourceFor(domain: Domain, bias: Bias, path: string): Source {
  if (domain.kind === 'record' || domain.kind === 'array') {
    const names = domain.kind === 'record' ? Object.keys(domain.fields) : [];
    const parts = partsOf(domain).map((part, index) =>
      sourceFor(part, bias, `${path}.${names.at(index) ?? ''}`),
    );
    const whole = (valueOf: (part: Source) => unknown) => assemble(domain, parts.map(valueOf));
    return { draw: () => whole(({ draw }) => draw()), idle: whole(({ idle }) => idle) };
  }
  const options =
    domain.kind === 'union'
      ? domain.options.map((option, index) => sourceFor(option, bias, `${path}|${index}`))
      : [];
  const size = domain.kind === 'choice' ? domain.values.length : options.length;
  const { favourite, weight } = bias.preference(path, size);
  // The favourite holds `weight` tickets, and every other option one.
  const drawIndex = () => {
    const ticket = bias.random(size + weight - 1);
    return ticket < favourite ? ticket : Math.max(favourite, ticket - weight + 1);
  };
  return domain.kind === 'choice'
    ? { draw: () => domain.values[drawIndex()], idle: domain.values[favourite] }
    : { draw: () => options[drawIndex()].draw(), idle: options[favourite].idle };
}

/** Histories of a space's full length. Their prefixes are the shorter sequences. */
export function drawHistories({ alphabets }: Space, seed: number, count: number): History[] {
  // Most positions have the same alphabet, which then needs only one source.
  const texts = alphabets.map((alphabet) => JSON.stringify(alphabet));
  const kinds = texts.map((text) => texts.indexOf(text));
  const streams = xorshift128plus(seed);
  return Array.from({ length: count }, () => {
    streams.jump();
    const stream = streams.clone();
    const bias = new Bias((bound) => uniformInt(stream, 0, bound - 1));
    const sources: (Source | undefined)[] = [];
    return kinds.map((kind) => {
      const source = (sources[kind] ??= sourceFor(alphabets[kind], bias, ''));
      return bias.random(16) < bias.idleness ? source.idle : source.draw();
    });
  });
}
