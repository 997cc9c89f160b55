// Calls of built-in functions.
import { MUTATES, NEEDS_DENSE, TAKES_CALLBACK } from './array-methods.ts';
import { CAPS, Declined } from './declined.ts';
import { checkWritable } from './heap.ts';
import { FROM, placeIn } from './host.ts';
import type { Machine } from './machine.ts';
import { primitive, unary } from './operators.ts';
import {
  ABSENT,
  casesOf,
  HeapArray,
  HeapObject,
  kindsOf,
  Native,
  type Atom,
  type Cell,
  type Closure,
  type Value,
} from './values.ts';
import { callOnWords } from './word-operators.ts';

const membersOf = (owner: object, names = Object.getOwnPropertyNames(owner)) =>
  names.map((name): unknown => Reflect.get(owner, name));

/** Functions of primitives alone, which can simply be called on each combination of cases. */
const PURE = new Set([
  ...membersOf(Math).filter((member) => member !== Math.random),
  ...membersOf(Number, ['isFinite', 'isInteger', 'isNaN', 'isSafeInteger']),
  ...membersOf(
    String.prototype,
    'at charAt charCodeAt endsWith includes indexOf slice startsWith toLowerCase toUpperCase trim'.split(' '),
  ),
  Number,
  String,
  placeIn,
]);
const LOOKUPS = new Set([...membersOf(Map.prototype, ['get', 'has']), ...membersOf(Set.prototype, ['has'])]);
const ERRORS = new Set<unknown>([Error, RangeError, TypeError]);

type Real = (...args: unknown[]) => unknown;

function newArray(args: readonly Value[]): Value {
  const [length] = args;
  if (args.length !== 1) return new HeapArray(args);
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 0 || length > CAPS.arrayLength) {
    throw new Declined('new Array() with this length');
  }
  return new HeapArray(new Array<Value>(length).fill(ABSENT));
}

/** The keys and values of an object whose keys, and their order, are the same on every path. */
function settledEntries({ heap }: Machine, object: Atom): [string, Value][] {
  if (!(object instanceof HeapObject) || object.extended)
    throw new Declined('listing the keys of this value');
  // A real object puts integer keys first.
  return Object.entries(Object.fromEntries(heap.entries(object)));
}

function mayHaveHoles({ flow }: Machine, array: HeapArray): boolean {
  if (!array.sparse) return false;
  const longest = Math.max(...casesOf(flow.read(array.length)).map(([length]) => Number(length)));
  const mayBeAbsent = (slot: Cell) => kindsOf(flow.read(slot)).some(([atom]) => atom === ABSENT);
  return array.slots.length < longest || array.slots.slice(0, longest).some(mayBeAbsent);
}

function callArrayMethod(
  machine: Machine,
  name: string,
  standIn: Closure,
  array: HeapArray,
  args: readonly Value[],
): Value {
  const { flow, heap } = machine;
  if (MUTATES.has(name)) checkWritable(array);
  if (NEEDS_DENSE.has(name)) {
    const sources = name === 'concat' ? [array, ...args] : [array];
    if (sources.flatMap(kindsOf).some(([atom]) => atom instanceof HeapArray && mayHaveHoles(machine, atom)))
      throw new Declined(`${name}() on an array that may have holes`);
  }
  if (TAKES_CALLBACK.has(name))
    flow.throwIf(flow.where(args[0], (atom) => unary('typeof', atom) !== 'function'));

  const wasResized = heap.watchLength(array);
  const result = machine.call(standIn, args, array);
  // Items that the callback removes before their turn leave holes in the result.
  if (name === 'map' && result instanceof HeapArray && wasResized()) result.sparse = true;
  return result;
}

function callStandIn(
  machine: Machine,
  { real, name }: Native,
  standIn: Closure,
  receiver: Value,
  args: readonly Value[],
) {
  const isFrom = real === FROM;
  const { params } = standIn.node;
  if (args.length > params.length && params.at(-1)?.type !== 'RestElement') {
    throw new Declined(`${name}() with ${args.length} arguments`);
  }
  return machine.flow.split(isFrom ? args[0] : receiver, (source) => {
    if (isFrom && (source instanceof HeapArray || source instanceof HeapObject))
      return machine.call(standIn, [source, ...args.slice(1)]);
    if (source instanceof HeapArray) return callArrayMethod(machine, name, standIn, source, args);
    throw new Declined(`${name}() on something other than an array`);
  });
}

export function construct({ real, name }: Native, args: readonly Value[]): Value {
  if (real === Array) return newArray(args);
  if (!ERRORS.has(real)) throw new Declined(`new ${name}()`);
  // Turning an object into the message would run its toString.
  for (const [message] of casesOf(args[0])) primitive(message);
  return new Native({}, 'an error');
}

export function callNative(machine: Machine, callee: Native, receiver: Value, args: readonly Value[]): Value {
  const { flow, host } = machine;
  const { real, name } = callee;
  const [first] = args;

  const standIn = host.standIn(callee);
  if (standIn) return callStandIn(machine, callee, standIn, receiver, args);
  const onWords = callOnWords(flow, real, args);
  if (onWords) return onWords.result;
  if (real === Math.min || real === Math.max) {
    // Two at a time, so that a long list does not multiply its cases.
    const pick = real as typeof Math.min;
    return args.reduce(
      (a, b) => flow.combine([a, b], (atoms) => pick(...(atoms.map(primitive) as number[]))),
      pick(),
    );
  }
  if (PURE.has(real) || LOOKUPS.has(real)) {
    return flow.combine([receiver, ...args], ([self, ...atoms]) => {
      const target =
        self instanceof Native ? self.real : self instanceof HeapObject ? undefined : primitive(self);
      const operands = atoms.map(primitive);
      try {
        return host.import(Reflect.apply(real as Real, target, operands), name);
      } catch {
        throw new Declined(`this call of ${name}`);
      }
    });
  }
  switch (real) {
    case Array:
    case Error:
    case RangeError:
    case TypeError:
      return construct(callee, args);
    case Array.isArray:
      return flow.map(first, (atom) =>
        atom instanceof Native ? Array.isArray(atom.real) : atom instanceof HeapArray,
      );
    case Boolean:
      return flow.boolean(flow.truthy(first));
    case Object.is:
      return flow.combine([first, args[1]], ([a, b]) => Object.is(a, b));
    case Object.keys:
      return flow.flatMap(
        first,
        (object) => new HeapArray(settledEntries(machine, object).map(([key]) => key)),
      );
    case Object.values:
      return flow.flatMap(
        first,
        (object) => new HeapArray(settledEntries(machine, object).map(([, value]) => value)),
      );
    case Object.entries:
      return flow.flatMap(
        first,
        (object) => new HeapArray(settledEntries(machine, object).map((entry) => new HeapArray(entry))),
      );
    default:
      throw new Declined(`a call of ${name}`);
  }
}
