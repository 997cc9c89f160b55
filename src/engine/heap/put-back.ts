// Gives an object the contents that it once had.
import { Attribute, read, sameContents, sameItems, sameKeys, type Contents } from './contents.ts';
import { hiddenOf } from './hidden.ts';
import { KINDS } from './kinds.ts';
import { unusual } from './unusual.ts';

// Taken before they are replaced, so that putting an object back is not reported as a change to it.
const { defineProperty, setPrototypeOf } = Reflect;

function redefine(target: object, { prototype, keys, values, attributes }: Contents, now: Contents): void {
  setPrototypeOf(target, prototype);
  // Keys keep the order in which they were added, so all that follow the first difference go.
  const kept = now.keys.findIndex((key, index) => key !== keys[index]);
  for (const key of kept < 0 ? [] : now.keys.slice(kept).reverse()) Reflect.deleteProperty(target, key);
  for (let index = 0, setter = keys.length; index < keys.length; index++) {
    const digit = attributes ? parseInt(attributes[index], 16) : Attribute.plain;
    const enumerable = (digit & Attribute.enumerable) > 0;
    const configurable = (digit & Attribute.configurable) > 0;
    const descriptor =
      digit & Attribute.accessor
        ? { get: values[index], set: values[setter++], enumerable, configurable }
        : { value: values[index], writable: (digit & Attribute.writable) > 0, enumerable, configurable };
    defineProperty(target, keys[index], descriptor as PropertyDescriptor);
  }
}

/** Says whether that was possible: freezing, for one, is for ever. */
export function putBack(target: object, was: Contents): boolean {
  const now = read(target);
  if (typeof now === 'string' || now.hidden !== was.hidden) return false;
  if (sameContents(was, now)) return true;
  try {
    const isPlain =
      was.attributes === undefined && now.attributes === undefined && was.prototype === now.prototype;
    if (!(isPlain && sameKeys(was.keys, now.keys))) redefine(target, was, now);
    else assignValues(target, was, now.values);
    if (!sameItems(was.slots, now.slots)) was.kind.write?.(target as never, was.slots);
    return (
      (isPlain && was.kind.write !== undefined && was.kind !== KINDS.hidden) ||
      sameContents(was, read(target))
    );
  } catch {
    return false;
  }
}

function assignValues(target: object, { keys, values }: Contents, now: readonly unknown[]): void {
  for (let index = 0; index < keys.length; index++) {
    if (!Object.is(values[index], now[index]))
      (target as Record<PropertyKey, unknown>)[keys[index]] = values[index];
  }
}

/** The same, several times faster, for a plain object whose attributes and prototype are known not to have changed. */
export function putBackPlain(target: object, was: Contents): boolean {
  const { kind } = was;
  if (kind === KINDS.object && was.hidden === hiddenOf(target) && sameKeys(was.keys, Object.keys(target)))
    assignValues(target, was, Object.values(target));
  else if ((kind === KINDS.array && !unusual.namedElements) || kind === KINDS.hidden || kind === KINDS.cell)
    kind.write?.(target as never, was.slots);
  else return putBack(target, was);
  return true;
}
