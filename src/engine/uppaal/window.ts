// What replaces some of runtime.ts in a proof for every length. An input array is then far too long to make, so it
// holds only the latest event. Reading any other is an error there, which no real sequence will bear out.
import * as runtime from 'stepsweep/uppaal/runtime.ts';

type ArrayType = Parameters<typeof runtime.item>[1];

interface Window {
  start: number;
  values: readonly number[];
}

/** Of a value whose type is an array. */
const isWindow = (value: unknown): value is Window =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const limited = (type: runtime.Type) => type;

export const unfed = (): Window => ({ start: 0, values: [] });

export function make(type: runtime.Type, given: unknown, at: string): unknown {
  return type.kind === 'array' && isWindow(given)
    ? unfed()
    : runtime.make(runtime.limited(type, at), given, at);
}

export function feed(
  input: Window,
  type: ArrayType,
  event: number,
  values: readonly number[],
  at: string,
): void {
  input.start = event * values.length;
  input.values = values.map((value) => runtime.fit(type.item as runtime.BoundedType, value, at));
}

export function item(
  array: readonly unknown[] | Window,
  type: ArrayType,
  index: number,
  at: string,
): unknown {
  if (!isWindow(array)) return runtime.item(array, type, index, at);
  const place = runtime.slot(type, index, at);
  for (let offset = 0; offset < array.values.length; offset++)
    if (place === array.start + offset) return array.values[offset];
  return runtime.fail(at, 'an input of another event is read');
}
