// Map, Set and iterators. A collection is a list of entries in order, from which a deletion removes one.
import {
  FOR_EACH,
  GET_OR_INSERT,
  GET_OR_INSERT_COMPUTED,
  ITERATOR_HELPERS,
  SET_OPERATIONS,
} from './collection-methods.ts';
import { not, type Gate } from '../circuit/circuit.ts';
import { Declined } from '../declined.ts';
import { checkWritable } from '../language/store.ts';
import { ITERATOR_NEXT, standInFor } from '../language/host.ts';
import type { Machine } from '../language/machine.ts';
import type { BuiltIn } from './objects.ts';
import {
  ABSENT,
  HeapArray,
  HeapCollection,
  HeapIterator,
  HeapObject,
  type Atom,
  type Value,
} from '../values/values.ts';
import { applyBinary } from '../values/word-operators.ts';

export function iteratorOf(atom: Atom): HeapIterator {
  if (atom instanceof HeapIterator && !atom.isSpent) return atom;
  if (atom instanceof HeapArray) return new HeapIterator(atom, 'values');
  if (atom instanceof HeapCollection) return new HeapIterator(atom, atom.type === Map ? 'entries' : 'values');
  throw new Declined('iterating over this value');
}

export function hasNext({ flow, store }: Machine, { source, cursor }: HeapIterator): Gate {
  const length = store.get(source instanceof HeapCollection ? source.keys : source, 'length');
  return flow.truthy(applyBinary(flow, '<', flow.read(cursor), length));
}

export function takeNext({ flow, store }: Machine, { source, cursor, gives }: HeapIterator): Value {
  const index = flow.read(cursor);
  flow.write(cursor, applyBinary(flow, '+', index, 1));
  const key = () => (source instanceof HeapCollection ? store.get(source.keys, index) : index);
  const value = () => store.get(source instanceof HeapCollection ? source.values : source, index);
  return gives === 'entries' ? new HeapArray([key(), value()]) : gives === 'keys' ? key() : value();
}

const next: BuiltIn = (machine, _args, receiver) =>
  machine.flow.split(receiver, (atom) => {
    const { flow } = machine;
    if (!(atom instanceof HeapIterator)) throw new Declined('next() on this value');
    const isMore = hasNext(machine, iteratorOf(atom));
    // An iterator that has ended stays so, whatever is added later.
    const value = flow.branch(
      isMore,
      () => takeNext(machine, atom),
      () => {
        flow.write(atom.cursor, Infinity);
        return undefined;
      },
    );
    return new HeapObject([
      ['value', value],
      ['done', flow.boolean(not(isMore))],
    ]);
  });

/** When each place holds a key, by SameValueZero. No two do at once. */
function placesOf({ flow }: Machine, { keys }: HeapCollection, key: Value): Gate[] {
  const isNaN = (value: Value) => flow.whereKind(value, Number.isNaN);
  return keys.slots.map((slot) => {
    const own = flow.read(slot);
    return flow.circuit.or(
      flow.truthy(applyBinary(flow, '===', own, key)),
      flow.circuit.and(isNaN(own), isNaN(key)),
    );
  });
}

function valueAt({ flow, store }: Machine, { values }: HeapCollection, places: readonly Gate[]): Value {
  return places.reduceRight<Value>(
    (rest, isHere, index) => flow.ite(isHere, store.get(values, index), rest),
    undefined,
  );
}

export function put(machine: Machine, collection: HeapCollection, key: Value, value: Value): void {
  const { flow, store } = machine;
  const { keys, values } = collection;
  checkWritable(collection);
  const places = placesOf(machine, collection, key);
  if (values !== keys)
    places.forEach((isHere, index) =>
      flow.write(values.slots[index], flow.ite(isHere, value, values.slots[index].value)),
    );
  flow.choose(not(flow.circuit.any(places)), () => {
    store.push(
      keys,
      flow.mapOthers(key, (atom) => (atom === 0 ? 0 : atom)),
    );
    if (values !== keys) store.push(values, value);
  });
}

function remove(machine: Machine, collection: HeapCollection, key: Value): Value {
  const { flow } = machine;
  const { circuit } = flow;
  checkWritable(collection);
  const places = placesOf(machine, collection, key);
  const isFound = circuit.any(places);
  const isAtOrBefore = places.map((_, index) => circuit.any(places.slice(0, index + 1)));
  for (const { slots, length } of new Set([collection.keys, collection.values])) {
    slots.forEach((slot, index) =>
      flow.write(
        slot,
        flow.ite(isAtOrBefore[index], index + 1 < slots.length ? slots[index + 1].value : ABSENT, slot.value),
      ),
    );
    flow.write(
      length,
      flow.ite(
        isFound,
        flow.map(length.value, (old) => Math.max(Number(old) - 1, 0)),
        length.value,
      ),
    );
  }
  for (const cursor of collection.cursors.filter(({ expired }) => !expired))
    flow.write(
      cursor,
      flow.flatMap(cursor.value, (at) =>
        at === 0 || at === Infinity
          ? at
          : flow.ite(isAtOrBefore.at(Number(at) - 1) ?? isFound, Number(at) - 1, at),
      ),
    );
  return flow.boolean(isFound);
}

function clear({ flow, store }: Machine, collection: HeapCollection): undefined {
  checkWritable(collection);
  for (const list of new Set([collection.keys, collection.values]))
    store.set(list, 'length', 0, { dense: true });
  for (const cursor of collection.cursors)
    flow.write(
      cursor,
      flow.map(cursor.value, (at) => (at === Infinity ? at : 0)),
    );
  return undefined;
}

type Method = (machine: Machine, collection: HeapCollection, args: readonly Value[]) => Value;

const byStandIn =
  (source: unknown): Method =>
  (machine, collection, args) =>
    machine.call(standInFor(source), args, collection);

const setOperation =
  (name: string, source: unknown): Method =>
  (machine, set, [operand]) =>
    machine.flow.split(operand, (other) => {
      if (!(other instanceof HeapCollection))
        throw new Declined(`${name}() with something other than a Set or a Map`);
      return machine.call(standInFor(source), [other], set);
    });

const METHODS: Readonly<Record<string, Method>> = {
  get: (machine, map, [key]) => valueAt(machine, map, placesOf(machine, map, key)),
  has: (machine, collection, [key]) =>
    machine.flow.boolean(machine.flow.circuit.any(placesOf(machine, collection, key))),
  set: (machine, map, [key, value]) => (put(machine, map, key, value), map),
  add: (machine, set, [key]) => (put(machine, set, key, key), set),
  delete: (machine, collection, [key]) => remove(machine, collection, key),
  clear,
  forEach(machine, collection, args) {
    if (args.length > 1) throw new Declined('forEach() with 2 arguments');
    return machine.call(standInFor(FOR_EACH), args, collection);
  },
  getOrInsert: byStandIn(GET_OR_INSERT),
  getOrInsertComputed: byStandIn(GET_OR_INSERT_COMPUTED),
  ...Object.fromEntries(
    Object.entries(SET_OPERATIONS).map(([name, source]) => [name, setOperation(name, source)]),
  ),
};

const VIEWS = ['keys', 'entries', 'values'] as const;

function methodsOf(type: MapConstructor | SetConstructor): [unknown, BuiltIn][] {
  const views = VIEWS.map((view): [string, Method] => [
    view,
    (_machine, collection) => new HeapIterator(collection, view),
  ]);
  return [...Object.entries(METHODS), ...views]
    .filter(([name]) => name in type.prototype)
    .map(([name, method]) => [
      Reflect.get(type.prototype, name),
      (machine, args, receiver) =>
        machine.flow.split(receiver, (atom) => {
          if (!(atom instanceof HeapCollection && atom.type === type))
            throw new Declined(`${name}() on something other than a ${type.name}`);
          return method(machine, atom, args);
        }),
    ]);
}

export const COLLECTION_METHODS = new Map<unknown, BuiltIn>([
  ...methodsOf(Map),
  ...methodsOf(Set),
  [ITERATOR_NEXT, next],
  ...Object.entries(ITERATOR_HELPERS).map(([name, source]): [unknown, BuiltIn] => [
    Reflect.get(Iterator.prototype, name),
    (machine, args, receiver) =>
      machine.flow.split(receiver, (atom) => {
        if (!(atom instanceof HeapIterator)) throw new Declined(`${name}() on this value`);
        return machine.call(standInFor(source), args, atom);
      }),
  ]),
  ...VIEWS.map((view): [unknown, BuiltIn] => [
    Reflect.get(Array.prototype, view),
    ({ flow }, _args, receiver) =>
      flow.flatMap(receiver, (array) => {
        if (!(array instanceof HeapArray)) throw new Declined(`${view}() on something other than an array`);
        return new HeapIterator(array, view);
      }),
  ]),
]);
