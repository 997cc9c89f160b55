// Everything that one object holds, read without running any of the subject's code.
import { types } from 'node:util';
import { Cell, Hidden, hiddenOf, irregular } from './hidden.ts';
import { mayHaveNamedElements, unusual } from './unusual.ts';
import { classOf } from './platform.ts';
import { familyOf, HOLE, KINDS, NO_SLOTS, type Kind } from './kinds.ts';

export interface Contents {
  readonly kind: Kind;
  readonly prototype: object | null;
  /** Own properties, in order. An accessor has two values, its getter and its setter, after all the others. */
  readonly keys: readonly PropertyKey[];
  readonly values: readonly unknown[];
  /** A digit for each key and then one for the object, unless all is plain, extensible data. */
  readonly attributes: string | undefined;
  /** Elements, entries, bytes or variables. */
  readonly slots: readonly unknown[];
  readonly hidden: Hidden | undefined;
}

export const Attribute = { writable: 1, enumerable: 2, configurable: 4, plain: 7, accessor: 8 };
const NO_KEYS: readonly PropertyKey[] = [];
const INTRINSIC = new Map<Kind, readonly PropertyKey[]>([
  [KINDS.function, ['prototype', 'arguments', 'caller', 'length', 'name']],
  [KINDS.array, ['length']],
]);

export const isIndex = (key: PropertyKey) => typeof key === 'string' && String(Number(key) >>> 0) === key;

function attributesOf({ writable, enumerable, configurable }: PropertyDescriptor): number {
  return (
    (writable ? Attribute.writable : writable === undefined ? Attribute.accessor : 0) +
    (enumerable ? Attribute.enumerable : 0) +
    (configurable ? Attribute.configurable : 0)
  );
}

/** Its frames are left out, since they say how the engine called the subject. V8 makes it an accessor. */
function stackOf({ stack }: Error): PropertyDescriptor {
  const value = typeof stack === 'string' ? stack.replace(/\n {4}at .*/g, '') : stack;
  return { value, writable: true, configurable: true };
}

function readByDescriptors(target: object, kind: Kind, prototype: object | null): Contents {
  const [keys, values, setters]: [PropertyKey[], unknown[], unknown[]] = [[], [], []];
  let digits = '';
  const intrinsic = INTRINSIC.get(kind);
  for (const key of Reflect.ownKeys(target)) {
    const descriptor =
      key === 'stack' && kind === KINDS.error
        ? stackOf(target as Error)
        : (Reflect.getOwnPropertyDescriptor(target, key) as PropertyDescriptor);
    const digit = attributesOf(descriptor);
    if (intrinsic?.includes(key) && !descriptor.enumerable) continue;
    if (kind.indexed && isIndex(key)) {
      if (digit & Attribute.accessor) throw new TypeError('an element has a getter');
      if (digit === Attribute.plain) continue;
    }
    keys.push(key);
    digits += digit.toString(16);
    values.push(Reflect.get(descriptor, digit & Attribute.accessor ? 'get' : 'value'));
    if (digit & Attribute.accessor) setters.push(Reflect.get(descriptor, 'set'));
  }
  digits += String(Object.isExtensible(target) ? Attribute.plain : 0);
  return {
    kind,
    prototype,
    keys,
    values: values.concat(setters),
    attributes: /^7*$/.test(digits) ? undefined : digits,
    slots: kind.read(target as never),
    hidden: hiddenOf(target),
  };
}

function elementsIn(target: object, kind: Kind, slots: readonly unknown[]): number {
  if (kind === KINDS.view) return (target as { length?: number }).length ?? 0;
  let count = 0;
  for (let index = 0; index < slots.length; index++) if (slots[index] !== HOLE) count++;
  return count;
}

/** Several times faster than reading descriptors. It gives up on any property that is not plain data. */
function readPlain(
  target: object,
  kind: Kind,
  prototype: object | null,
  extendsNode: boolean,
): Contents | undefined {
  if (irregular.has(target) || !Object.isExtensible(target)) return undefined;
  const symbols = unusual.symbolKeys || extendsNode ? Object.getOwnPropertySymbols(target) : NO_KEYS;
  if (symbols.length > 0 && (extendsNode || kind !== KINDS.object)) return undefined;
  const slots = kind.read(target as never);
  let values = NO_SLOTS;
  let keys = NO_KEYS;
  if (kind.indexed) {
    if (mayHaveNamedElements(target) && Object.values(target).length !== elementsIn(target, kind, slots))
      return undefined;
  } else if (prototype === null) {
    // Such an object is a hash table, and listing it is slow enough to do only once.
    keys = Object.getOwnPropertyNames(target);
    values = keys.map((key): unknown => Reflect.get(target, key));
  } else {
    values = Object.values(target);
    keys = kind === KINDS.function ? Object.keys(target) : Object.getOwnPropertyNames(target);
    if (keys.length !== values.length) return undefined;
  }
  if (symbols.length > 0) {
    keys = keys.concat(symbols);
    for (const symbol of symbols) values.push(Reflect.get(target, symbol));
  }
  return { kind, prototype, keys, values, attributes: undefined, slots, hidden: hiddenOf(target) };
}

const HAS_SLOTS = [
  types.isMap,
  types.isSet,
  types.isWeakMap,
  types.isWeakSet,
  types.isDate,
  types.isAnyArrayBuffer,
  types.isArrayBufferView,
  types.isPromise,
  types.isGeneratorObject,
];

const frozen = new WeakMap<object, Contents>();

function readIrregular(target: object, kind: Kind, prototype: object | null): Contents {
  const known = frozen.get(target);
  if (known && known.hidden === hiddenOf(target)) return known;
  if (kind === KINDS.object && HAS_SLOTS.some((test) => test(target)))
    throw new TypeError('it has lost its prototype');
  const contents = readByDescriptors(target, kind, prototype);
  if ((kind === KINDS.object || kind === KINDS.array) && Object.isFrozen(target))
    frozen.set(target, contents);
  return contents;
}

const readSlots = (target: object, kind: Kind, hidden?: Hidden): Contents => ({
  kind,
  prototype: null,
  keys: NO_KEYS,
  values: NO_SLOTS,
  attributes: undefined,
  slots: kind.read(target as never),
  hidden,
});

/** An object's contents, or else a name for what it is, if it cannot be seen into. */
export function read(target: object): Contents | string {
  if (unusual.proxies && types.isProxy(target)) return 'proxy';
  const prototype = Object.getPrototypeOf(target) as object | null;
  let kind: Kind = KINDS.hidden;
  try {
    if (prototype === Hidden.prototype) return readSlots(target, kind, (target as Hidden).next);
    if (prototype === Cell.prototype) return readSlots(target, KINDS.cell);
    let extendsNode = false;
    if (typeof target === 'function') {
      if (!hiddenOf(target)) return 'function that was not loaded with the subject';
      kind = KINDS.function;
    } else if (Array.isArray(target)) kind = KINDS.array;
    else if (prototype === Object.prototype) kind = KINDS.object;
    else {
      const family = familyOf(prototype);
      extendsNode = family.extendsNode;
      // The prototype of a class that extends Map is not itself a Map.
      kind =
        family.kind !== KINDS.object && irregular.has(target) && classOf(target) ? KINDS.object : family.kind;
    }
    return readPlain(target, kind, prototype, extendsNode) ?? readIrregular(target, kind, prototype);
  } catch {
    return kind === KINDS.hidden ? 'closure with a variable that is not yet declared' : kind.name;
  }
}

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!Object.is(a[index], b[index])) return false;
  return true;
}

/** Apart from `sameItems`, so that V8 learns that it may compare pointers. */
export function sameKeys(a: readonly PropertyKey[], b: readonly PropertyKey[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

const sameShape = (a: Contents, b: Contents) =>
  a.hidden === b.hidden &&
  a.prototype === b.prototype &&
  a.attributes === b.attributes &&
  sameKeys(a.keys, b.keys);

export const sameContents = (a: Contents, b: Contents | string) =>
  typeof b !== 'string' && sameShape(a, b) && sameItems(a.values, b.values) && sameItems(a.slots, b.slots);

export const isObject = (value: unknown): value is object =>
  typeof value === 'function' || (typeof value === 'object' && value !== null);

/** Visits each object that some contents refer to. A prototype of the platform's is left out. */
export function forEachChild(
  { prototype, values, slots, hidden }: Contents,
  visit: (child: object) => void,
): void {
  if (prototype !== Object.prototype && prototype !== Array.prototype && !familyOf(prototype).platformName)
    visit(prototype as object);
  for (const value of values) if (isObject(value)) visit(value);
  for (const slot of slots) if (isObject(slot)) visit(slot);
  if (hidden) visit(hidden);
}
