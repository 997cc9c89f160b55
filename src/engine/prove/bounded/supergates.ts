// Copies a circuit by its supergates: the multi-input ANDs that trees of gates with no other reader add up to.
// Each is rebuilt as a chain with its oldest operands first. A search of the history then begins with the same
// gates at every length, "none of 0..n" being "none of 0..n−1, and not n", and structural hashing builds them once.
import { FALSE, isNegated, nodeOf, TRUE, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';

const UNCOPIED = -1;

export class Supergates {
  readonly #copies: Gate[] = [FALSE];
  /** By node, during one call of `copy`: 1 if its only reader is an AND that takes it as it is, and more if it has others. */
  readonly #readers: number[] = [0];

  constructor(
    private readonly source: Circuit,
    private readonly and: (a: Gate, b: Gate) => Gate,
    private readonly copyInput: (node: number) => Gate,
  ) {}

  copy(roots: readonly Gate[]): Gate[] {
    const { left, right, size } = this.source;
    const copies = this.#copies;
    const readers = this.#readers;
    while (copies.length < size) {
      copies.push(UNCOPIED);
      readers.push(0);
    }
    const needed: number[] = [];
    const read = (gate: Gate, isInner: boolean) => {
      const node = nodeOf(gate);
      if (copies[node] !== UNCOPIED) return;
      if (readers[node] === 0) needed.push(node);
      readers[node] += isInner && !isNegated(gate) && left[node] !== FALSE ? 1 : 2;
    };
    for (const root of roots) read(root, false);
    for (const node of needed) {
      read(left[node], true);
      read(right[node], true);
    }
    for (const node of Int32Array.from(needed).sort())
      if (readers[node] > 1) copies[node] = left[node] === FALSE ? this.copyInput(node) : this.#chain(node);
    for (const node of needed) readers[node] = 0;
    return roots.map((root) => copies[nodeOf(root)] ^ (root & 1));
  }

  #chain(root: number): Gate {
    const { left, right } = this.source;
    const operands: Gate[] = [];
    const pending = [left[root], right[root]];
    for (let gate; (gate = pending.pop()) !== undefined;) {
      const node = nodeOf(gate);
      if (this.#copies[node] === UNCOPIED) pending.push(left[node], right[node]);
      else operands.push(this.#copies[node] ^ (gate & 1));
    }
    if (operands.length === 2) return this.and(operands[0], operands[1]);
    let chain = TRUE;
    for (const operand of Int32Array.from(operands).sort()) chain = this.and(chain, operand);
    return chain;
  }
}
