// Operations on values that depend on the events. Each applies JavaScript's own operator case by case.
import { Arithmetic, constant, type Bits } from './bits.ts';
import { FALSE, nodeOf, not, TRUE, type Circuit, type Gate } from '../circuit/circuit.ts';
import { CAPS, Declined } from '../declined.ts';
import { Cases, casesOf, type Atom, type Case, type Value } from './values.ts';
import { isInteger, partsOf, Word } from './word.ts';

/** A Map takes 0 and -0 for one key, though division tells them apart. */
const NEGATIVE_ZERO = Symbol('-0');
const keyOf = (atom: Atom): unknown => (Object.is(atom, -0) ? NEGATIVE_ZERO : atom);

function group(cases: Iterable<Case>): [Atom, Gate[]][] {
  const groups = new Map<unknown, [Atom, Gate[]]>();
  for (const [atom, when] of cases) {
    if (when === FALSE) continue;
    const known = groups.get(keyOf(atom));
    if (known) known[1].push(when);
    else groups.set(keyOf(atom), [atom, [when]]);
  }
  return [...groups.values()];
}

export class Algebra {
  /** For a gate that joins some cases of a value: the gates of the other cases, which it rules out. */
  readonly excludes = new Map<Gate, readonly Gate[]>();

  readonly arithmetic: Arithmetic;

  constructor(readonly circuit: Circuit) {
    this.arithmetic = new Arithmetic(circuit);
  }

  /** Bits as a value. Few enough of them are a list of cases again. */
  word(bits: Bits, when = TRUE, others: readonly Case[] = []): Value {
    if (others.length > CAPS.casesPerValue)
      throw new Declined(`a value with more than ${CAPS.casesPerValue} cases`);
    const word = new Word(this.circuit, bits, others.length > 0 ? when : TRUE, others);
    const open = new Set(bits.gates.map(nodeOf).filter((node) => node !== nodeOf(FALSE)));
    return when === FALSE || open.size <= 1 ? this.gather(word.list) : word;
  }

  boolean(gate: Gate): Value {
    return this.#either(true, gate, false);
  }

  /** One value from exclusive cases, some of which may share an atom. */
  gather(cases: Iterable<Case>): Value {
    const groups = group(cases);
    if (groups.length < 2) return groups.at(0)?.[0];
    if (groups.length > 2)
      return this.#shortened(new Cases(groups.map(([atom, gates]) => [atom, this.circuit.any(gates)])));
    // Of two outcomes only the simpler needs gates; the other is its negation.
    const [[atom, gates], [otherAtom, otherGates]] = groups.sort((a, b) => a[1].length - b[1].length);
    const gate = this.circuit.any(gates);
    this.excludes.set(gate, otherGates);
    return this.#either(atom, gate, otherAtom);
  }

  map(value: Value, operate: (atom: Atom) => Atom): Value {
    if (!(value instanceof Cases)) return operate(value);
    return this.gather(value.list.map(([atom, when]) => [operate(atom), when]));
  }

  /** Like map, for an operation whose result may itself depend on the events. */
  flatMap(value: Value, operate: (atom: Atom, when: Gate) => Value): Value {
    if (!(value instanceof Cases)) return operate(value, TRUE);
    if (value.list.length === 2) {
      const [[first, when], [second, otherwise]] = value.list;
      return this.ite(when, operate(first, when), operate(second, otherwise));
    }
    const cases: Case[] = [];
    const words: [Word, Gate][] = [];
    for (const [atom, when] of value.list) {
      const results = operate(atom, when);
      if (results instanceof Word) words.push([results, when]);
      else for (const [result, also] of casesOf(results)) cases.push([result, this.circuit.and(when, also)]);
      if (cases.length > CAPS.casesPerOperation) {
        throw new Declined(`an operation on more than ${CAPS.casesPerOperation} combinations`);
      }
    }
    const listed = cases.length > 0 ? this.gather(cases) : words.pop()?.[0];
    return words.reduce((rest, [word, when]) => this.ite(when, word, rest), listed);
  }

  /** Applies an operation to every combination of its operands' cases. */
  combine(operands: readonly Value[], operate: (atoms: Atom[]) => Atom): Value {
    if (!operands.some((operand) => operand instanceof Cases)) return operate(operands as Atom[]);
    const combinations = operands.reduce<number>((count, operand) => count * casesOf(operand).length, 1);
    if (combinations > CAPS.casesPerOperation) {
      throw new Declined(`an operation on more than ${CAPS.casesPerOperation} combinations`);
    }
    const from = (chosen: Atom[]): Value =>
      chosen.length === operands.length
        ? operate(chosen)
        : this.flatMap(operands[chosen.length], (atom) => from([...chosen, atom]));
    return from([]);
  }

  /** The gate that holds when a value passes a test. */
  where(value: Value, test: (atom: Atom) => boolean): Gate {
    if (!(value instanceof Cases)) return test(value) ? TRUE : FALSE;
    const result = this.map(value, test);
    return casesOf(result).find(([atom]) => atom === true)?.[1] ?? FALSE;
  }

  /** `where`, for a test that passes all integers or none, and so need not list those of a word. */
  whereKind(value: Value, test: (atom: Atom) => boolean): Gate {
    return this.where(value instanceof Word ? this.gather(value.kinds) : value, test);
  }

  /** `flatMap`, for an operation that leaves every integer as it is. */
  mapOthers(value: Value, operate: (atom: Atom, when: Gate) => Value): Value {
    if (!(value instanceof Word)) return this.flatMap(value, operate);
    return value.others.reduce<Value>(
      (rest, [atom, when]) => this.ite(when, operate(atom, when), rest),
      this.word(value.bits),
    );
  }

  truthy(value: Value): Gate {
    if (value instanceof Word) {
      const isZero = this.arithmetic.equal(value.bits, constant(0n));
      return this.circuit.ite(value.when, not(isZero), this.where(this.gather(value.others), Boolean));
    }
    if (
      value instanceof Cases &&
      value.list.length === 2 &&
      value.list[0][0] === true &&
      value.list[1][0] === false
    ) {
      return value.list[0][1];
    }
    return this.where(value, Boolean);
  }

  ite(test: Gate, then: Value, otherwise: Value): Value {
    if (test === TRUE || Object.is(then, otherwise)) return then;
    if (test === FALSE) return otherwise;
    if (then instanceof Word || otherwise instanceof Word) return this.#iteOfWords(test, then, otherwise);
    const gates = new Map<unknown, [Atom, Gate, Gate]>();
    for (const [atom, when] of casesOf(then)) gates.set(keyOf(atom), [atom, when, FALSE]);
    for (const [atom, when] of casesOf(otherwise)) {
      gates.set(keyOf(atom), [atom, gates.get(keyOf(atom))?.[1] ?? FALSE, when]);
    }
    const merged = [...gates.values()];
    if (merged.length === 2) {
      // Booleans always build the gate for true, so that equal expressions give equal gates.
      const [[atom, a, b], [other]] = merged[1][0] === true ? merged.reverse() : merged;
      return this.#either(atom, this.circuit.ite(test, a, b), other);
    }
    // When the test is one of a value's own cases, as in `first ??= found`, it already excludes the others.
    const thenImplies = merged.some(([, a]) => a === not(test));
    const otherwiseImplies = merged.some(([, , b]) => b === test);
    const { circuit } = this;
    return this.gather(
      merged.map(([atom, a, b]) => [
        atom,
        a === b
          ? a
          : circuit.or(
              thenImplies && a !== not(test) ? a : circuit.and(test, a),
              otherwiseImplies && b !== test ? b : circuit.and(not(test), b),
            ),
      ]),
    );
  }

  #iteOfWords(test: Gate, then: Value, otherwise: Value): Value {
    const { circuit } = this;
    const [a, b] = [partsOf(circuit, then), partsOf(circuit, otherwise)];
    const bits = a.bits && b.bits ? this.arithmetic.select(test, a.bits, b.bits) : (a.bits ?? b.bits);
    const under = (gate: Gate, cases: readonly Case[]) =>
      cases.map(([atom, when]): Case => [atom, circuit.and(gate, when)]);
    const others = group([...under(test, a.others), ...under(not(test), b.others)]);
    return this.word(
      bits ?? constant(0n),
      circuit.ite(test, a.when, b.when),
      others.map(([atom, gates]) => [atom, circuit.any(gates)]),
    );
  }

  /** Too long a list becomes a word, if it is integers that make it so long. */
  #shortened(value: Cases): Value {
    if (value.list.length <= CAPS.casesPerValue) return value;
    if (value.list.filter(([atom]) => !isInteger(atom)).length > CAPS.casesPerValue / 2)
      throw new Declined(`a value with more than ${CAPS.casesPerValue} cases`);
    const { bits = constant(0n), when, others } = partsOf(this.circuit, value);
    return this.word(bits, when, others);
  }

  #either(atom: Atom, when: Gate, otherwise: Atom): Value {
    if (when === TRUE) return atom;
    if (when === FALSE) return otherwise;
    return new Cases([
      [atom, when],
      [otherwise, not(when)],
    ]);
  }
}
