// The functions with which a subject builds the domain of its events.
import {
  isDomain,
  keyOf,
  type ArrayDomain,
  type Choice,
  type Data,
  type Domain,
  type RecordDomain,
  type Union,
} from './domain.ts';
import { rankOf } from './rank.ts';

/** The most values in a choice, and the most items in an array. */
const MAX_WIDTH = 4096;

function checkWidth(what: string, width: number, least: number): void {
  if (!Number.isInteger(width) || width < least || width > MAX_WIDTH) {
    throw new RangeError(`${what} must be a whole number from ${least} to ${MAX_WIDTH}, not ${width}`);
  }
}

function checkDomains(parts: readonly Domain[]): void {
  if (!parts.every(isDomain))
    throw new TypeError('each part must be a choice, range, record, array or union');
}

const MAX_DEPTH = 32;

/** Events are shared by all sequences, so nothing may be able to change one. */
function frozenCopy(value: unknown, depth: number): unknown {
  if (value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value)) return value;
  if (depth > MAX_DEPTH) throw new RangeError(`a choice's value is nested more than ${MAX_DEPTH} deep`);
  if (Array.isArray(value)) return Object.freeze(Array.from(value, (item) => frozenCopy(item, depth + 1)));
  if (typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype) {
    throw new TypeError(
      'a choice holds only strings, finite numbers, booleans, null, and plain objects and arrays of those',
    );
  }
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.freeze(
    Object.fromEntries(entries.map(([key, field]) => [key, frozenCopy(field, depth + 1)])),
  );
}

/** Domains are frozen, so that those in a module's variables need not be put back after each sequence. */
const choiceOf = <T>(values: T[]): Choice<T> =>
  Object.freeze({ kind: 'choice', values: Object.freeze(values) });

/** One of the values given. They are enumerated in this order, and shrink towards the first. */
export function choice<const T extends readonly Data[]>(...given: T): Choice<T[number]> {
  checkWidth('the number of values in a choice', given.length, 1);
  const values = given.map((value) => frozenCopy(value, 0) as T[number]);
  if (new Set(values.map(keyOf)).size < values.length) throw new RangeError('a choice lists a value twice');
  return choiceOf(values);
}

/** One of the whole numbers from `first` to `last`, both included. */
export function range(first: number, last: number): Choice<number> {
  checkWidth('the size of a range', last - first + 1, 1);
  return choiceOf(Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

/** An object with a value from each field's domain. The last field varies fastest. */
export function record<const Fields extends Record<string, Domain>>(fields: Fields): RecordDomain<Fields> {
  checkDomains(Object.values(fields));
  return Object.freeze({ kind: 'record', fields: Object.freeze({ ...fields }) });
}

/** Exactly `length` values from one domain. The last varies fastest. */
export function array<Item extends Domain>(item: Item, length: number): ArrayDomain<Item> {
  checkDomains([item]);
  checkWidth('the length of an array', length, 0);
  return Object.freeze({ kind: 'array', item, length });
}

/** Every value of the first option, then of the second, and so on. No value may be in two options. */
export function union<const Options extends readonly Domain[]>(...options: Options): Union<Options[number]> {
  checkDomains(options);
  checkWidth('the number of options in a union', options.length, 1);
  if (options.some((option, index) => options.slice(0, index).some((other) => overlap(option, other)))) {
    throw new RangeError('two options of a union share a value, which would be counted twice');
  }
  return Object.freeze({ kind: 'union', options: Object.freeze(options) });
}

function overlap(a: Domain, b: Domain): boolean {
  if (a.kind === 'union') return a.options.some((option) => overlap(option, b));
  if (a.kind === 'choice') return a.values.some((value) => rankOf(b, value) !== undefined);
  switch (b.kind) {
    case 'union':
    case 'choice':
      return overlap(b, a);
    case 'array':
      return a.kind === 'array' && a.length === b.length && (a.length === 0 || overlap(a.item, b.item));
    case 'record': {
      const names = Object.keys(b.fields);
      return (
        a.kind === 'record' &&
        Object.keys(a.fields).length === names.length &&
        names.every((name) => name in a.fields && overlap(a.fields[name], b.fields[name]))
      );
    }
  }
}
