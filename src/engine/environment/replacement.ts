// A stand-in for one of the platform's properties. Each is made once, because code may keep it, and acts as the
// original when no subject is running.
import { running } from './running.ts';

export type Callable = (this: unknown, ...args: unknown[]) => unknown;
export type Replacement = readonly [
  owner: object,
  key: string,
  property: { value: unknown } | { get: Callable },
];

/** It is given the original, and is called only for a subject. */
type Instead = (args: unknown[], original: Callable, receiver: unknown) => unknown;

// Taken before it is itself replaced.
const { defineProperty } = Object;

export function standIn(original: Callable, instead: Instead): Callable {
  const { name } = original;
  return {
    [name](this: unknown, ...args: unknown[]) {
      return running.tenant ? instead(args, original, this) : Reflect.apply(original, this, args);
    },
  }[name];
}

export const replacing = (owner: object, key: string, instead: Instead): Replacement => [
  owner,
  key,
  { value: standIn(Reflect.get(owner, key) as Callable, instead) },
];

export const getterOf = (owner: object, key: string) =>
  (Object.getOwnPropertyDescriptor(owner, key) as { get: Callable }).get;

export const replacingGetter = (owner: object, key: string, instead: Instead): Replacement => [
  owner,
  key,
  { get: standIn(getterOf(owner, key), instead) },
];

/** Puts a replacement in place, and gives the one that undoes it. */
export function swap([owner, key, property]: Replacement): Replacement {
  if ('get' in property) {
    const get = getterOf(owner, key);
    defineProperty(owner, key, property);
    return [owner, key, { get }];
  }
  const properties = owner as Record<string, unknown>;
  const value = properties[key];
  properties[key] = property.value;
  return [owner, key, { value }];
}
