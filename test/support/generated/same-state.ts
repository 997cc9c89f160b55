// Compares the compiler's own picture of a state, under one sequence, with the state that JavaScript made.
import { inspect } from 'node:util';
import { ABSENT, Cases, HeapArray, HeapObject } from '../../../src/engine/compiler/values.ts';
import { Word } from '../../../src/engine/compiler/word.ts';

/** What a value is when `holds` says which gates do. */
export function atomOf(value, holds) {
  if (!(value instanceof Cases)) return value;
  const atoms = [];
  for (const [atom, when] of value instanceof Word ? value.others : value.list)
    if (holds(when)) atoms.push(atom);
  if (value instanceof Word && holds(value.when)) {
    const { gates, min, max } = value.bits;
    const integer = gates.reduceRight(
      (high, gate) => 2 * high + Number(holds(gate)),
      -Number(holds(gates.at(-1))),
    );
    atoms.push(integer >= min && integer <= max ? integer : Symbol('a word out of its range'));
  }
  return atoms.length === 1 ? atoms[0] : Symbol(`${atoms.length} cases at once`);
}

/** Where and how the two differ, if they do: in a value, a hole, the order of keys, or which objects are the same. */
export function differenceOf(state, realState, holds) {
  const partners = new Map();
  const unlike = (what, compiled, real) =>
    `: ${what} ${inspect(compiled, { depth: 0 })}, not ${inspect(real)}`;

  function amongCells(cells, real, isOrdered) {
    const keys = [];
    for (const [key, cell] of cells) {
      const atom = atomOf(cell.value, holds);
      if (atom === ABSENT) continue;
      keys.push(key);
      const difference = Object.hasOwn(real, key) ? between(atom, real[key]) : ': should be missing';
      if (difference) return `.${key}${difference}`;
    }
    const realKeys = Object.keys(real);
    // Integer keys come first, whenever they were added.
    const named = (all) => all.filter((key) => !/^(0|[1-9]\d*)$/.test(key)).join();
    if (keys.length !== realKeys.length || (isOrdered && named(keys) !== named(realKeys)))
      return unlike('has the keys', keys, realKeys);
  }

  function between(atom, real) {
    if (Object(atom) !== atom || Object(real) !== real)
      return Object.is(atom, real) ? undefined : unlike('is', atom, real);
    if (partners.has(atom) || partners.has(real))
      return partners.get(atom) === real ? undefined : ': is shared differently';
    partners.set(atom, real).set(real, atom);
    if (atom instanceof HeapArray && Array.isArray(real)) {
      const length = atomOf(atom.length.value, holds);
      if (!Object.is(length, real.length)) return unlike('has the length', length, real.length);
      if (!atom.sparse && real.findIndex((_, index) => !(index in real)) >= 0)
        return ': is taken to have no holes';
      return amongCells([...atom.slots.entries(), ...(atom.strays ?? [])], real, false);
    }
    if (atom instanceof HeapObject && Object.getPrototypeOf(real) === Object.prototype)
      return amongCells(atom.properties, real, !atom.isOrderUnknown);
    return unlike('is', atom, real);
  }

  return between(atomOf(state, holds), realState);
}
