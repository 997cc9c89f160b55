// The rows of an unrolled circuit as straight-line operations on 128-bit vectors.
import { FALSE, isNegated, nodeOf, not, TRUE, type Circuit, type Gate } from '../compiler/circuit.ts';
import type { Row } from './unroll.ts';

/** The result of the operation with this index. */
export type Vector = number;

export type Operation =
  | { readonly kind: 'input'; readonly node: number }
  | { readonly kind: 'ones' }
  | { readonly kind: 'not'; readonly a: Vector }
  | { readonly kind: 'and' | 'andNot' | 'or' | 'xor'; readonly a: Vector; readonly b: Vector };

export interface VectorProgram {
  readonly operations: readonly Operation[];
  /** For each column of the rows: the binary digits of each lane's count, least significant first. */
  readonly counts: readonly (readonly Vector[])[];
}

class Builder {
  readonly operations: Operation[] = [];
  /** Twice a node's vector, plus one if the vector holds its negation, which saves every NOT but the last. */
  readonly #computed = new Map<number, number>();
  readonly #positive = new Map<Gate, Vector>();

  constructor(private readonly circuit: Circuit) {}

  add(operation: Operation): Vector {
    return this.operations.push(operation) - 1;
  }

  vectorOf(gate: Gate): Vector {
    let vector = this.#positive.get(gate);
    if (vector === undefined) {
      if (gate === TRUE) vector = this.add({ kind: 'ones' });
      else {
        this.#compute(nodeOf(gate));
        const signed = this.#signed(gate);
        vector = isNegated(signed) ? this.add({ kind: 'not', a: signed >> 1 }) : signed >> 1;
      }
      this.#positive.set(gate, vector);
    }
    return vector;
  }

  #signed(gate: Gate): number {
    return (this.#computed.get(nodeOf(gate)) ?? 0) ^ (gate & 1);
  }

  /** The operands of ¬(a ∧ b) ∧ ¬(¬a ∧ ¬b), which is one operation and not three. */
  #xorOperands(node: number): [Gate, Gate] | undefined {
    const { left, right } = this.circuit;
    if (!isNegated(left[node]) || !isNegated(right[node])) return undefined;
    const [both, neither] = [nodeOf(left[node]), nodeOf(right[node])];
    const matches =
      left[both] !== FALSE && left[both] === not(left[neither]) && right[both] === not(right[neither]);
    return matches ? [left[both], right[both]] : undefined;
  }

  /** Depth first, so that values are made just before their use; without recursion, as circuits are deep. */
  #compute(root: number): void {
    const { circuit } = this;
    const pending = [root];
    for (let node; (node = pending.at(-1)) !== undefined;) {
      if (this.#computed.has(node)) pending.pop();
      else if (!circuit.isAnd(node)) this.#computed.set(node, 2 * this.add({ kind: 'input', node }));
      else {
        const xor = this.#xorOperands(node);
        const [a, b] = xor ?? [circuit.left[node], circuit.right[node]];
        if (!this.#computed.has(nodeOf(a))) pending.push(nodeOf(a));
        else if (!this.#computed.has(nodeOf(b))) pending.push(nodeOf(b));
        else this.#computed.set(node, this.#join(this.#signed(a), this.#signed(b), xor !== undefined));
      }
    }
  }

  #join(x: number, y: number, isXor: boolean): number {
    const [a, b] = isNegated(x) ? [y >> 1, x >> 1] : [x >> 1, y >> 1];
    if (isXor) return 2 * this.add({ kind: 'xor', a, b }) + ((x ^ y) & 1);
    if (isNegated(x) && isNegated(y)) return 2 * this.add({ kind: 'or', a, b }) + 1;
    return 2 * this.add({ kind: isNegated(x) || isNegated(y) ? 'andNot' : 'and', a, b });
  }
}

/** Adds up one-bit vectors lane by lane with carry-save adders: five operations an addend. */
class Adder {
  readonly #waiting: Vector[][] = [];

  constructor(private readonly builder: Builder) {}

  add(vector: Vector, place = 0): void {
    const waiting = (this.#waiting[place] ??= []);
    if (waiting.push(vector) === 3) this.#compress(place);
  }

  finish(): Vector[] {
    for (let place = 0; place < this.#waiting.length; place++) {
      if (this.#waiting[place].length > 1) this.#compress(place);
    }
    return this.#waiting.map(([digit]) => digit);
  }

  #compress(place: number): void {
    const op = (kind: 'and' | 'or' | 'xor', a: Vector, b: Vector) => this.builder.add({ kind, a, b });
    const [a, b, ...rest] = this.#waiting[place];
    let sum = op('xor', a, b);
    let carry = op('and', a, b);
    for (const c of rest) [sum, carry] = [op('xor', sum, c), op('or', carry, op('and', sum, c))];
    this.#waiting[place] = [sum];
    this.add(carry, place + 1);
  }
}

/**
 * Every row is added to the first `counted` columns by itself, even where its gate is another's.
 * Of the remaining columns it is only asked whether any row holds.
 */
export function programFor(circuit: Circuit, rows: readonly Row[], counted: number): VectorProgram {
  const builder = new Builder(circuit);
  const adders = rows[0].slice(0, counted).map(() => new Adder(builder));
  const unions = rows[0].slice(counted).map(() => ({ seen: new Set([FALSE]), vector: [] as Vector[] }));
  for (const row of rows) {
    adders.forEach((adder, column) => {
      if (row[column] !== FALSE) adder.add(builder.vectorOf(row[column]));
    });
    unions.forEach(({ seen, vector }, index) => {
      const gate = row[counted + index];
      if (seen.has(gate)) return;
      seen.add(gate);
      const b = builder.vectorOf(gate);
      vector[0] = vector.length > 0 ? builder.add({ kind: 'or', a: vector[0], b }) : b;
    });
  }
  const counts = [...adders.map((adder) => adder.finish()), ...unions.map(({ vector }) => vector)];
  return { operations: builder.operations, counts };
}
