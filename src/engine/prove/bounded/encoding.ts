// Unrolls a subject one event at a time, and spells each of its variables in binary.
import { isAtLeast, isCode } from '../../compiler/circuit/binary-codes.ts';
import { BinaryCopy } from '../../compiler/circuit/binary-copy.ts';
import { not, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import type { Unrolled } from '../../compiler/compile.ts';
import { assign, eventOf, namesOf, variablesOf, type Input } from '../../compiler/inputs.ts';
import { inOrder } from '../../results/signals.ts';
import { Layered, type Layer } from './layers.ts';

export class Encoding {
  readonly layered = new Layered();
  readonly #copy: BinaryCopy;

  constructor(readonly source: Unrolled) {
    this.#copy = new BinaryCopy(source.circuit, this.layered.circuit, () => this.layered.addBit());
  }

  /** Throws Declined. */
  *layers(): Generator<Layer> {
    const { source } = this;
    const { layers } = this.layered;
    while (layers.length < source.subject.suite.length) {
      const signals = source.extend();
      const input = source.inputs[layers.length];
      const bits = variablesOf(input).flatMap((variable) => this.#copy.bitsOf(variable));
      const outputs = this.#copy.copy([...inOrder(signals), not(signals.excluded)]);
      const layer = { bits, valid: this.#valid(input, TRUE), outputs };
      layers.push(layer);
      yield layer;
    }
  }

  /** The bits of the event with some rank. */
  encode(position: number, rank: bigint): boolean[] {
    const input = this.source.inputs[position];
    const values: number[] = [];
    assign(input, rank, values);
    return variablesOf(input).flatMap((variable) =>
      this.#copy
        .bitsOf(variable)
        .map((_, place, { length }) => ((values[variable] >> (length - 1 - place)) & 1) === 1),
    );
  }

  /** The event that some valid bits spell. */
  decode(position: number, bits: readonly boolean[]): unknown {
    const input = this.source.inputs[position];
    const values: number[] = [];
    let next = 0;
    for (const variable of variablesOf(input))
      values[variable] = this.#copy.bitsOf(variable).reduce((code) => code * 2 + Number(bits[next++]), 0);
    return eventOf(input, values);
  }

  /** The bits of all the events so far. */
  namedBits(): { gate: Gate; name: string }[] {
    return this.#copy.namedBits(
      this.source.inputs.flatMap((input, position) => namesOf(input, `event${position}`)),
    );
  }

  /** A variable is within its range, and is 0 under an option that is not taken. */
  #valid({ variable, parts }: Input, isTaken: Gate): Gate {
    const { circuit } = this.layered;
    if (variable === undefined) return circuit.all(parts.map((part) => this.#valid(part, isTaken)));
    const bits = this.#copy.bitsOf(variable);
    return circuit.all([
      not(isAtLeast(circuit, bits, this.source.circuit.radices[variable])),
      circuit.or(isTaken, isCode(circuit, bits, 0)),
      ...parts.map((part, option) => this.#valid(part, circuit.and(isTaken, isCode(circuit, bits, option)))),
    ]);
  }
}
