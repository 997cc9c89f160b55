// Bit-parallel simulation: a circuit evaluated on up to 32 settings of its variables at once, one in each bit of a number.
import { seededRandom } from '../../../base/random.ts';
import { FALSE, type Circuit, type Gate, type Literal, type Logic } from './circuit.ts';

/** A value for each variable. */
export type Setting = readonly number[];

export const SETTINGS_AT_ONCE = 32;

const spellings = new WeakMap<Literal, string>();

/** A literal as a 1 or a 0 for each value, last value first. Shifting a bigint would take time in proportion to its size. */
export const spell = (literal: Literal, { radices }: Circuit) =>
  spellings.getOrInsertComputed(literal, () =>
    literal.values.toString(2).padStart(radices[literal.variable], '0'),
  );

/** Marsaglia's xorshift, as random words. A hash for each draw would cost more than the simulation. */
export function randomWords(seed: string): () => number {
  let state = Number(seededRandom(seed)(2n ** 31n)) + 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    return (state ^= state << 5);
  };
}

/** The lanes in which a gate holds, from those of each node. */
export const lanesOf = (truths: Int32Array, gate: Gate) => truths[gate >> 1] ^ -(gate & 1);

/** Works out the AND nodes below `end`, from the inputs that `truths` already has. */
export function simulate({ left, right }: Circuit, truths: Int32Array, end = truths.length): void {
  for (let node = 1; node < end; node++)
    if (left[node] !== FALSE) truths[node] = lanesOf(truths, left[node]) & lanesOf(truths, right[node]);
}

export class Simulation implements Logic {
  readonly #truths: Int32Array;

  constructor(circuit: Circuit, settings: readonly Setting[]) {
    const truths = (this.#truths = new Int32Array(circuit.size));
    for (const [node, literal] of circuit.literals) {
      const text = spell(literal, circuit);
      for (let lane = 0; lane < settings.length; lane++)
        if (text[text.length - 1 - settings[lane][literal.variable]] === '1') truths[node] |= 1 << lane;
    }
    simulate(circuit, truths);
  }

  readonly of = (gate: Gate) => lanesOf(this.#truths, gate);
  readonly and = (a: number, b: number) => a & b;
  readonly or = (a: number, b: number) => a | b;

  holds(gate: Gate, lane: number): boolean {
    return ((this.of(gate) >>> lane) & 1) === 1;
  }
}
