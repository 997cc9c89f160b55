// Compares the compiler's own picture of a state, under one sequence, with the state that JavaScript made.
import { inspect } from 'node:util';
import {
  ABSENT,
  Cases,
  HeapArray,
  HeapCollection,
  HeapObject,
  Native,
} from '../../../src/engine/compiler/values/values.ts';
import { Word } from '../../../src/engine/compiler/values/word.ts';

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

const lineages = new WeakMap();

/** The two sides load the prelude separately, so their prototypes are compared by name. */
function lineageOf(object) {
  if (object === null) return '';
  return lineages.getOrInsertComputed(object, () => {
    if (object instanceof Native) return lineageOf(object.real);
    return object instanceof HeapObject
      ? `${object.properties.get('constructor').value.real.name} ${lineageOf(object.prototype)}`
      : `${object.constructor.name} ${lineageOf(Object.getPrototypeOf(object))}`;
  });
}

/** Where and how the two differ, if they do: in a value, a hole, a class, the order of keys, or which objects are the same. */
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
    const isInOrder = () =>
      keys.every((key, index) => key === realKeys[index]) || named(keys) === named(realKeys);
    if (keys.length !== realKeys.length || (isOrdered && !isInOrder()))
      return unlike('has the keys', keys, realKeys);
  }

  function amongArrays(array, real) {
    const [type, length] = [array.exotic ?? 'Array', atomOf(array.length.value, holds)];
    if (type !== real.constructor.name) return unlike('has the class', type, real.constructor.name);
    if (!Object.is(length, real.length)) return unlike('has the length', length, real.length);
    if (!array.sparse && real.findIndex((_, index) => !(index in real)) >= 0)
      return ': is taken to have no holes';
    return amongCells([...array.slots.entries(), ...(array.strays ?? [])], real, false);
  }

  function amongObjects(object, real) {
    const [lineage, realLineage] = [object.prototype, Object.getPrototypeOf(real)].map(lineageOf);
    if (lineage !== realLineage) return unlike('inherits from', lineage, realLineage);
    if (!object.unlisted && !object.privates && !(real instanceof Error) && !real.constructor?.privatesOf)
      return amongCells(object.properties, real, !object.isOrderUnknown);
    const listed = [...object.properties].filter(([key]) => !object.unlisted?.has(key));
    const unlisted = [...object.properties].filter(([key]) => object.unlisted?.has(key));
    const privates = real.constructor?.privatesOf?.(real);
    const fields = [...(object.privates ?? [])]
      .map(([key, cell]) => [key.split('#')[1], cell])
      .filter(([name]) => name);
    return (
      amongCells(listed, real, !object.isOrderUnknown) ??
      amongCells(unlisted, real instanceof Error ? { message: real.message } : {}, false) ??
      (privates && amongCells(fields, privates, false))
    );
  }

  function between(atom, real) {
    if (Object(atom) !== atom || Object(real) !== real)
      return Object.is(atom, real) ? undefined : unlike('is', atom, real);
    if (partners.has(atom) || partners.has(real))
      return partners.get(atom) === real ? undefined : ': is shared differently';
    partners.set(atom, real).set(real, atom);
    if (atom instanceof HeapArray) return amongArrays(atom, real);
    if (atom instanceof HeapObject) return amongObjects(atom, real);
    if (atom instanceof HeapCollection && real instanceof atom.type)
      return amongArrays(atom.keys, [...real.keys()]) ?? amongArrays(atom.values, [...real.values()]);
    return unlike('is', atom, real);
  }

  return between(atomOf(state, holds), realState);
}
