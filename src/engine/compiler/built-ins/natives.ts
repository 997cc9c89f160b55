// Calls of built-in functions.
import type * as ES from 'estree';
import { MUTATES, NEEDS_DENSE, TAKES_CALLBACK } from './array-methods.ts';
import { not } from '../circuit/circuit.ts';
import { construct, isErrorClass } from '../language/classes.ts';
import { COLLECTION_METHODS } from './collections.ts';
import { Declined } from '../declined.ts';
import { checkWritable } from '../language/store.ts';
import { decline, FROM, placeIn } from '../language/host.ts';
import type { Machine } from '../language/machine.ts';
import { OBJECT_FUNCTIONS } from './objects.ts';
import { isNullish, primitive, unary } from '../values/operators.ts';
import { worksOnExotic } from './typed-arrays.ts';
import {
  casesOf,
  HeapArray,
  HeapObject,
  kindsOf,
  Native,
  OBJECT_PROTOTYPE,
  type Atom,
  type Closure,
  type Value,
} from '../values/values.ts';
import { callOnWords } from '../values/word-operators.ts';

const membersOf = (owner: object, names = Object.getOwnPropertyNames(owner)) =>
  names.map((name): unknown => Reflect.get(owner, name));

const isOfStrings = (real: unknown) => membersOf(String.prototype).includes(real) && real !== String;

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
  isFinite,
  isNaN,
  placeIn,
]);

const TAKES_ONE = new Set([...PURE].filter((real) => !isOfStrings(real) && (real as Real).length === 1));

const [CALL, APPLY] = membersOf(Function.prototype, ['call', 'apply']);

type Real = (...args: unknown[]) => unknown;

/** Declines where some sequence may bring an array with a hole to this point. */
function requireDense({ flow, store }: Machine, source: Value, method: string): void {
  for (const [array, isThisArray] of kindsOf(source)) {
    if (!(array instanceof HeapArray && array.sparse)) continue;
    const present = array.slots.map((slot) => store.isPresent(flow.read(slot)));
    const holes = casesOf(flow.read(array.length)).map(([length, when]) => {
      const isFull = Number(length) <= present.length && flow.circuit.all(present.slice(0, Number(length)));
      return isFull === false ? when : flow.circuit.and(when, not(isFull));
    });
    flow.choose(flow.circuit.and(isThisArray, flow.circuit.any(holes)), () => {
      throw new Declined(`${method}() on an array that may have holes`);
    });
  }
}

/** It runs once for all the arrays that its receiver can be, so that it makes one result and not one for each. */
function callArrayMethod(
  machine: Machine,
  name: string,
  standIn: Closure,
  receiver: Value,
  args: readonly Value[],
): Value {
  const { flow, store } = machine;
  const arrays = casesOf(receiver).map(([array]) => {
    if (!(array instanceof HeapArray) || (array.exotic && !worksOnExotic(array.exotic, name)))
      throw new Declined(`${name}() on something other than an array`);
    return array;
  });
  if (MUTATES.has(name)) arrays.forEach(checkWritable);
  if (NEEDS_DENSE.has(name)) requireDense(machine, receiver, name);
  if (name === 'concat') for (const other of args) requireDense(machine, other, name);
  if (TAKES_CALLBACK.has(name))
    flow.throwIf(flow.where(args[0], (atom) => unary('typeof', atom) !== 'function'));

  const wasResized = store.watchLength(receiver);
  const result = machine.call(standIn, args, receiver);
  // Items that the callback removes before their turn leave holes in the result.
  if (name === 'map' && result instanceof HeapArray && wasResized()) result.sparse = true;
  return result;
}

function callStandIn(
  machine: Machine,
  real: unknown,
  standIn: Closure,
  receiver: Value,
  args: readonly Value[],
): Value {
  const { params } = standIn.node as ES.Function;
  const { name } = real as Real;
  if (args.length > params.length && params.at(-1)?.type !== 'RestElement')
    throw new Declined(`${name}() with ${args.length} arguments`);
  if (real !== FROM) return callArrayMethod(machine, name, standIn, receiver, args);
  if (!(receiver instanceof Native && receiver.real === Array))
    throw new Declined('from() on something other than Array');
  return machine.flow.split(args[0], (source) => {
    const isArrayLike =
      typeof source === 'number' ||
      typeof source === 'boolean' ||
      (source instanceof HeapObject && source.prototype === OBJECT_PROTOTYPE && !source.hasSymbols);
    return machine.call(standIn, [source, args[1]], isArrayLike);
  });
}

function callFunctionMethod(
  machine: Machine,
  real: unknown,
  callee: Value,
  [receiver, ...args]: readonly Value[],
): Value {
  const { flow, store } = machine;
  if (real === CALL) return machine.call(callee, args, receiver);
  return flow.split(args[0], (list) => {
    if (isNullish(list)) return machine.call(callee, [], receiver);
    if (!(list instanceof HeapArray)) throw new Declined('apply() with something other than an array');
    return flow.split(store.get(list, 'length'), (length) =>
      machine.call(
        callee,
        Array.from({ length: Number(length) }, (_, index) => store.get(list, index)),
        receiver,
      ),
    );
  });
}

export function callNative(machine: Machine, callee: Native, receiver: Value, args: readonly Value[]): Value {
  const { flow, host } = machine;
  const { real, name } = callee;
  const [first] = args;

  const standIn = host.standIn(callee);
  if (standIn) return callStandIn(machine, real, standIn, receiver, args);
  if (real === Array || isErrorClass(real)) return construct(machine, callee, args);
  const method = OBJECT_FUNCTIONS.get(real) ?? COLLECTION_METHODS.get(real);
  if (method) return method(machine, args, receiver);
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
  if (PURE.has(real)) {
    // As a callback, `Number` is also given an index and an array.
    const used = TAKES_ONE.has(real) ? args.slice(0, 1) : args;
    return flow.combine([receiver, ...used], ([self, ...atoms]) => {
      const target =
        self instanceof Native
          ? self.real
          : self instanceof HeapObject && !isOfStrings(real)
            ? undefined
            : primitive(self);
      const operands = atoms.map(primitive);
      try {
        return host.import(Reflect.apply(real as Real, target, operands), name);
      } catch {
        throw new Declined(`this call of ${name}`);
      }
    });
  }
  switch (real) {
    case CALL:
    case APPLY:
      return callFunctionMethod(machine, real, receiver, args);
    case decline:
      throw new Declined(String(primitive(first as Atom)));
    case Array.isArray:
      return flow.boolean(
        flow.whereKind(first, (atom) =>
          atom instanceof Native ? Array.isArray(atom.real) : atom instanceof HeapArray && !atom.exotic,
        ),
      );
    case Boolean:
      return flow.boolean(flow.truthy(first));
    case Object.is:
      return flow.combine([first, args[1]], ([a, b]) => Object.is(a, b));
    default:
      throw new Declined(`a call of ${name}`);
  }
}
