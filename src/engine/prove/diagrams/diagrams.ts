// Reduced ordered decision diagrams whose leaves are whole numbers. With only 0 and 1 they are ordinary BDDs.

/** Equal functions are the same node. */
export type Node = number;
export const ZERO: Node = 0;
export const ONE: Node = 1;

/** Variables are known by their level, and lower levels are tested first. */
export const LEAF = 2 ** 31 - 1;

const ADD = -1;
const CONSTRAIN = -2;
const STEPS_PER_CHECK = 2 ** 16;
const BYTES_PER_NODE = 3 * 4 + 2 * 4 + 4 * 4;
/** A prime below 2^30, so that the sum of two residues is still a small integer. */
const MODULUS = 1_073_741_789;

function hashOf(a: number, b: number, c: number): number {
  const hash = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) + b, 0x85ebca6b) + c, 0xc2b2ae35);
  return hash ^ (hash >>> 15);
}

export class Diagrams {
  size = 0;
  /** If it is set, each addition of leaves is logged here as three indices: of the two terms and of their sum. */
  additions: number[] | undefined;
  /** Three numbers a node: its level, low and high. A leaf has its value's index and residue. */
  #nodes = new Int32Array(0);
  /** Open addressing; 0 marks a free slot, as the leaf for zero is never looked up. */
  #unique = new Int32Array(0);
  /** Four numbers an entry: three operands and the result. A newer entry replaces an older. */
  #results = new Int32Array(0);
  readonly #values: bigint[] = [];
  #steps = 0;

  /** `check` is called now and then, and stops the work by throwing. */
  constructor(
    private readonly check: (wantedBytes?: number) => void,
    capacity = 1024,
  ) {
    this.#reserve(2 ** Math.ceil(Math.log2(Math.max(capacity, 16))));
    this.#append(LEAF, this.#values.push(0n) - 1, 0, 0);
    this.constant(1n);
  }

  level(node: Node): number {
    return this.#nodes[node * 3];
  }

  low(node: Node): Node {
    return this.#nodes[node * 3 + 1];
  }

  high(node: Node): Node {
    return this.#nodes[node * 3 + 2];
  }

  get leaves(): number {
    return this.#values.length;
  }

  indexOf(leaf: Node): number {
    return this.low(leaf);
  }

  value(leaf: Node): bigint {
    return this.#values[this.indexOf(leaf)];
  }

  constant(value: bigint, residue = Number(value % BigInt(MODULUS))): Node {
    if (value === 0n) return ZERO;
    const mask = this.#unique.length - 1;
    for (let slot = hashOf(LEAF, 0, residue) & mask; ; slot = (slot + 1) & mask) {
      const node = this.#unique[slot];
      if (node === 0) return this.#append(LEAF, this.#values.push(value) - 1, residue, slot);
      if (this.level(node) === LEAF && this.high(node) === residue && this.value(node) === value) return node;
    }
  }

  node(level: number, low: Node, high: Node): Node {
    if (low === high) return low;
    const nodes = this.#nodes;
    const unique = this.#unique;
    const mask = unique.length - 1;
    for (let slot = hashOf(level, low, high) & mask; ; slot = (slot + 1) & mask) {
      const node = unique[slot];
      if (node === 0) return this.#append(level, low, high, slot);
      if (nodes[node * 3 + 1] === low && nodes[node * 3 + 2] === high && nodes[node * 3] === level)
        return node;
    }
  }

  variable(level: number): Node {
    return this.node(level, ZERO, ONE);
  }

  /** A node when the variable at some level, no lower than its own, is false; and when it is true. */
  lowCofactor(node: Node, level: number): Node {
    return this.level(node) === level ? this.low(node) : node;
  }

  highCofactor(node: Node, level: number): Node {
    return this.level(node) === level ? this.high(node) : node;
  }

  /** `test` must have no leaves but 0 and 1. */
  ite(test: Node, then: Node, otherwise: Node): Node {
    if (test === ONE || then === otherwise) return then;
    if (test === ZERO) return otherwise;
    if (then === ONE && otherwise === ZERO) return test;
    const known = this.recall(test, then, otherwise);
    if (known >= 0) return known;
    const level = Math.min(this.level(test), this.level(then), this.level(otherwise));
    const low = this.ite(
      this.lowCofactor(test, level),
      this.lowCofactor(then, level),
      this.lowCofactor(otherwise, level),
    );
    const high = this.ite(
      this.highCofactor(test, level),
      this.highCofactor(then, level),
      this.highCofactor(otherwise, level),
    );
    return this.remember(test, then, otherwise, this.node(level, low, high));
  }

  not(node: Node): Node {
    return this.ite(node, ZERO, ONE);
  }

  and(a: Node, b: Node): Node {
    return a === b ? a : a < b ? this.ite(a, b, ZERO) : this.ite(b, a, ZERO);
  }

  or(a: Node, b: Node): Node {
    return a === b ? a : a < b ? this.ite(a, ONE, b) : this.ite(b, ONE, a);
  }

  add(a: Node, b: Node): Node {
    if (a > b) return this.add(b, a);
    if (a === ZERO) return b;
    const known = this.recall(a, b, ADD);
    if (known >= 0) return known;
    const level = Math.min(this.level(a), this.level(b));
    const sum =
      level === LEAF
        ? this.constant(this.value(a) + this.value(b), (this.high(a) + this.high(b)) % MODULUS)
        : this.node(
            level,
            this.add(this.lowCofactor(a, level), this.lowCofactor(b, level)),
            this.add(this.highCofactor(a, level), this.highCofactor(b, level)),
          );
    if (level === LEAF) this.additions?.push(this.indexOf(a), this.indexOf(b), this.indexOf(sum));
    return this.remember(a, b, ADD, sum);
  }

  /**
   * A function that agrees with `node` wherever `care` holds (Coudert and Madre's generalised cofactor).
   * It commutes with every Boolean operation, and two functions that agree there get the same node.
   */
  constrain(node: Node, care: Node): Node {
    if (care === ONE || node === ZERO || node === ONE) return node;
    const known = this.recall(node, care, CONSTRAIN);
    if (known >= 0) return known;
    const level = Math.min(this.level(node), this.level(care));
    const [low, high] = [this.lowCofactor(care, level), this.highCofactor(care, level)];
    const ifFalse = low === ZERO ? undefined : this.constrain(this.lowCofactor(node, level), low);
    const ifTrue = high === ZERO ? undefined : this.constrain(this.highCofactor(node, level), high);
    return this.remember(
      node,
      care,
      CONSTRAIN,
      this.node(level, ifFalse ?? ifTrue ?? ZERO, ifTrue ?? ifFalse ?? ZERO),
    );
  }

  /** A node of some diagrams, perhaps these, with its variables moved to other levels, and perhaps with other values. */
  import(
    from: Diagrams,
    root: Node,
    levelFor: (level: number) => number,
    valueFor = (leaf: Node) => from.value(leaf),
  ): Node {
    const copies = new Map<Node, Node>();
    const copy = (node: Node): Node => {
      let result = copies.get(node);
      if (result !== undefined) return result;
      if (from.level(node) === LEAF) result = this.constant(valueFor(node));
      else {
        const [level, low, high] = [levelFor(from.level(node)), copy(from.low(node)), copy(from.high(node))];
        const isInOrder = level < this.level(low) && level < this.level(high);
        result = isInOrder ? this.node(level, low, high) : this.ite(this.variable(level), high, low);
      }
      copies.set(node, result);
      return result;
    };
    return copy(root);
  }

  /** The result of an operation on two nodes, or -1. An operation other than `ite` is a negative number. */
  recall(a: Node, b: Node, operation: number): Node {
    const results = this.#results;
    const at = (hashOf(a, b, operation) << 2) & (results.length - 1);
    return results[at] === a && results[at + 1] === b && results[at + 2] === operation ? results[at + 3] : -1;
  }

  remember(a: Node, b: Node, operation: number, result: Node): Node {
    const results = this.#results;
    const at = (hashOf(a, b, operation) << 2) & (results.length - 1);
    results[at] = a;
    results[at + 1] = b;
    results[at + 2] = operation;
    results[at + 3] = result;
    if (++this.#steps % STEPS_PER_CHECK === 0) this.#review();
    return result;
  }

  /** Much work on few nodes means that results are being forgotten too soon. */
  #review(): void {
    this.check();
    if (this.#steps > this.#results.length && this.#results.length < 2 ** 24)
      this.#results = new Int32Array(this.#results.length * 2);
  }

  #append(level: number, low: number, high: number, slot: number): Node {
    const fills = (this.size + 1) * 3 === this.#nodes.length;
    // Asked first, so that being stopped leaves the diagrams whole.
    if (fills) this.check(this.size * 2 * BYTES_PER_NODE);
    const node = this.size++;
    this.#nodes[node * 3] = level;
    this.#nodes[node * 3 + 1] = low;
    this.#nodes[node * 3 + 2] = high;
    this.#unique[slot] = node;
    if (fills) this.#reserve(this.size * 2);
    return node;
  }

  #reserve(capacity: number): void {
    const nodes = new Int32Array(capacity * 3);
    nodes.set(this.#nodes);
    const unique = new Int32Array(capacity * 2);
    for (let node = 1; node < this.size; node++) {
      const level = nodes[node * 3];
      let slot =
        hashOf(level, level === LEAF ? 0 : nodes[node * 3 + 1], nodes[node * 3 + 2]) & (unique.length - 1);
      while (unique[slot] !== 0) slot = (slot + 1) & (unique.length - 1);
      unique[slot] = node;
    }
    [this.#nodes, this.#unique] = [nodes, unique];
    if (this.#results.length < capacity * 4) this.#results = new Int32Array(capacity * 4);
  }
}
