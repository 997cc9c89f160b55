import { FALSE, isNegated, nodeOf, not, type Circuit, type Gate } from './circuit.ts';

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

  has(gate: Gate): boolean {
    return this.#gates.at(nodeOf(gate)) !== undefined;
  }

  /** Copies what some gates need that has no copy yet, operands first. `operandsOf` may say that a node needs others than its own. */
  fill(
    gates: readonly Gate[],
    copy: (node: number) => Gate,
    operandsOf = (node: number) => [this.from.left[node], this.from.right[node]],
  ): Gate[] {
    const needed = new Set<number>();
    const need = (gate: Gate) => !this.has(gate) && needed.add(nodeOf(gate));
    gates.forEach(need);
    for (const node of needed) operandsOf(node).forEach(need);
    for (const node of Int32Array.from(needed).sort()) this.set(node, copy(node));
    return gates.map((gate) => this.of(gate));
  }
}
