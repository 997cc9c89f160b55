// Times and their units, as columns name them and cells hold them.
import { numberIn } from './cells.ts';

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
