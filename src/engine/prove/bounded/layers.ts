// The comparison as a circuit over bits, in which each gate belongs to the latest event that it depends on.
import { Circuit, FALSE, isNegated, nodeOf, not, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';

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
    return this.circuit.is(this.circuit.addVariable(2), 1);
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

/** The gates of one circuit, as they become gates of another, or anything else that is numbered. */
export class Copies {
  readonly #gates: (Gate | undefined)[] = [FALSE];

  constructor(
    private readonly from: Circuit,
    private readonly negate = not,
  ) {}

  of(gate: Gate): Gate {
    const copy = this.#gates[nodeOf(gate)] ?? FALSE;
    return isNegated(gate) ? this.negate(copy) : copy;
  }

  set(node: number, gate: Gate): void {
    while (this.#gates.length <= node) this.#gates.push(undefined);
    this.#gates[node] = gate;
  }

  /** Copies what some gates need that has no copy yet, operands first. `operandsOf` may say that a node needs others than its own. */
  fill(
    gates: readonly Gate[],
    copy: (node: number) => Gate,
    operandsOf = (node: number) => [this.from.left[node], this.from.right[node]],
  ): Gate[] {
    const needed = new Set<number>();
    const need = (gate: Gate) => this.#gates.at(nodeOf(gate)) === undefined && needed.add(nodeOf(gate));
    gates.forEach(need);
    for (const node of needed) operandsOf(node).forEach(need);
    for (const node of Int32Array.from(needed).sort()) this.set(node, copy(node));
    return gates.map((gate) => this.of(gate));
  }

  /** Adds a layer to another circuit, with new bits for its own. */
  addLayer(
    to: Layered,
    { bits, valid, outputs }: Layer,
    copy: (node: number) => Gate,
    operandsOf?: (node: number) => Gate[],
  ): Layer {
    for (const bit of bits) this.set(nodeOf(bit), to.addBit());
    const [isValid, ...copied] = this.fill([valid, ...outputs], copy, operandsOf);
    const layer = { bits: bits.map((bit) => this.of(bit)), valid: isValid, outputs: copied };
    to.layers.push(layer);
    return layer;
  }
}

/** The gate for "the number that these bits spell is one of those that pass a test". */
export function among(
  circuit: Circuit,
  bits: readonly Gate[],
  test: (code: number) => boolean,
  prefix = 0,
): Gate {
  if (bits.length === 0) return test(prefix) ? TRUE : FALSE;
  const rest = bits.slice(1);
  return circuit.ite(
    bits[0],
    among(circuit, rest, test, prefix * 2 + 1),
    among(circuit, rest, test, prefix * 2),
  );
}

/** The outputs after each event of one sequence. */
export function evaluate({ circuit, layers }: Layered, events: readonly (readonly boolean[])[]): boolean[][] {
  const values = new Uint8Array(circuit.size);
  const valueOf = (gate: Gate) => values[nodeOf(gate)] ^ (gate & 1);
  events.forEach((bits, time) =>
    bits.forEach((bit, index) => (values[nodeOf(layers[time].bits[index])] = Number(bit))),
  );
  for (let node = 1; node < circuit.size; node++)
    if (circuit.isAnd(node)) values[node] = valueOf(circuit.left[node]) & valueOf(circuit.right[node]);
  return events.map((_, time) => layers[time].outputs.map((output) => valueOf(output) === 1));
}
