// Parts of a circuit, copied onto variables of one bit. A code past a variable's last value stands for that value,
// so every setting of the bits is a setting of the source.
import { isAmong, widthFor } from './binary-codes.ts';
import { Circuit, nodeOf, type Gate, type Literal, type Logic } from './circuit.ts';
import { Copies } from './copies.ts';
import { spell, type Setting } from './simulation.ts';

export class BinaryCopy implements Logic {
  /** For each variable of the source, most significant first. */
  readonly #bits: Gate[][] = [];
  readonly #copies: Copies;

  /** The source may go on growing. */
  constructor(
    private readonly source: Circuit,
    readonly circuit = new Circuit(source.checkBudget),
    private readonly addBit = () => circuit.addBit(),
  ) {
    this.#copies = new Copies(source);
  }

  readonly and = (a: Gate, b: Gate) => this.circuit.and(a, b);
  readonly or = (a: Gate, b: Gate) => this.circuit.or(a, b);
  readonly of = (gate: Gate) => (this.#copies.has(gate) ? this.#copies.of(gate) : this.copy([gate])[0]);

  copy(gates: readonly Gate[]): Gate[] {
    const { source } = this;
    const copies = this.#copies;
    return copies.fill(gates, (node) => {
      const literal = source.isAnd(node) ? undefined : source.literals.get(node);
      if (!literal) return this.and(copies.of(source.left[node]), copies.of(source.right[node]));
      source.checkBudget?.();
      return isAmong(this.circuit, this.bitsOf(literal.variable), spell(literal, source));
    });
  }

  /** Of one of the source's variables, most significant first. Bits are made in the order of the variables. */
  bitsOf(variable: number): readonly Gate[] {
    const bits = this.#bits;
    while (bits.length <= variable)
      bits.push(Array.from({ length: widthFor(this.source.radices[bits.length]) }, this.addBit));
    return bits[variable];
  }

  /** The bits of some variables with their names, such as `event.observed[1].bit0`. */
  namedBits(names: readonly (readonly [variable: number, name: string])[]): { gate: Gate; name: string }[] {
    return names.flatMap(([variable, name]) =>
      this.bitsOf(variable).map((gate, place, { length }) => ({
        gate,
        name: `${name}.bit${length - 1 - place}`,
      })),
    );
  }

  /** The source's variables, from the copy's. Those that the setting leaves out are 0. */
  decode(setting: Setting): Setting {
    const valueOf = (bit: Gate) =>
      setting.at((this.circuit.literals.get(nodeOf(bit)) as Literal).variable) ?? 0;
    return this.source.radices.map((radix, variable) =>
      Math.min(
        this.bitsOf(variable).reduce((code, bit) => code * 2 + valueOf(bit), 0),
        radix - 1,
      ),
    );
  }
}
