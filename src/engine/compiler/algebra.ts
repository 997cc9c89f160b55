// Operations on values that depend on the events. Each applies JavaScript's own operator case by case.
import { FALSE, not, TRUE, type Circuit, type Gate } from './circuit.ts';
import { CAPS, Declined } from './declined.ts';
import { Cases, casesOf, type Atom, type Case, type Value } from './values.ts';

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
  if (groups.size > CAPS.casesPerValue)
    throw new Declined(`a value with more than ${CAPS.casesPerValue} cases`);
  return [...groups.values()];
}

export class Algebra {
  /** For a gate that joins some cases of a value: the gates of the other cases, which it rules out. */
  readonly excludes = new Map<Gate, readonly Gate[]>();

  constructor(readonly circuit: Circuit) {}

  boolean(gate: Gate): Value {
    return this.#either(true, gate, false);
  }

  /** One value from exclusive cases, some of which may share an atom. */
  gather(cases: Iterable<Case>): Value {
    const groups = group(cases);
    if (groups.length < 2) return groups.at(0)?.[0];
    if (groups.length > 2) return new Cases(groups.map(([atom, gates]) => [atom, this.circuit.any(gates)]));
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
    for (const [atom, when] of value.list) {
      for (const [result, also] of casesOf(operate(atom, when)))
        cases.push([result, this.circuit.and(when, also)]);
      if (cases.length > CAPS.casesPerOperation) {
        throw new Declined(`an operation on more than ${CAPS.casesPerOperation} combinations`);
      }
    }
    return this.gather(cases);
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

  truthy(value: Value): Gate {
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

  #either(atom: Atom, when: Gate, otherwise: Atom): Value {
    if (when === TRUE) return atom;
    if (when === FALSE) return otherwise;
    return new Cases([
      [atom, when],
      [otherwise, not(when)],
    ]);
  }
}
