// Going through an object's keys, and the functions of Object.
import { Declined } from '../declined.ts';
import { isStandardPrototype } from '../language/host.ts';
import type { Machine } from '../language/machine.ts';
import { isNullish } from '../values/operators.ts';
import {
  ABSENT,
  HeapArray,
  HeapCollection,
  HeapObject,
  isPrimitive,
  kindsOf,
  Native,
  type Atom,
  type Value,
} from '../values/values.ts';

export type BuiltIn = (machine: Machine, args: readonly Value[], receiver: Value) => Value;

function listedKeys(object: HeapObject): string[] {
  if (object.hasSymbols || [...(object.accessors?.keys() ?? [])].some((key) => !object.unlisted?.has(key)))
    throw new Declined('listing an object that has getters or symbols');
  // A real object puts integer keys first.
  return Object.keys(Object.fromEntries(object.properties)).filter((key) => !object.unlisted?.has(key));
}

/** The enumerable keys of an object's prototypes, in order. Only a module makes those, so they never change. */
export function inheritedKeys({ prototype }: HeapObject): string[] {
  if (!(prototype instanceof HeapObject)) return prototype ? Object.keys(prototype.real as object) : [];
  const isShadowed = (key: string) => prototype.properties.has(key) || prototype.accessors?.has(key);
  return [...listedKeys(prototype), ...inheritedKeys(prototype).filter((key) => !isShadowed(key))];
}

/**
 * Visits each own enumerable property, on the paths that have it. If they are only copied `into` an object, their
 * order need not be known, and that object's is then unknown too.
 */
export function eachProperty(
  machine: Machine,
  source: Value,
  visit: (key: string, value: () => Value) => void,
  into?: HeapObject,
): void {
  const { flow, store } = machine;
  flow.split(source, (object) => {
    if (isPrimitive(object) && typeof object !== 'string') return undefined;
    const isArray = object instanceof HeapArray && !object.strays && object !== store.history;
    if (!(object instanceof HeapObject || isArray)) throw new Declined('listing the keys of this value');
    if (object instanceof HeapObject && object.isOrderUnknown) {
      if (!into) throw new Declined('listing keys whose order depends on the events');
      into.isOrderUnknown = true;
    }
    const cellOf = (key: string) =>
      object instanceof HeapObject ? object.properties.get(key) : object.slots[Number(key)];
    for (const key of object instanceof HeapObject ? listedKeys(object) : Object.keys(object.slots)) {
      const cell = cellOf(key);
      flow.choose(store.isPresent(cell ? flow.read(cell) : ABSENT), () =>
        visit(key, () => store.get(object, key)),
      );
    }
    return undefined;
  });
}

export function listed(
  machine: Machine,
  source: Value,
  itemOf: (key: string, value: () => Value) => Value,
): HeapArray {
  const { flow, store } = machine;
  const items = new HeapArray();
  flow.throwIf(flow.whereKind(source, isNullish));
  eachProperty(machine, source, (key, value) => store.push(items, itemOf(key, value)));
  return items;
}

/** What an atom inherits from. An exotic array's real prototype serves only to be compared. */
export function prototypeOfAtom({ host }: Machine, atom: Atom): Atom {
  if (atom instanceof HeapObject) return atom.prototype;
  if (atom instanceof HeapCollection) return host.import(atom.type.prototype, `${atom.type.name}.prototype`);
  if (atom instanceof HeapArray && !atom.exotic) return host.import(Array.prototype, 'Array.prototype');
  const isKnown =
    atom instanceof Native &&
    (isStandardPrototype(atom.real) || [Array, Map, Set].some(({ prototype }) => prototype === atom.real));
  if (isKnown) return host.import(Object.getPrototypeOf(atom.real), 'a prototype');
  throw new Declined('the prototype of this value');
}

const assign: BuiltIn = (machine, [target, ...sources]) =>
  machine.flow.split(target, (object) => {
    if (!(object instanceof HeapObject))
      throw new Declined('Object.assign() onto something other than an object');
    // A setter could tell the order, and could change the source.
    for (let holder: Atom = object; holder instanceof HeapObject; holder = holder.prototype)
      if ([...(holder.accessors?.values() ?? [])].some(({ set }) => set))
        throw new Declined('Object.assign() onto an object with setters');
    for (const source of sources)
      eachProperty(machine, source, (key, value) => machine.store.set(object, key, value()), object);
    return object;
  });

const freeze: BuiltIn = (_machine, [target]) => {
  for (const [atom] of kindsOf(target)) {
    if (atom instanceof HeapObject || (atom instanceof HeapArray && !atom.exotic)) atom.isLocked = true;
    else if (!isPrimitive(atom)) throw new Declined('freezing this value');
  }
  return target;
};

const create: BuiltIn = ({ flow }, [prototype, ...others]) =>
  flow.flatMap(prototype, (atom) => {
    // Only a module's objects are sure not to change, or to be frozen later.
    const isFixed =
      atom === null ||
      (atom instanceof HeapObject && atom.frozen) ||
      (atom instanceof Native && atom.real === Object.prototype);
    if (!isFixed || others.length > 0) throw new Declined('this use of Object.create()');
    return new HeapObject([], atom);
  });

function hasOwn({ flow, store }: Machine, object: Value, key: Value): Value {
  flow.throwIf(flow.whereKind(object, isNullish));
  return store.has(object, key, 'own');
}

export const OBJECT_FUNCTIONS = new Map<unknown, BuiltIn>([
  [Object.keys, (machine, [object]) => listed(machine, object, (key) => key)],
  [Object.values, (machine, [object]) => listed(machine, object, (_, value) => value())],
  [
    Object.entries,
    (machine, [object]) => listed(machine, object, (key, value) => new HeapArray([key, value()])),
  ],
  [Object.assign, assign],
  [Object.freeze, freeze],
  [Object.create, create],
  [
    Object.getPrototypeOf,
    (machine, [object]) => machine.flow.flatMap(object, (atom) => prototypeOfAtom(machine, atom)),
  ],
  [Object.hasOwn, (machine, [object, key]) => hasOwn(machine, object, key)],
  [
    Reflect.get(Object.prototype, 'hasOwnProperty'),
    (machine, [key], receiver) => hasOwn(machine, receiver, key),
  ],
]);
