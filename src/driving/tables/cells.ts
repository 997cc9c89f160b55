// Column names and values as people and spreadsheets write them.
import { badInput } from '../../base/errors.ts';
import { remembering } from '../../base/memo.ts';

const spellings = remembering((name) => ({ key: name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') }));

/** "Clip ID", "clip-id" and "clipId" are all "clipid". */
export const keyOf = (name: string) => spellings(name).key;

/** The column with the first of some usual names that a table has. */
export function findColumn(columns: readonly string[], usual: readonly string[]): string | undefined {
  const keys = columns.map(keyOf);
  const key = usual.map(keyOf).find((name) => keys.includes(name));
  return key === undefined ? undefined : columns[keys.indexOf(key)];
}

export const isEmpty = (value: unknown) =>
  value === undefined ||
  value === null ||
  Number.isNaN(value) ||
  (typeof value === 'string' && value.trim() === '');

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
  throw badInput(
    `${field()}: ${isEmpty(value) && !Number.isNaN(value) ? 'missing' : `${shown} is not a number`}`,
  );
}

/** A name, unless the value is empty or can be none. Rounded numbers would make two names one. */
export function nameIn(value: unknown, field: () => string): string | undefined {
  if (isEmpty(value) || !['string', 'number', 'bigint'].includes(typeof value)) return undefined;
  const name = String(value).trim();
  if (ROUNDED.test(name) || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER))
    throw badInput(`${field()}: ${name} has been rounded; save it as text, with all its digits`);
  return name;
}

export function booleanIn(value: unknown, field: () => string): boolean | undefined {
  if (isEmpty(value)) return undefined;
  const word = String(value).trim().toLowerCase();
  if (/^(nan|null|none|<?na>?|n\/a)$/.test(word)) return undefined;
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

/** A time whose unit comes from its file's types, whatever its column is called. */
export class TypedTime {
  readonly microseconds: number;

  constructor(count: bigint | number, unit: TimeUnit) {
    // Unix nanoseconds are too many for a double, so they are divided first.
    this.microseconds = unit === 'ns' ? Number(BigInt(count) / 1000n) : Number(count) * TIME_UNITS[unit];
  }
}

const DATE =
  /^(\d{4}[-/]\d\d[-/]\d\d)[T ](\d\d?:\d\d(?::\d\d)?)(?:[.,](\d+))? ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?$/i;
/** As pandas and spreadsheets write one: "0 days 00:00:02.5". */
const DURATION = /^(?:(\d+) days?,? )?(\d+):([0-5]\d):([0-5]\d)(?:[.,](\d+))?$/;

/** A date with no zone is UTC, as it is in Parquet, so that no result depends on the machine's zone. */
function writtenTime(text: string): number {
  const fractionOf = (digits = '') => Number(digits.padEnd(6, '0').slice(0, 6));
  const date = DATE.exec(text);
  if (date) {
    const clock = date[2].replace(/^\d:/, '0$&');
    const zone = `${date.at(4) ?? '+00'}:${date.at(5) ?? '00'}`;
    return Date.parse(`${date[1].replaceAll('/', '-')}T${clock}${zone}`) * 1000 + fractionOf(date.at(3));
  }
  const duration = DURATION.exec(text);
  if (!duration) return NaN;
  const [hours, minutes, seconds] = duration.slice(2, 5).map(Number);
  const allHours = Number(duration.at(1) ?? 0) * 24 + hours;
  return ((allHours * 60 + minutes) * 60 + seconds) * TIME_UNITS.s + fractionOf(duration.at(5));
}

export function microsecondsIn(value: unknown, unit: TimeUnit, field: () => string): number {
  if (unit === 'us' && Number.isFinite(value)) return value as number;
  if (value instanceof TypedTime) return value.microseconds;
  if (value instanceof Date) return value.getTime() * 1000;
  const time = typeof value === 'string' ? writtenTime(value.trim()) : NaN;
  if (!Number.isNaN(time)) return time;
  // Microseconds keep any fraction, which still gives the order if they are really another unit.
  const number = numberIn(value, field);
  return unit === 'us' ? number : Math.round(number * TIME_UNITS[unit]);
}
