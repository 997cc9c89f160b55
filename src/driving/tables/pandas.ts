// The layouts of pandas' `to_json` that are not lists of records.
import { isRow, type Row } from './entry.ts';

const isByRowNumber = (value: Row) =>
  Object.keys(value).length > 0 && Object.keys(value).every((key) => /^\d+$/.test(key));

/** The rows of a table saved by column, which is the default, or by `index`, or `split`. */
export function pandasRows(object: Row): unknown[] | undefined {
  const { columns, data } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((cells: unknown[]) =>
      Object.fromEntries(columns.map((name, column) => [String(name), cells[column]])),
    );
  const parts = Object.values(object);
  if (parts.length === 0 || !parts.every(isRow)) return undefined;
  if (!parts.every(isByRowNumber)) return isByRowNumber(object) ? parts : undefined;
  const names = Object.keys(object);
  const numbers = new Set(parts.flatMap((part) => Object.keys(part)));
  return [...numbers].map((row) =>
    Object.fromEntries(names.map((name, column) => [name, parts[column][row]])),
  );
}
