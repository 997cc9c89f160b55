// A circuit evaluated on up to 32 settings of its variables at once, one in each bit of a number.
import type { Logic } from '../evaluator/branches.ts';
import { FALSE, type Circuit, type Gate, type Literal } from './circuit.ts';

/** A value for each variable. */
export type Setting = readonly number[];

export const SETTINGS_AT_ONCE = 32;

const spellings = new WeakMap<Literal, string>();

/** A literal as a 1 or a 0 for each value, last value first. Shifting a bigint would take time in proportion to its size. */
export function spell(literal: Literal, { radices }: Circuit): string {
  const text = spellings.get(literal) ?? literal.values.toString(2).padStart(radices[literal.variable], '0');
  spellings.set(literal, text);
  return text;
}

export class Simulation implements Logic {
  readonly #truths: Int32Array;

  constructor(circuit: Circuit, settings: readonly Setting[]) {
    const { left, right, size } = circuit;
    const truths = (this.#truths = new Int32Array(size));
    for (const [node, literal] of circuit.literals) {
      const text = spell(literal, circuit);
      for (let lane = 0; lane < settings.length; lane++)
        if (text[text.length - 1 - settings[lane][literal.variable]] === '1') truths[node] |= 1 << lane;
    }
    for (let node = 1; node < size; node++) {
      const a = left[node];
      const b = right[node];
      if (a !== FALSE) truths[node] = (truths[a >> 1] ^ -(a & 1)) & (truths[b >> 1] ^ -(b & 1));
    }
  }

  readonly of = (gate: Gate) => this.#truths[gate >> 1] ^ -(gate & 1);
  readonly and = (a: number, b: number) => a & b;
  readonly or = (a: number, b: number) => a | b;

  holds(gate: Gate, lane: number): boolean {
    return ((this.of(gate) >>> lane) & 1) === 1;
  }
}
