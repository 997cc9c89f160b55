// The objects of JavaScript, Node and stepsweep themselves. They are no part of any state, and have the same name on every thread.
import { hiddenOf } from './hidden.ts';
import { ListedWeakMap, ListedWeakSet } from './weak.ts';

const names = new Map<unknown, string>();

/** Node defines these globals as getters. */
const LAZY_GLOBALS = ['process', 'Buffer', 'performance'];
const STARTING_GLOBALS = Object.getOwnPropertyNames(globalThis);

/** Names an object, its members and their prototypes' methods. */
export function addToPlatform(name: string, value: unknown, depth = 2): void {
  if (Object(value) !== value || names.has(value) || hiddenOf(value as object)) return;
  names.set(value, name);
  if (depth === 0) return;
  for (const key of Object.getOwnPropertyNames(value)) {
    const member: unknown = Object.getOwnPropertyDescriptor(value, key)?.value;
    if (Object(member) === member)
      addToPlatform(`${name}.${key}`, member, key === 'prototype' ? 1 : depth - 1);
  }
}

/** Call it with the subject's globals in place. */
export function nameGlobals(wanted: Iterable<string>): void {
  addToPlatform('globalThis', globalThis, 0);
  addToPlatform('ListedWeakMap', ListedWeakMap);
  addToPlatform('ListedWeakSet', ListedWeakSet);
  for (const name of ['Object', 'Function', 'Array', ...wanted]) {
    if (!STARTING_GLOBALS.includes(name) && !LAZY_GLOBALS.includes(name)) continue;
    addToPlatform(name, Reflect.get(globalThis, name));
  }
}

export const isStartingGlobal = (name: string) => STARTING_GLOBALS.includes(name);

/** Node adds a global symbol of its own when fetch() is first used. */
export const isOfFetch = (key: PropertyKey) =>
  typeof key === 'symbol' && key.description?.startsWith('undici') === true;

export const platformNameOf = (value: unknown) => names.get(value);

export const prototypeOf = (value: object) => Object.getPrototypeOf(value) as object | null;

export const sourceOf = (callable: unknown) => Function.prototype.toString.call(callable);

export const isNative = (callable: unknown) => sourceOf(callable).endsWith('{ [native code] }');

/** The class of which an object is the prototype, if it is one. */
export function classOf(prototype: object): object | undefined {
  const owner: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return typeof owner === 'function' && owner.prototype === prototype ? owner : undefined;
}

/** A name for a prototype that the subject's code did not make. */
export function platformPrototypeName(prototype: object): string | undefined {
  const owner = classOf(prototype);
  return owner && !hiddenOf(owner) ? `prototype of ${sourceOf(owner)}` : names.get(prototype);
}
