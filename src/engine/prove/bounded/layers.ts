// The unrolled comparison as a circuit over bits. It has a layer, or time frame, for each event, and a gate belongs
// to the latest event that it depends on.
import { Circuit, nodeOf, type Gate } from '../../compiler/circuit/circuit.ts';
import type { Copies } from '../../compiler/circuit/copies.ts';
import { lanesOf, simulate } from '../../compiler/circuit/simulation.ts';

/** What belongs to one event, and to the sequences that end with it. */
export interface Layer {
  /** The event's bits, most significant first. Its codes are in the order of its ranks. */
  readonly bits: readonly Gate[];
  /** Holds for exactly one code of each event. */
  readonly valid: Gate;
  /** The subject's signals in order, and last whether the sequence is not excluded. */
  readonly outputs: readonly Gate[];
}

export class Layered {
  readonly circuit: Circuit;
  readonly layers: Layer[] = [];
  /** For each variable, the index of its event. */
  readonly #events: number[] = [];
  readonly #times = [-1];

  constructor(checkBudget?: () => void) {
    this.circuit = new Circuit(checkBudget);
  }

  /** A new bit of the event whose layer comes next. */
  addBit(): Gate {
    this.#events.push(this.layers.length);
    return this.circuit.addBit();
  }

  /** Adds a layer of another circuit, with new bits for its own. `copy` and `operandsOf` are as for `Copies.fill`. */
  addCopy(
    { bits, valid, outputs }: Layer,
    copies: Copies,
    copy: (node: number) => Gate,
    operandsOf?: (node: number) => Gate[],
  ): Layer {
    for (const bit of bits) copies.set(nodeOf(bit), this.addBit());
    const [isValid, ...copied] = copies.fill([valid, ...outputs], copy, operandsOf);
    const layer = { bits: bits.map((bit) => copies.of(bit)), valid: isValid, outputs: copied };
    this.layers.push(layer);
    return layer;
  }

  /** The index of the latest event that a gate depends on. */
  timeOf(gate: Gate): number {
    const { left, right, literals } = this.circuit;
    const times = this.#times;
    for (let node = times.length; node <= nodeOf(gate); node++) {
      times.push(
        this.circuit.isAnd(node)
          ? Math.max(times[nodeOf(left[node])], times[nodeOf(right[node])])
          : this.#events[literals.get(node)?.variable ?? 0],
      );
    }
    return times[nodeOf(gate)];
  }
}

/** The outputs after each event of one sequence. */
export function evaluate({ circuit, layers }: Layered, events: readonly (readonly boolean[])[]): boolean[][] {
  const truths = new Int32Array(circuit.size);
  events.forEach((bits, time) =>
    bits.forEach((bit, index) => (truths[nodeOf(layers[time].bits[index])] = Number(bit))),
  );
  simulate(circuit, truths);
  return events.map((_, time) => layers[time].outputs.map((output) => (lanesOf(truths, output) & 1) === 1));
}
