// Histories for fast-check, derived from a suite's alphabets.
import fc from 'fast-check';
import { assemble, partsOf, type Domain } from '../domain/domain.ts';
import type { History, Space } from '../domain/space.ts';

/**
 * Uniform events reach a dead end, such as a first error, almost at once. So each history has a bias
 * of its own, as in swarm testing: every choice has a favourite value, and many events may be the one made of all of them.
 */
class Bias {
  /** In how many events out of 16 nothing but favourites happens. */
  readonly idleness: number;
  readonly #strength: number;
  readonly #preferences = new Map<string, { favourite: number; weight: number }>();

  constructor(private readonly random: fc.Random) {
    this.idleness = this.#pick([0, 0, 8, 12, 14, 15]);
    this.#strength = this.#pick([0, 2, 4, 7]);
  }

  /** By convention the first value of a choice is the quiet one, so it is the favourite most often. */
  preference(path: string, options: number) {
    const preference = this.#preferences.get(path) ?? {
      favourite: this.random.nextInt(0, 3) > 0 ? 0 : this.random.nextInt(0, options - 1),
      weight: 1 + (options - 1) * (2 ** this.random.nextInt(0, this.#strength) - 1),
    };
    this.#preferences.set(path, preference);
    return { ...preference, favourite: preference.favourite % options };
  }

  #pick(values: readonly number[]): number {
    return values[this.random.nextInt(0, values.length - 1)];
  }
}

interface Source {
  readonly arbitrary: fc.Arbitrary<unknown>;
  readonly idle: unknown;
}

/** The items of an array share a path, and so a preference: slots tend to be quiet together. */
function sourceFor(domain: Domain, bias: Bias, path: string): Source {
  if (domain.kind === 'record' || domain.kind === 'array') {
    const names = domain.kind === 'record' ? Object.keys(domain.fields) : [];
    const parts = partsOf(domain).map((part, index) =>
      sourceFor(part, bias, `${path}.${names.at(index) ?? ''}`),
    );
    return {
      arbitrary: fc
        .tuple(...parts.map(({ arbitrary }) => arbitrary))
        .map((values) => assemble(domain, [...values])),
      idle: assemble(
        domain,
        parts.map(({ idle }) => idle),
      ),
    };
  }
  const options =
    domain.kind === 'choice'
      ? domain.values.map((value) => ({ arbitrary: fc.constant(value), idle: value }))
      : domain.options.map((option, index) => sourceFor(option, bias, `${path}|${index}`));
  const { favourite, weight } = bias.preference(path, options.length);
  return {
    arbitrary: fc.oneof(
      ...options.map(({ arbitrary }, index) => ({ arbitrary, weight: index === favourite ? weight : 1 })),
    ),
    idle: options[favourite].idle,
  };
}

/** Histories of a space's full length. Their prefixes are the shorter sequences. */
export class HistoryArbitrary extends fc.Arbitrary<History> {
  /** Most positions have the same alphabet, which then needs only one source. */
  readonly #kinds: readonly number[];

  constructor(private readonly space: Space) {
    super();
    const texts = space.alphabets.map((alphabet) => JSON.stringify(alphabet));
    this.#kinds = texts.map((text) => texts.indexOf(text));
  }

  generate(random: fc.Random): fc.Value<History> {
    const bias = new Bias(random);
    const sources: (Source | undefined)[] = [];
    const history = this.#kinds.map((kind) => {
      const source = (sources[kind] ??= sourceFor(this.space.alphabets[kind], bias, ''));
      return random.nextInt(0, 15) < bias.idleness
        ? source.idle
        : source.arbitrary.generate(random, undefined).value;
    });
    return new fc.Value(history, undefined);
  }

  /** Shrinking needs the subject, to see where each candidate fails, so it is done by the fuzzer. */
  canShrinkWithoutContext(value: unknown): value is History {
    return Array.isArray(value);
  }

  shrink(): fc.Stream<fc.Value<History>> {
    return fc.Stream.nil();
  }
}
