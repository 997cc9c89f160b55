// Columns inside columns, named as `a.b` or `a.0.b`.
import { findColumn } from './cells.ts';
import { isRow } from './entry.ts';

/** The keys that lead to a value. */
export type Path = readonly string[];

/** CSV, and some Parquet, holds what is nested as a JSON string. */
export function opened(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function partOf(value: unknown, key: string): unknown {
  const whole = opened(value);
  return typeof whole === 'object' && whole !== null && Object.hasOwn(whole, key)
    ? Reflect.get(whole, key)
    : undefined;
}

export const valueAt = (record: unknown, path: Path): unknown => path.reduce(partOf, record);

/** Where a dotted name leads in a record. A key that has the dots in it wins, and case and spacing are free. */
export function findPath(record: unknown, name: string): Path | undefined {
  const whole = opened(record);
  if (!isRow(whole) && !Array.isArray(whole)) return undefined;
  const keys = Object.keys(whole);
  const parts = name.split('.');
  const exactly = (head: string) => (keys.includes(head) ? head : undefined);
  for (const find of [exactly, (head: string) => findColumn(keys, [head])])
    for (let count = parts.length; count > 0; count--) {
      const key = find(parts.slice(0, count).join('.'));
      if (key === undefined) continue;
      const rest = count === parts.length ? [] : findPath(partOf(whole, key), parts.slice(count).join('.'));
      if (rest) return [key, ...rest];
    }
  return undefined;
}
