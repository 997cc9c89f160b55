// Parts of a circuit copied onto variables of one bit, where the solver can work and leave the original as it is.
import type { Logic } from '../evaluator/branches.ts';
import { Circuit, FALSE, nodeOf, TRUE, type Gate, type Literal } from './circuit.ts';
import { spell, type Setting } from './simulation.ts';

export class BinaryCopy implements Logic {
  readonly circuit: Circuit;
  /** For each variable of the source, most significant first. */
  readonly #bits: number[][];
  readonly #copies: Int32Array;

  constructor(private readonly source: Circuit) {
    this.circuit = new Circuit(source.checkBudget);
    this.#bits = source.radices.map((radix) =>
      Array.from({ length: Math.ceil(Math.log2(radix)) }, () => this.circuit.addVariable(2)),
    );
    this.#copies = new Int32Array(source.size).fill(-1, 1);
  }

  readonly and = (a: Gate, b: Gate) => this.circuit.and(a, b);
  readonly or = (a: Gate, b: Gate) => this.circuit.or(a, b);

  readonly of = (gate: Gate): Gate => {
    const { left, right, literals } = this.source;
    const copies = this.#copies;
    const copied = (edge: Gate) => copies[nodeOf(edge)] ^ (edge & 1);
    for (const pending = [nodeOf(gate)]; pending.length > 0;) {
      const node = pending[pending.length - 1];
      if (copies[node] >= 0) pending.pop();
      else if (left[node] === FALSE) copies[node] = this.#test(literals.get(node) as Literal);
      else if (copied(left[node]) < 0) pending.push(nodeOf(left[node]));
      else if (copied(right[node]) < 0) pending.push(nodeOf(right[node]));
      else copies[node] = this.and(copied(left[node]), copied(right[node]));
    }
    return copied(gate);
  };

  /** Of one of the source's variables, most significant first. */
  bitsOf(variable: number): Gate[] {
    return this.#bits[variable].map((bit) => this.circuit.is(bit, 1));
  }

  /** The source's variables, from the copy's. A code past the last value stands for that value. */
  decode(setting: Setting): Setting {
    return this.#bits.map((bits, variable) =>
      Math.min(
        bits.reduce((code, bit) => code * 2 + setting[bit], 0),
        this.source.radices[variable] - 1,
      ),
    );
  }

  #test(literal: Literal): Gate {
    const bits = this.#bits[literal.variable];
    const known = new Map<string, Gate>();
    const among = (table: string, place: number): Gate => {
      if (!table.includes('1')) return FALSE;
      if (!table.includes('0')) return TRUE;
      const half = table.length / 2;
      const gate =
        known.get(table) ??
        this.circuit.ite(
          this.circuit.is(bits[place], 1),
          among(table.slice(0, half), place + 1),
          among(table.slice(half), place + 1),
        );
      known.set(table, gate);
      return gate;
    };
    const text = spell(literal, this.source);
    return among(text.padStart(2 ** bits.length, text[0]), 0);
  }
}
