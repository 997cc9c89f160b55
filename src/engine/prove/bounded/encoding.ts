// Compiles a subject one event at a time, and spells each of the compiler's variables in binary.
import { not, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import { Compilation } from '../../compiler/compile.ts';
import { assign, namesOf, variablesOf, type Input } from '../../compiler/inputs.ts';
import { assemble } from '../../domain/domain.ts';
import type { Subject } from '../../subject/contract.ts';
import { inOrder } from '../../results/signals.ts';
import { among, Copies, Layered, type Layer } from './layers.ts';

export class Encoding {
  readonly layered = new Layered();
  readonly compilation: Compilation;
  readonly #copies: Copies;
  /** For each of the compiler's variables, most significant first. */
  readonly #bits: Gate[][] = [];

  /** Throws Declined. */
  constructor(
    readonly subject: Subject,
    checkBudget?: () => void,
  ) {
    this.compilation = new Compilation(subject, checkBudget);
    this.#copies = new Copies(this.compilation.circuit);
  }

  *layers(): Generator<Layer> {
    const { circuit: source, inputs } = this.compilation;
    const { circuit, layers } = this.layered;
    while (layers.length < this.subject.suite.length) {
      const signals = this.compilation.extend();
      const input = inputs[layers.length];
      const bits = variablesOf(input).flatMap(
        (variable) =>
          (this.#bits[variable] = Array.from({ length: Math.ceil(Math.log2(source.radices[variable])) }, () =>
            this.layered.addBit(),
          )),
      );
      const outputs = this.#copies.fill([...inOrder(signals), not(signals.excluded)], (node) => {
        const literal = source.literals.get(node);
        if (!literal)
          return circuit.and(this.#copies.of(source.left[node]), this.#copies.of(source.right[node]));
        source.checkBudget?.();
        // A code past the last value stands for that value, so every setting of the bits is some sequence.
        const last = source.radices[literal.variable] - 1;
        return among(
          circuit,
          this.#bits[literal.variable],
          (code) => ((literal.values >> BigInt(Math.min(code, last))) & 1n) === 1n,
        );
      });
      const layer = { bits, valid: this.#valid(input, TRUE), outputs };
      layers.push(layer);
      yield layer;
    }
  }

  /** The bits of the event with some rank. */
  encode(position: number, rank: bigint): boolean[] {
    const input = this.compilation.inputs[position];
    const values: number[] = [];
    assign(input, rank, values);
    return variablesOf(input).flatMap((variable) =>
      this.#bits[variable].map(
        (_, place, { length }) => ((values[variable] >> (length - 1 - place)) & 1) === 1,
      ),
    );
  }

  /** The event that some valid bits spell. */
  decode(position: number, bits: readonly boolean[]): unknown {
    let next = 0;
    const read = ({ domain, variable, parts }: Input): unknown => {
      const code =
        variable === undefined
          ? 0
          : this.#bits[variable].reduce((number) => number * 2 + Number(bits[next++]), 0);
      const values = parts.map(read);
      return domain.kind === 'choice'
        ? domain.values[code]
        : domain.kind === 'union'
          ? values[code]
          : assemble(domain, values);
    };
    return read(this.compilation.inputs[position]);
  }

  /** A name for each bit of an event, such as `observed[1].bit0`. */
  namesOf(position: number): string[] {
    return namesOf(this.compilation.inputs[position], `event${position}`).flatMap(([variable, path]) =>
      this.#bits[variable].map((_, place, { length }) => `${path}.bit${length - 1 - place}`),
    );
  }

  /** A variable is within its range, and is 0 under an option that is not taken. */
  #valid({ domain, variable, parts }: Input, isTaken: Gate): Gate {
    const { circuit } = this.layered;
    if (variable === undefined) return circuit.all(parts.map((part) => this.#valid(part, isTaken)));
    const is = (test: (code: number) => boolean) => among(circuit, this.#bits[variable], test);
    const size = domain.kind === 'choice' ? domain.values.length : parts.length;
    const own = circuit.and(
      is((code) => code < size),
      circuit.or(isTaken, not(is((code) => code > 0))),
    );
    return circuit.all([
      own,
      ...parts.map((part, option) =>
        this.#valid(
          part,
          circuit.and(
            isTaken,
            is((code) => code === option),
          ),
        ),
      ),
    ]);
  }
}
