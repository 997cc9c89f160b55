import { Declined } from '../compiler/declined.ts';
import type { Circuit } from '../compiler/circuit/circuit.ts';
import { assign, factorsOf, variablesOf, type Input } from '../compiler/inputs.ts';
import { sizeOf } from '../domain/rank.ts';

const MAX_RADIX = 2 ** 17;

/** One place in the mixed-radix number that is a sequence's rank. */
export class Digit {
  readonly radix: number;
  /** The variables' values, at each of the digit's. */
  readonly #assignments: Map<number, Uint16Array>;

  constructor(
    private readonly circuit: Circuit,
    factor: Input,
  ) {
    const radix = (this.radix = Number(sizeOf(factor.domain)));
    if (radix > MAX_RADIX) throw new Declined(`a union of more than ${MAX_RADIX} values`);
    this.#assignments = new Map(variablesOf(factor).map((variable) => [variable, new Uint16Array(radix)]));
    const values: number[] = [];
    for (let value = 0; value < radix; value++) {
      assign(factor, BigInt(value), values);
      for (const [variable, column] of this.#assignments) column[value] = values[variable];
    }
  }

  /**
   * Those of some nodes that this digit decides, with whether each holds at each of its values.
   * It must be asked afresh after unrolling, which joins inputs into new ones.
   */
  inputsAmong(nodes: readonly number[]): [node: number, truth: Uint8Array][] {
    const inputs: [number, Uint8Array][] = [];
    for (const node of nodes) {
      const literal = this.circuit.isAnd(node) ? undefined : this.circuit.literals.get(node);
      const column = literal && this.#assignments.get(literal.variable);
      if (!column) continue;
      // Shifting a wide mask once for each value would take quadratic time.
      const bits = literal.values.toString(2);
      const truth = new Uint8Array(this.radix);
      for (let value = 0; value < truth.length; value++)
        truth[value] = Number(bits[bits.length - 1 - column[value]] === '1');
      inputs.push([node, truth]);
    }
    return inputs;
  }
}

/** The digits of a sequence of some events, most significant first. */
export const digitsOf = (circuit: Circuit, events: readonly Input[]) =>
  events.flatMap(factorsOf).map((factor) => new Digit(circuit, factor));

export const product = (digits: readonly { radix: number }[]) =>
  digits.reduce((size, { radix }) => size * radix, 1);
