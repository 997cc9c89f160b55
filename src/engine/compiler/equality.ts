// The comparison of subject/equality.ts, as a circuit.
import { constant, type Bits } from './values/bits.ts';
import { FALSE, not, TRUE, type Gate } from './circuit/circuit.ts';
import { Declined } from './declined.ts';
import type { Machine } from './language/machine.ts';
import {
  Cases,
  casesOf,
  HeapArray,
  HeapCollection,
  HeapObject,
  isPrimitive,
  OBJECT_PROTOTYPE,
  type Atom,
  type Value,
} from './values/values.ts';
import { partsOf, Word, type Parts } from './values/word.ts';

const MAX_DEPTH = 32;
const FEW_CASES = 4;

function sameValue(machine: Machine, a: Value, b: Value, depth = 0): Gate {
  const { circuit } = machine.flow;
  if (depth > MAX_DEPTH) throw new Declined(`a state nested more than ${MAX_DEPTH} deep`);
  if (a instanceof Word || b instanceof Word) {
    const [x, y] = [partsOf(circuit, a), partsOf(circuit, b)];
    const equals = ({ bits, when }: Parts, other: Bits | undefined, also: Gate) =>
      bits && other && also !== FALSE
        ? circuit.all([when, also, machine.flow.arithmetic.equal(bits, other)])
        : FALSE;
    // A word keeps -0 among its other cases, yet it equals 0.
    const isNegativeZero = ({ others }: Parts) => others.find(([atom]) => atom === 0)?.[1] ?? FALSE;
    return circuit.any([
      equals(x, y.bits, y.when),
      equals(x, constant(0n), isNegativeZero(y)),
      equals(y, constant(0n), isNegativeZero(x)),
      sameValue(machine, new Cases(x.others), new Cases(y.others), depth),
    ]);
  }
  const others = casesOf(b);
  const keys = others.length > FEW_CASES ? others.map(([other]) => keyOf(machine, other)) : [];
  return circuit.any(
    casesOf(a).map(([atom, when]) => {
      const key = keys.length > 0 ? keyOf(machine, atom) : undefined;
      const rivals = key === undefined ? others : others.filter((_, index) => (keys[index] ?? key) === key);
      const matches = rivals.map(([other, also]) => circuit.and(also, sameAtom(machine, atom, other, depth)));
      return circuit.and(when, circuit.any(matches));
    }),
  );
}

/** An object of constants can equal only another with the same key, which saves comparing every pair of cases. */
function keyOf({ store }: Machine, atom: Atom): string | undefined {
  if (!isPlainData(atom)) return undefined;
  const fields: string[] = [];
  for (const [name, value] of store.entries(atom)) {
    if (!isPrimitive(value)) return undefined;
    if (value !== undefined) fields.push(`${name}=${String(value)}`);
  }
  return fields.sort().join();
}

/** Two values can be equal only if they are of one kind. Instances of classes have rules that are left to ordinary JavaScript. */
function kindOf(atom: Atom): string {
  if (atom instanceof HeapCollection) return atom.type.name;
  // Typed arrays are compared by their bytes, which tell 0 from -0.
  if (atom instanceof HeapArray && atom.exotic !== 'arguments' && !atom.exotic?.startsWith('Float'))
    return atom.exotic ?? 'Array';
  if (isPlainData(atom)) return 'Object';
  throw new Declined('a compared field that holds something other than plain data');
}

const isPlainData = (atom: Atom): atom is HeapObject =>
  atom instanceof HeapObject &&
  (atom.prototype === OBJECT_PROTOTYPE || atom.prototype === null) &&
  !(atom.accessors ?? atom.unlisted ?? atom.hasSymbols);

function sameAtom(machine: Machine, a: Atom, b: Atom, depth: number): Gate {
  const { flow, store } = machine;
  if (a === b) return TRUE;
  if (isPrimitive(a) || isPrimitive(b)) return Object.is(a, b) ? TRUE : FALSE;
  const [kind, otherKind] = [kindOf(a), kindOf(b)];
  if (kind !== otherKind) return FALSE;
  if (a instanceof HeapCollection && b instanceof HeapCollection)
    return flow.circuit.and(
      sameAtom(machine, a.keys, b.keys, depth),
      sameAtom(machine, a.values, b.values, depth),
    );
  let keys: (string | number)[] = [];
  if (a instanceof HeapArray && b instanceof HeapArray) {
    keys = ['length', ...(a.slots.length > b.slots.length ? a : b).slots.keys()];
    for (const { strays } of [a, b]) keys.push(...(strays?.keys() ?? []));
  } else if (a instanceof HeapObject && b instanceof HeapObject)
    keys = [...new Set([...a.properties.keys(), ...b.properties.keys()])];

  let same = TRUE;
  for (const key of keys) {
    if (same !== FALSE)
      same = flow.circuit.and(same, sameValue(machine, store.get(a, key), store.get(b, key), depth + 1));
  }
  return same;
}

export const differs = (machine: Machine, a: Value, b: Value): Gate => not(sameValue(machine, a, b));
