// A circuit needs a fixed number of latches, so each place in the state gets a type: a tagged union of the constants,
// the integers and the kinds of object that it can hold. The type is inferred by widening it until a step stays within it.
//
// A place that holds `null` or `{ event, slot }` is coded as one bit of tag, then the bits of `event`, then those of
// `slot`. The bits of an alternative that is not taken are 0, so equal states have equal bits.
// Objects are known by their place, as in a tree, so a state in which one object has two places is declined.
import type { Algebra } from '../../compiler/values/algebra.ts';
import { bitAt, fromGates, type Bits } from '../../compiler/values/bits.ts';
import { isAtLeast, isCode, widthFor } from '../../compiler/circuit/binary-codes.ts';
import { FALSE, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import { Declined } from '../../compiler/declined.ts';
import { layoutOf, type Layout } from './layouts.ts';
import { ABSENT, casesOf, type Atom, type Case, type Value } from '../../compiler/values/values.ts';
import { isInteger, partsOf, Word } from '../../compiler/values/word.ts';
import type { Bit } from './step-circuit.ts';

interface Context {
  readonly algebra: Algebra;
  /** Whether an atom is the same in every state: a primitive, or something that a module made. */
  readonly isConstant: (atom: Atom) => boolean;
}

/** Objects of one kind, and what each of their parts can hold. */
interface ObjectType {
  readonly layout: Layout;
  readonly parts: Map<string, StateType>;
}

interface Widening {
  /** Whether some state and event make a gate true. Cases that none does are left out of the type. */
  readonly isPossible: (gate: Gate) => boolean;
  /** The objects that already have a place. */
  readonly seen: Set<Atom>;
  /** The last place that had to be widened. */
  widened?: string;
}

const MAX_DEPTH = 24;

export class StateType {
  #constants: Atom[] = [];
  readonly #objects = new Map<string, ObjectType>();
  /** Once the place has held a word, all its integers are one: so many bits, and perhaps a sign. */
  #word: { width: number; isSigned: boolean } | undefined;

  constructor(
    private readonly context: Context,
    private readonly place = 'state',
    private readonly depth = 0,
  ) {
    if (depth > MAX_DEPTH) throw new Declined(`a state that nests without end, in ${place.slice(0, 60)}`);
  }

  /** Makes room for whatever a value can be. It gives a place that had to change, if one did. */
  widen(value: Value, isPossible: Widening['isPossible']): string | undefined {
    const widening: Widening = { isPossible, seen: new Set() };
    this.#widen(value, TRUE, widening);
    return widening.widened;
  }

  /** The bits of a value that fits: its tag, its integer, and then the parts of each kind. */
  encode(value: Value, when = TRUE): Bit[] {
    const { circuit } = this.context.algebra;
    const { integer, cases } = this.#split(value);
    const objects = cases.flatMap(([atom, gate]) =>
      this.context.isConstant(atom) ? [] : { layout: layoutOf(atom), gate },
    );
    const alternatives = [
      ...this.#constants.map((constant) => cases.find(([atom]) => Object.is(atom, constant))?.[1] ?? FALSE),
      ...(this.#word ? [integer?.when ?? FALSE] : []),
      ...[...this.#objects.keys()].map((name) =>
        circuit.any(objects.flatMap(({ layout, gate }) => (layout.kind === name ? gate : []))),
      ),
    ];
    const tag = Array.from({ length: this.#tagWidth }, (_, place) => ({
      gate: circuit.and(
        when,
        circuit.any(alternatives.filter((_, index) => (index >> (this.#tagWidth - 1 - place)) & 1)),
      ),
    }));
    const word = Array.from({ length: this.#wordWidth }, (_, place) => ({
      gate: integer ? circuit.all([when, integer.when, bitAt(integer.bits, place)]) : FALSE,
      place,
    }));
    const parts = [...this.#objects].flatMap(([name, objectType]) =>
      [...objectType.parts].flatMap(([key, type]) =>
        objects
          .filter(({ layout }) => layout.kind === name)
          .map(({ layout, gate }) =>
            type.encode(layout.parts.has(key) ? layout.parts.get(key) : ABSENT, circuit.and(when, gate)),
          )
          .reduce(
            (a, b) => a.map((bit, index) => ({ ...bit, gate: circuit.or(bit.gate, b[index].gate) })),
            type.encode(ABSENT, FALSE),
          ),
      ),
    );
    return [...tag, ...word, ...parts];
  }

  /** Takes its bits from the front of a list. A tag past the last alternative stands for that one. */
  decode(bits: Gate[]): Value {
    const { algebra } = this.context;
    const [tag, word] = [bits.splice(0, this.#tagWidth), bits.splice(0, this.#wordWidth)];
    const alternatives = new Array<Value>().concat(
      this.#constants,
      this.#word ? [algebra.word(fromGates(this.#word.isSigned ? word : [...word, FALSE]))] : [],
      [...this.#objects.values()].map(({ layout, parts }): Value =>
        layout.make(new Map([...parts].map(([key, type]) => [key, type.decode(bits)]))),
      ),
    );
    const last = alternatives.length - 1;
    const chosen = algebra.gather(
      alternatives.map((_, index) => [
        index,
        (index === last ? isAtLeast : isCode)(algebra.circuit, tag, index),
      ]),
    );
    return algebra.flatMap(chosen, (index) => alternatives[Number(index)]);
  }

  get #tagWidth(): number {
    return widthFor(this.#constants.length + this.#objects.size + Number(this.#word !== undefined));
  }

  get #wordWidth(): number {
    return this.#word ? this.#word.width + Number(this.#word.isSigned) : 0;
  }

  /** A value's integers, if this place codes them as a word, and its other cases. */
  #split(value: Value): { integer?: { bits: Bits; when: Gate }; cases: readonly Case[] } {
    if (!this.#word) return { cases: casesOf(value) };
    const { bits, when, others } = partsOf(this.context.algebra.circuit, value);
    return { integer: bits && { bits, when }, cases: others };
  }

  #widen(value: Value, when: Gate, widening: Widening): void {
    const { algebra, isConstant } = this.context;
    const isPossible = (gate: Gate) => widening.isPossible(algebra.circuit.and(when, gate));
    if (value instanceof Word && !this.#word) this.#beginWord(widening);
    const { integer, cases } = this.#split(value);
    if (
      integer &&
      this.#widenWord(integer.bits, (gate) => isPossible(algebra.circuit.and(integer.when, gate)))
    )
      widening.widened = this.place;
    for (const [atom, gate] of cases) {
      if (!isConstant(atom)) this.#widenObject(atom, algebra.circuit.and(when, gate), widening);
      else if (!this.#constants.some((constant) => Object.is(constant, atom)) && isPossible(gate)) {
        this.#constants.push(atom);
        widening.widened = this.place;
      }
    }
  }

  /** Moves the integers among the constants into a word. */
  #beginWord(widening: Widening): void {
    this.#word = { width: 1, isSigned: false };
    widening.widened = this.place;
    const integers = this.#constants.filter(isInteger);
    this.#constants = this.#constants.filter((atom) => !isInteger(atom));
    for (const integer of integers) this.#widen(integer, TRUE, { ...widening, isPossible: () => true });
  }

  /** Says whether the word had to grow. A high bit that always equals the sign is left out. */
  #widenWord(bits: Bits, isPossible: (gate: Gate) => boolean): boolean {
    const { circuit } = this.context.algebra;
    const { width, isSigned } = this.#word ?? { width: 0, isSigned: false };
    const sign = bitAt(bits, Infinity);
    let needed = bits.gates.length - 1;
    while (needed > width && !isPossible(circuit.xor(bitAt(bits, needed - 1), sign))) needed--;
    this.#word = {
      width: Math.max(width, needed),
      isSigned: isSigned || (sign !== FALSE && isPossible(sign)),
    };
    return this.#word.width > width || this.#word.isSigned !== isSigned;
  }

  #widenObject(object: Atom, when: Gate, widening: Widening): void {
    if (widening.seen.has(object))
      throw new Declined(`an object that has two places in the state, such as ${this.place}`);
    widening.seen.add(object);
    const layout = layoutOf(object);
    let objectType = this.#objects.get(layout.kind);
    if (!objectType && !widening.isPossible(when)) return;
    const isNew = !objectType;
    if (!objectType) {
      this.#objects.set(layout.kind, (objectType = { layout, parts: new Map() }));
      widening.widened = this.place;
    }
    for (const key of new Set([...objectType.parts.keys(), ...layout.parts.keys()])) {
      let type = objectType.parts.get(key);
      if (!type) {
        objectType.parts.set(
          key,
          (type = new StateType(this.context, `${this.place}.${key}`, this.depth + 1)),
        );
        // The objects before this one lacked it.
        if (!isNew) type.#constants.push(ABSENT);
        widening.widened = this.place;
      }
      type.#widen(layout.parts.has(key) ? layout.parts.get(key) : ABSENT, when, widening);
    }
  }
}
