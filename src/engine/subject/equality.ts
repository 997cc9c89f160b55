// What it means for two values to agree. compiler/equality.ts is the same for plain data, as a circuit.
// docs/equality.md states these rules.
import { isDeepStrictEqual, types } from 'node:util';
import { temporalText } from '../../base/temporal.ts';
import { prototypeOf, classOf, isNative, sourceOf } from '../heap/platform.ts';
import { mayHaveNamedElements, unusual } from '../heap/unusual.ts';
import type { Fields } from './contract.ts';

/** Thrown for two values of which it cannot be told whether they are equal. */
export class Incomparable extends Error {}

/** Pairs are remembered only past this depth, which nothing but a cycle or a long list reaches. */
const CYCLE_DEPTH = 24;
let deepPairs = new Map<object, Set<object>>();

const isPlain = (prototype: object | null) => prototype === Object.prototype || prototype === null;

function sameSymbolKeys(a: object, b: object, depth: number): boolean {
  if (!unusual.symbolKeys) return true;
  const ours = Object.getOwnPropertySymbols(a);
  const theirs = Object.getOwnPropertySymbols(b);
  if (ours.length + theirs.length === 0) return true;
  const listed = (owner: object, keys: symbol[]) =>
    keys
      .filter((key) => Object.prototype.propertyIsEnumerable.call(owner, key))
      .map((key): unknown => [key, Reflect.get(owner, key)]);
  return sameItems(listed(a, ours), listed(b, theirs), depth);
}

/** A missing property equals an undefined one. */
function sameProperties(a: object, b: object, depth: number): boolean {
  for (const key in a) if (!sameAt((a as Fields)[key], (b as Fields)[key], depth)) return false;
  for (const key in b) if ((a as Fields)[key] === undefined && (b as Fields)[key] !== undefined) return false;
  return sameSymbolKeys(a, b, depth);
}

function sameItems(a: readonly unknown[], b: readonly unknown[], depth: number): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++)
    if (a[index] !== b[index] && !sameAt(a[index], b[index], depth)) return false;
  return true;
}

/** Listing an array's keys is slow, and counting its values is enough to show that it has only elements. */
const hasOnlyElements = (array: readonly unknown[]) =>
  !mayHaveNamedElements(array) ||
  (Object.values(array).length === array.length && !array.includes(undefined));

const sameArrays = (a: readonly unknown[], b: readonly unknown[], depth: number) =>
  sameItems(a, b, depth) &&
  (hasOnlyElements(a) && hasOnlyElements(b) ? sameSymbolKeys(a, b, depth) : sameProperties(a, b, depth));

/** Private fields, whether written as such or compiled to a WeakMap. */
const HIDES_STATE = /\.#[\p{ID_Start}$_]|\.get\(this\)|PrivateField|__private/u;

interface Class {
  readonly name: string;
  /** The class, this one or one that it extends, that has private fields. */
  readonly secretive?: string;
  /** The built-in class, this one or one that it extends, that keeps state outside its properties. */
  readonly builtIn?: string;
  /** Those of built-in classes are left out. */
  readonly getters: readonly string[];
}

const classes = new WeakMap<object, Class>();
const TRANSPARENT = new Set<unknown>([Error, Map, Set].map(({ prototype }) => prototype));
/** Built-in classes that Node writes in JavaScript. */
const OF_NODE = new Set<unknown>([Buffer, URL, URLSearchParams]);

function classOfInstances(prototype: object | null): Class {
  if (isPlain(prototype) || !prototype) return { name: 'Object', getters: [] };
  const known = classes.get(prototype);
  if (known) return known;
  const owner = classOf(prototype) as { name: string } | undefined;
  const parent = classOfInstances(prototypeOf(prototype));
  const isTransparent = TRANSPARENT.has(prototype) || prototype instanceof Error;
  const isBuiltIn = owner
    ? isNative(owner) || OF_NODE.has(owner)
    : Symbol.iterator in prototype && 'next' in prototype;
  const name = owner?.name ?? (isBuiltIn ? 'iterator' : parent.name);
  const hides = owner !== undefined && HIDES_STATE.test(sourceOf(owner));
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([key, property]) =>
    'get' in property ? key : [],
  );
  const found = isBuiltIn
    ? { ...parent, name, builtIn: isTransparent ? parent.builtIn : name }
    : { ...parent, name, secretive: hides ? name : parent.secretive, getters: [...parent.getters, ...own] };
  classes.set(prototype, found);
  return found;
}

const isBytesOrWrapper = (value: object) =>
  ArrayBuffer.isView(value) ||
  types.isAnyArrayBuffer(value) ||
  types.isDate(value) ||
  types.isRegExp(value) ||
  types.isBoxedPrimitive(value);

/** Whether two built-in objects hold the same, if they are of a kind that shows what it holds. */
function sameContents(a: object, b: object): boolean | undefined {
  if (isBytesOrWrapper(a)) return isDeepStrictEqual(a, b, { skipPrototype: true });
  if (a instanceof URL || a instanceof URLSearchParams) return a.toString() === (b as URL).toString();
  const text = temporalText(a);
  return text === undefined ? undefined : text === temporalText(b);
}

/** Each side has its own copy of every module, so classes are matched by name. */
function sameInstances(a: object, b: object, depth: number): boolean {
  const [ours, theirs] = [classOfInstances(prototypeOf(a)), classOfInstances(prototypeOf(b))];
  if (ours.name !== theirs.name) return false;
  const secretive = ours.secretive ?? theirs.secretive;
  if (secretive !== undefined)
    throw new Incomparable(`an instance of ${secretive}, which has private fields`);
  const contentsAgree = sameContents(a, b);
  if (contentsAgree === false) return false;
  const builtIn = ours.builtIn ?? theirs.builtIn;
  if (!contentsAgree && builtIn !== undefined) throw new Incomparable(`a built-in ${builtIn}`);
  if (a instanceof Map || a instanceof Set) {
    if (!(b instanceof Map || b instanceof Set) || !sameItems([...a.entries()], [...b.entries()], depth))
      return false;
  }
  const differs = (key: string) =>
    !(key === 'stack' && a instanceof Error) && !sameAt((a as Fields)[key], (b as Fields)[key], depth);
  if (ours.getters.some(differs)) return false;
  // Listing its indices is slow, and its named properties were compared with its contents.
  if (ArrayBuffer.isView(a)) return true;
  const keys = [...Object.getOwnPropertyNames(a), ...Object.getOwnPropertyNames(b)];
  return !keys.some(differs) && sameProperties(a, b, depth);
}

function sameAt(a: unknown, b: unknown, depth: number): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) {
    if (typeof a === 'function' && typeof b === 'function') throw new Incomparable('a function');
    return typeof a === 'symbol' && typeof b === 'symbol' ? a.description === b.description : Object.is(a, b);
  }
  if (depth > CYCLE_DEPTH) {
    const partners = deepPairs.getOrInsertComputed(a, () => new Set());
    if (partners.has(b)) return true;
    partners.add(b);
  }
  if (Array.isArray(a) || Array.isArray(b))
    return Array.isArray(a) && Array.isArray(b) && sameArrays(a, b, depth + 1);
  return isPlain(prototypeOf(a)) && isPlain(prototypeOf(b))
    ? sameProperties(a, b, depth + 1)
    : sameInstances(a, b, depth + 1);
}

/** Equality of data. NaN equals itself. Throws Incomparable. */
export function same(a: unknown, b: unknown): boolean {
  if (deepPairs.size > 0) deepPairs = new Map();
  return a === b || sameAt(a, b, 0);
}
