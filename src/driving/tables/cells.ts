// Column names and values as people and spreadsheets write them.
import { badInput } from '../../base/errors.ts';

/** "Clip ID", "clip-id" and "clipId" are all "clipid". */
export const keyOf = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The column with the first of some usual names that a table has. */
export function findColumn(columns: readonly string[], usual: readonly string[]): string | undefined {
  const keys = columns.map(keyOf);
  const key = usual.map(keyOf).find((name) => keys.includes(name));
  return key === undefined ? undefined : columns[keys.indexOf(key)];
}

export const isEmpty = (value: unknown) =>
  value === undefined || value === null || (typeof value === 'string' && value.trim() === '');

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DECIMAL_COMMA = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}(?:([,.])\d{3}(?:\1\d{3})+|([ '\u00a0\u202f])\d{3}(?:\2\d{3})*)$/;
const EITHER = /^[-+]?[1-9]\d{0,2},\d{3}$/;
/** A Unix time as a spreadsheet saves it, with most of its digits gone. */
const ROUNDED = /^\d[.,]\d{1,6}E\+(09|1\d)$/;

/** `field` names the value, for messages. */
export function numberIn(value: unknown, field: () => string): number {
  if (typeof value === 'bigint' || Number.isFinite(value)) return Number(value);
  const text = typeof value === 'string' ? value.trim() : '';
  if (ROUNDED.test(text))
    throw badInput(`${field()}: a spreadsheet has rounded ${text}; save all its digits`);
  if (DECIMAL.test(text) && Number.isFinite(Number(text))) return Number(text);
  if (EITHER.test(text)) throw badInput(`${field()}: the comma in ${text} is ambiguous; use a decimal point`);
  if (GROUPED.test(text)) return Number(text.replace(/[^\d-]/g, ''));
  if (DECIMAL_COMMA.test(text)) return Number(text.replace(',', '.'));
  const shown =
    typeof value === 'number'
      ? value
      : JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? Number(part) : part));
  throw badInput(`${field()}: ${isEmpty(value) ? 'missing' : `${shown} is not a number`}`);
}

export function booleanIn(value: unknown, field: () => string): boolean | undefined {
  if (isEmpty(value)) return undefined;
  const word = String(value).trim().toLowerCase();
  if (/^(true|t|yes|y|1|1\.0|pass)$/.test(word)) return true;
  if (/^(false|f|no|n|0|0\.0|fail)$/.test(word)) return false;
  throw badInput(`${field()}: "${word}" is neither true nor false`);
}

/** How many microseconds each unit of time is. */
const TIME_UNITS = { s: 1e6, ms: 1e3, us: 1, ns: 1e-3 };
export type TimeUnit = keyof typeof TIME_UNITS;

/** The unit that a name states, as in `time_ms`, `timeMs` or `Time (s)`. */
export function timeUnitIn(name: string): TimeUnit | undefined {
  const last = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.at(-1);
  if (/^(s|secs?|seconds?)$/.test(last ?? '')) return 's';
  if (/^(ms|msecs?|millis|milliseconds?)$/.test(last ?? '')) return 'ms';
  if (/^([uµμ]s|usecs?|micros|microseconds?|utime)$/.test(last ?? '')) return 'us';
  return /^(ns|nsecs?|nanos|nanoseconds?)$/.test(last ?? '') ? 'ns' : undefined;
}

export function microsecondsIn(value: unknown, unit: TimeUnit, field: () => string): number {
  const isDate = value instanceof Date || (typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]\d/.test(value));
  const time = isDate ? new Date(value).getTime() * 1000 : NaN;
  if (!Number.isNaN(time)) return time;
  // Microseconds keep any fraction, which still gives the order if they are really another unit.
  const number = numberIn(value, field);
  return unit === 'us' ? number : Math.round(number * TIME_UNITS[unit]);
}
