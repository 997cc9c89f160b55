// What each kind of object holds besides its properties, and how to put that back.
import { tracingChannel, type Channel } from 'node:diagnostics_channel';
import { inspect, types } from 'node:util';
import { TEMPORAL_TYPES, temporalText } from '../../base/temporal.ts';
import { Cell, Hidden, hiddenOf, irregular } from './hidden.ts';
import { classOf, isNative, platformPrototypeName, prototypeOf, sourceOf } from './platform.ts';
import { unusual } from './unusual.ts';
import { entriesOf, ListedWeakMap, ListedWeakSet, refill } from './weak.ts';

export interface Kind {
  readonly name: string;
  /** Throws if the object cannot be seen into. */
  readonly read: (target: never) => unknown[];
  /** Absent if the slots cannot be changed, or cannot be put back. */
  readonly write?: (target: never, slots: readonly unknown[]) => void;
  /** Whether its indices are slots, and so not among its properties. */
  readonly indexed?: boolean;
}

/** Stands for a missing element of an array. */
export const HOLE = Symbol.for('stepsweep.hole');

export const NO_SLOTS: unknown[] = [];

export const pairsOf = (slots: readonly unknown[]) =>
  Array.from({ length: slots.length / 2 }, (_, index) => [slots[2 * index], slots[2 * index + 1]] as const);

function flatten(map: Map<unknown, unknown>): unknown[] {
  const slots: unknown[] = [];
  for (const [key, value] of Map.prototype.entries.call(map)) slots.push(key, value);
  return slots;
}

/** Whether nothing has been added to a function's first prototype. */
const isBare = (prototype: object) =>
  !irregular.has(prototype) &&
  Object.keys(prototype).length === 0 &&
  !(unusual.symbolKeys && Object.getOwnPropertySymbols(prototype).length > 0);

const BOXES = [Number, String, Boolean, BigInt, Symbol];

function opaque(): never {
  throw new TypeError('it cannot be seen into');
}

export const KINDS = {
  object: { name: 'object', read: () => NO_SLOTS },
  error: { name: 'error', read: () => NO_SLOTS },
  array: {
    name: 'array',
    indexed: true,
    read(array: unknown[]) {
      const slots = new Array<unknown>(array.length);
      for (let index = 0; index < slots.length; index++) {
        const item = array[index];
        slots[index] = item !== undefined || index in array ? item : HOLE;
      }
      return slots;
    },
    write(array: unknown[], slots) {
      // Setting the length is a call into the runtime, and popping is not.
      while (array.length > slots.length) Array.prototype.pop.call(array);
      for (let index = 0; index < slots.length; index++) {
        if (slots[index] !== HOLE) array[index] = slots[index];
        else if (index in array) Reflect.deleteProperty(array, index);
      }
      if (array.length < slots.length) array.length = slots.length;
    },
  },
  function: {
    name: 'function',
    // Every plain function has a prototype. One that was never used would only cost time.
    read(callable: { prototype?: object }) {
      const { prototype } = callable;
      const isUnused =
        !prototype ||
        (prototype.constructor === callable
          ? Object.getPrototypeOf(prototype) === Object.prototype && isBare(prototype)
          : types.isGeneratorFunction(callable) && isBare(prototype));
      return isUnused ? NO_SLOTS : [prototype];
    },
  },
  map: {
    name: 'Map',
    read: flatten,
    write(map: Map<unknown, unknown>, slots) {
      Map.prototype.clear.call(map);
      for (let at = 0; at < slots.length; at += 2) Map.prototype.set.call(map, slots[at], slots[at + 1]);
    },
  },
  set: {
    name: 'Set',
    read: (set: Set<unknown>): unknown[] => [...Set.prototype.values.call(set)],
    write(set: Set<unknown>, slots) {
      Set.prototype.clear.call(set);
      for (const item of slots) Set.prototype.add.call(set, item);
    },
  },
  weak: {
    name: 'weak collection',
    read: (collection: object) => flatten(entriesOf(collection) ?? opaque()),
    write: (collection: object, slots) => refill(collection, pairsOf(slots) as [WeakKey, unknown][]),
  },
  view: {
    name: 'typed array',
    indexed: true,
    read: ({ buffer, byteOffset, byteLength }: ArrayBufferView) => [buffer, byteOffset, byteLength],
  },
  bytes: {
    name: 'ArrayBuffer',
    read: (buffer: ArrayBuffer) => [Buffer.from(buffer).toString('latin1'), buffer.maxByteLength],
    write(buffer: ArrayBuffer, slots) {
      const text = slots[0] as string;
      if (buffer.byteLength !== text.length) buffer.resize(text.length);
      Buffer.from(buffer).write(text, 'latin1');
    },
  },
  date: {
    name: 'Date',
    read: (date: Date) => [Date.prototype.getTime.call(date)],
    write: (date: Date, [time]) => void Date.prototype.setTime.call(date, time as number),
  },
  regExp: { name: 'RegExp', read: ({ source, flags }: RegExp) => [source, flags] },
  temporal: {
    name: 'value of Temporal',
    // A duration's text carries the units below a second into the seconds.
    read: (value: object) =>
      value instanceof Temporal.Duration
        ? [temporalText(value), value.milliseconds, value.microseconds, value.nanoseconds]
        : [temporalText(value)],
  },
  boxed: {
    name: 'boxed primitive',
    read: (boxed: object) => [
      (BOXES.find((box) => boxed instanceof box)?.prototype as object).valueOf.call(boxed),
    ],
  },
  // Only a promise that has been fulfilled with nothing is sure to hold no state.
  promise: {
    name: 'promise',
    read: (promise: object) =>
      /^Promise \{\s+undefined\b/.test(inspect(promise, { depth: 0 })) ? NO_SLOTS : opaque(),
  },
  // Nothing is kept for a diagnostics channel until someone subscribes.
  channel: {
    name: 'diagnostics channel',
    read: ({ hasSubscribers }: Channel) => (hasSubscribers ? opaque() : NO_SLOTS),
  },
  hidden: {
    name: 'hidden state',
    read: ({ access }: Hidden) => access(),
    write: ({ access }: Hidden, slots) => void access(slots),
  },
  cell: {
    name: 'variable',
    read: ({ value }: Cell) => [value],
    write: (cell: Cell, [value]) => void (cell.value = value),
  },
} satisfies Record<string, Kind>;

const grandparentOf = (value: object) => prototypeOf(prototypeOf(value) as object);
const opaqueKind = (name: string): Kind => ({ name, read: opaque });

const BY_PROTOTYPE = new Map<unknown, Kind>([
  [null, KINDS.object],
  [Object.prototype, KINDS.object],
  [Array.prototype, KINDS.object],
  [Function.prototype, KINDS.object],
  [Error.prototype, KINDS.error],
  [Map.prototype, KINDS.map],
  [Set.prototype, KINDS.set],
  [ListedWeakMap.prototype, KINDS.weak],
  [ListedWeakSet.prototype, KINDS.weak],
  [prototypeOf(Uint8Array.prototype), KINDS.view],
  [DataView.prototype, KINDS.view],
  [ArrayBuffer.prototype, KINDS.bytes],
  [SharedArrayBuffer.prototype, KINDS.bytes],
  [Date.prototype, KINDS.date],
  [RegExp.prototype, KINDS.regExp],
  [Promise.prototype, KINDS.promise],
  [prototypeOf(tracingChannel('stepsweep')), KINDS.channel],
  ...BOXES.map(({ prototype }) => [prototype, KINDS.boxed] as const),
  ...TEMPORAL_TYPES.map(({ prototype }) => [prototype, KINDS.temporal] as const),
  [grandparentOf([].values()), opaqueKind('iterator or generator')],
  [grandparentOf(async function* () {}.prototype as object), opaqueKind('async iterator or generator')],
]);

/** What is known of all the objects that have one prototype. */
export interface Family {
  readonly kind: Kind;
  /** Set if the prototype is not the subject's own. */
  readonly platformName: string | undefined;
  /** Whether one of Node's own classes, whose writes are not reported, has a part in them. */
  readonly extendsNode: boolean;
}

const families = new WeakMap<object, Family>();
const ORPHANS: Family = { kind: KINDS.object, platformName: 'null', extendsNode: false };

function kindOf(prototype: object): Kind {
  const known = BY_PROTOTYPE.get(prototype);
  if (known) return known;
  const inherited = familyOf(prototypeOf(prototype)).kind;
  const owner = classOf(prototype);
  if (!owner || hiddenOf(owner)) return inherited;
  // Node makes its own copies of Map and the like, which inherit from nothing.
  const tag: unknown = prototypeOf(prototype) === null && Reflect.get(prototype, Symbol.toStringTag);
  if (typeof tag === 'string')
    return [KINDS.map, KINDS.set].find(({ name }) => name === tag) ?? opaqueKind(tag);
  // A class of the platform may keep state in native memory, or in private fields or a WeakMap that were not instrumented.
  const hides = isNative(owner) ? inherited === KINDS.object : /\.#|\.get\(this\)/.test(sourceOf(owner));
  return hides ? opaqueKind((owner as { name: string }).name) : inherited;
}

export function familyOf(prototype: object | null): Family {
  if (prototype === null) return ORPHANS;
  const known = families.get(prototype);
  if (known) return known;
  const platformName = platformPrototypeName(prototype);
  const owner = classOf(prototype);
  const isOfNode = platformName !== undefined && owner !== undefined && !isNative(owner);
  const family = {
    kind: kindOf(prototype),
    platformName,
    extendsNode: isOfNode || familyOf(prototypeOf(prototype)).extendsNode,
  };
  families.set(prototype, family);
  return family;
}
