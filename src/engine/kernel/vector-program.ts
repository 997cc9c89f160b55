// The rows of an unrolled circuit as straight-line operations on vectors of bits.
import { FALSE, isNegated, nodeOf, not, TRUE, type Circuit, type Gate } from '../compiler/circuit/circuit.ts';
import type { Unrolled } from './unroll.ts';

/** The result of the operation with this index. */
export type Vector = number;

export interface Operation {
  /** A `select` gives its first operand where its third holds, and elsewhere its second. */
  readonly kind: 'input' | 'ones' | 'not' | 'and' | 'andNot' | 'or' | 'xor' | 'select' | 'table';
  readonly operands: readonly Vector[];
  /** For an input: its node in the circuit. */
  readonly node?: number;
  /** For a table: bit 4a + 2b + c is the result for the operands a, b and c. */
  readonly table?: number;
}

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

  /** How many gates use each node. */
  readonly #uses: Int32Array;

  constructor(
    private readonly circuit: Circuit,
    cone: readonly number[],
  ) {
    this.#uses = new Int32Array(circuit.size);
    for (const node of cone) {
      this.#uses[nodeOf(circuit.left[node])]++;
      this.#uses[nodeOf(circuit.right[node])]++;
    }
  }

  add(kind: Operation['kind'], ...operands: Vector[]): Vector {
    return this.operations.push({ kind, operands }) - 1;
  }

  vectorOf(gate: Gate): Vector {
    let vector = this.#positive.get(gate);
    if (vector === undefined) {
      if (gate === TRUE) vector = this.add('ones');
      else {
        this.#compute(nodeOf(gate));
        const signed = this.#signed(gate);
        vector = isNegated(signed) ? this.add('not', signed >> 1) : signed >> 1;
      }
      this.#positive.set(gate, vector);
    }
    return vector;
  }

  #signed(gate: Gate): number {
    return (this.#computed.get(nodeOf(gate)) ?? 0) ^ (gate & 1);
  }

  /** A node's operands, where ¬(test ∧ a) ∧ ¬(¬test ∧ b) is one operation and not three. */
  #shapeOf(node: number): { kind: 'and' | 'xor' | 'select'; gates: Gate[] } {
    const { left, right } = this.circuit;
    const [first, second] = [nodeOf(left[node]), nodeOf(right[node])];
    if (isNegated(left[node]) && isNegated(right[node]) && left[first] !== FALSE) {
      const [w, x, y, z] = [left[first], right[first], left[second], right[second]];
      if (w === not(y) && x === not(z)) return { kind: 'xor', gates: [w, x] };
      const test = w === not(y) || w === not(z) ? w : x === not(y) || x === not(z) ? x : undefined;
      // A half that is needed elsewhere would be computed twice.
      if (test !== undefined && this.#uses[first] === 1 && this.#uses[second] === 1)
        return { kind: 'select', gates: [test === w ? x : w, test === not(y) ? z : y, test] };
    }
    return { kind: 'and', gates: [left[node], right[node]] };
  }

  /** Depth first, so that values are made just before their use; without recursion, as circuits are deep. */
  #compute(root: number): void {
    const pending = [root];
    for (let node; (node = pending.at(-1)) !== undefined;) {
      if (this.#computed.has(node)) pending.pop();
      else if (!this.circuit.isAnd(node))
        this.#computed.set(node, 2 * (this.operations.push({ kind: 'input', operands: [], node }) - 1));
      else {
        const { kind, gates } = this.#shapeOf(node);
        const missing = gates.find((gate) => !this.#computed.has(nodeOf(gate)));
        if (missing !== undefined) pending.push(nodeOf(missing));
        else
          this.#computed.set(
            node,
            this.#join(
              kind,
              gates.map((gate) => this.#signed(gate)),
            ),
          );
      }
    }
  }

  #join(kind: 'and' | 'xor' | 'select', [x, y, test]: readonly number[]): number {
    if (kind === 'and') return this.#and(x, y);
    if (kind === 'xor') return 2 * this.add('xor', x >> 1, y >> 1) + ((x ^ y) & 1);
    if (isNegated(x) !== isNegated(y))
      return this.#and(not(this.#and(test, x)), not(this.#and(not(test), y)));
    const [a, b] = isNegated(test) ? [y, x] : [x, y];
    return 2 * this.add('select', a >> 1, b >> 1, test >> 1) + (not(x) & 1);
  }

  #and(x: number, y: number): number {
    const [a, b] = isNegated(x) ? [y >> 1, x >> 1] : [x >> 1, y >> 1];
    if (isNegated(x) && isNegated(y)) return 2 * this.add('or', a, b) + 1;
    return 2 * this.add(isNegated(x) || isNegated(y) ? 'andNot' : 'and', a, b);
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
    const op = (kind: 'and' | 'or' | 'xor', a: Vector, b: Vector) => this.builder.add(kind, a, b);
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
export function programFor(circuit: Circuit, { rows, cone }: Unrolled, counted: number): VectorProgram {
  const builder = new Builder(circuit, cone);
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
      vector[0] = vector.length > 0 ? builder.add('or', vector[0], b) : b;
    });
  }
  const counts = [...adders.map((adder) => adder.finish()), ...unions.map(({ vector }) => vector)];
  return { operations: builder.operations, counts };
}
