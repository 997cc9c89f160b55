export const OUTSIDE_STATE = 'a subject may keep nothing outside its state';

/** Says whether a function is the subject's own, and throws if it could hide state. */
type Adopt = (candidate: object) => boolean;

function readOnly(): never {
  throw new TypeError('Cannot change a read only collection');
}

/** Freezes all that a module-level value reaches, and throws on whatever freezing would not hold still. */
export function deepFreeze(value: unknown, done: Set<unknown>, adopt: Adopt): void {
  if (Object(value) !== value || done.has(value)) return;
  done.add(value);
  const object = value as Record<PropertyKey, unknown>;
  const prototype: unknown = Object.getPrototypeOf(object);
  const reached: unknown[] = [];

  if (typeof value === 'function') {
    if (!adopt(value)) return;
  } else if (value instanceof Map || value instanceof Set) {
    reached.push(...value.keys(), ...value.values());
  } else if (![Object.prototype, Array.prototype, RegExp.prototype, null].includes(prototype as object)) {
    throw new Error(`only plain objects, arrays, maps, sets and functions can be frozen; ${OUTSIDE_STATE}`);
  }

  for (const key of Reflect.ownKeys(object)) {
    // A class's methods are judged with the class, so its prototype is frozen without a look inside.
    if (typeof value === 'function' && key === 'prototype') Object.freeze(object.prototype);
    else if (Object.getOwnPropertyDescriptor(object, key)?.get)
      throw new Error(`it has a getter; ${OUTSIDE_STATE}`);
    else reached.push(object[key]);
  }
  if ((value instanceof Map || value instanceof Set) && Object.isExtensible(value)) {
    for (const method of ['set', 'add', 'delete', 'clear'])
      Object.defineProperty(value, method, { value: readOnly });
  }
  Object.freeze(object);
  for (const inner of reached) deepFreeze(inner, done, adopt);
}
