import { CAPS, Declined } from '../declined.ts';

/** An edge of the circuit: twice a node's number, plus one if it is negated. */
export type Gate = number;

export const FALSE: Gate = 0;
export const TRUE: Gate = 1;
export const not = (gate: Gate): Gate => gate ^ 1;
export const nodeOf = (gate: Gate) => gate >> 1;
export const isNegated = (gate: Gate) => (gate & 1) === 1;

/** An input: true when a variable has one of the values whose bits are set. */
export interface Literal {
  readonly variable: number;
  readonly values: bigint;
}

/** Truth values, held as numbers: the gates of another circuit, or a bit for each of many sequences. */
export interface Logic {
  readonly of: (gate: Gate) => number;
  readonly and: (a: number, b: number) => number;
  readonly or: (a: number, b: number) => number;
}

/**
 * AND gates with negated edges over variables of small finite ranges. A node is numbered after its
 * operands. Equal gates are built once within a side, and never shared between sides: a model and
 * an oracle on different sides are each really evaluated, however alike they are.
 */
export class Circuit {
  /** How many values each variable has. */
  readonly radices: number[] = [];
  readonly left: Gate[] = [FALSE];
  readonly right: Gate[] = [FALSE];
  readonly sides: number[] = [0];
  readonly literals = new Map<number, Literal>();
  maxGates: number = CAPS.gates;
  /** The side to which new gates belong. */
  side = 0;

  readonly #literalNodes: Map<bigint, number>[] = [];
  /** An open-addressed hash table of AND nodes; 0 marks a free slot. */
  #table = new Int32Array(1 << 12);

  constructor(readonly checkBudget?: () => void) {}

  get size(): number {
    return this.left.length;
  }

  isAnd(node: number): boolean {
    return this.left[node] !== FALSE;
  }

  addVariable(radix: number): number {
    this.#literalNodes.push(new Map());
    return this.radices.push(radix) - 1;
  }

  /** A new variable of two values, as the gate that holds when it is 1. */
  addBit(): Gate {
    return this.is(this.addVariable(2), 1);
  }

  is(variable: number, value: number): Gate {
    return this.literal(variable, 1n << BigInt(value));
  }

  literal(variable: number, values: bigint): Gate {
    // A set and its complement share a node: the one that leaves out value 0.
    if (values & 1n) return not(this.literal(variable, values ^ this.#allValues(variable)));
    if (values === 0n) return FALSE;
    let node = this.#literalNodes[variable].get(values);
    if (node === undefined) {
      node = this.#addNode(FALSE, FALSE);
      this.#literalNodes[variable].set(values, node);
      this.literals.set(node, { variable, values });
    }
    return node * 2;
  }

  and(a: Gate, b: Gate): Gate {
    if (a > b) return this.and(b, a);
    if (a === FALSE || a === not(b)) return FALSE;
    if (a === TRUE || a === b) return b;
    return this.#joinLiterals(a, b) ?? this.#absorb(a, b) ?? this.#absorb(b, a) ?? this.#intern(a, b);
  }

  or(a: Gate, b: Gate): Gate {
    return not(this.and(not(a), not(b)));
  }

  /** Negations are taken outside, so that an XOR and its complement share their gates. */
  xor(a: Gate, b: Gate): Gate {
    const [x, y] = [a & ~1, b & ~1];
    return this.or(this.and(x, not(y)), this.and(not(x), y)) ^ ((a ^ b) & 1);
  }

  all(gates: readonly Gate[]): Gate {
    return gates.reduce((a, b) => this.and(a, b), TRUE);
  }

  any(gates: readonly Gate[]): Gate {
    return gates.reduce((a, b) => this.or(a, b), FALSE);
  }

  ite(test: Gate, then: Gate, otherwise: Gate): Gate {
    if (then === otherwise) return then;
    if (then === not(otherwise)) return this.xor(test, otherwise);
    if (then === TRUE || then === test) return this.or(test, otherwise);
    if (otherwise === TRUE || otherwise === not(test)) return this.or(not(test), then);
    return this.or(this.and(test, then), this.and(not(test), otherwise));
  }

  /** The nodes on which some gates depend, operands first. */
  cone(gates: Iterable<Gate>): number[] {
    const needed = new Uint8Array(this.size);
    for (const gate of gates) needed[nodeOf(gate)] = 1;
    const nodes: number[] = [];
    for (let node = this.size - 1; node > 0; node--) {
      if (!needed[node]) continue;
      nodes.push(node);
      needed[nodeOf(this.left[node])] = needed[nodeOf(this.right[node])] = 1;
    }
    return nodes.reverse();
  }

  #allValues(variable: number): bigint {
    return (1n << BigInt(this.radices[variable])) - 1n;
  }

  /** Two tests of one variable are one test. */
  #joinLiterals(a: Gate, b: Gate): Gate | undefined {
    if (this.isAnd(nodeOf(a)) || this.isAnd(nodeOf(b))) return undefined;
    const first = this.literals.get(nodeOf(a));
    const second = this.literals.get(nodeOf(b));
    if (!first || first.variable !== second?.variable) return undefined;
    const signed = (gate: Gate, values: bigint) => (isNegated(gate) ? ~values : values);
    const both = signed(a, first.values) & signed(b, second.values);
    return this.literal(first.variable, both & this.#allValues(first.variable));
  }

  /** The rules of Brummayer and Biere, "Local Two-Level And-Inverter Graph Minimization without Blowup". */
  #absorb(outer: Gate, other: Gate): Gate | undefined {
    const x = this.left[nodeOf(outer)];
    const y = this.right[nodeOf(outer)];
    if (x === FALSE) return undefined;
    const contradicts = x === not(other) || y === not(other);
    if (!isNegated(outer)) return contradicts ? FALSE : x === other || y === other ? outer : undefined;
    if (contradicts) return other;
    if (x === other) return this.and(other, not(y));
    return y === other ? this.and(other, not(x)) : undefined;
  }

  #slotOf(a: Gate, b: Gate, side: number): number {
    const mask = this.#table.length - 1;
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) + b + side, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const node = this.#table[slot];
      if (node === 0 || (this.left[node] === a && this.right[node] === b && this.sides[node] === side))
        return slot;
    }
  }

  #intern(a: Gate, b: Gate): Gate {
    const slot = this.#slotOf(a, b, this.side);
    if (this.#table[slot] !== 0) return this.#table[slot] * 2;
    const node = (this.#table[slot] = this.#addNode(a, b));
    if (this.size * 2 > this.#table.length) this.#grow();
    return node * 2;
  }

  #grow(): void {
    this.#table = new Int32Array(this.#table.length * 4);
    for (let node = 1; node < this.size; node++) {
      if (this.isAnd(node))
        this.#table[this.#slotOf(this.left[node], this.right[node], this.sides[node])] = node;
    }
  }

  #addNode(a: Gate, b: Gate): number {
    if (this.size >= this.maxGates) throw new Declined(`more than ${this.maxGates} gates`);
    if (this.size % 4096 === 0) this.checkBudget?.();
    this.right.push(b);
    this.sides.push(this.side);
    return this.left.push(a) - 1;
  }
}
