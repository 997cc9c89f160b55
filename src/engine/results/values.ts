// Values that a subject gave, as JSON that keeps what they were. What JSON lacks is an object with a "$" tag.
import { types } from 'node:util';
import { temporalText } from '../../base/temporal.ts';

const MAX_DEPTH = 32;

interface Tagged {
  readonly $: string;
  readonly value?: unknown;
}

const tagged = (tag: string, value?: unknown): Tagged => ({ $: tag, value });

export const isTagged = (value: unknown): value is Tagged =>
  typeof value === 'object' && value !== null && '$' in value;

const mapValues = (record: object, change: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

function encodeObject(value: object, ancestors: unknown[]): unknown {
  const encodePart = (part: unknown) => encode(part, ancestors);
  function properties(): Record<string, unknown> {
    const copy: Record<PropertyKey, unknown> = { ...value };
    for (const key in copy) copy[key] = encodePart(copy[key]);
    for (const key of Object.getOwnPropertySymbols(copy)) copy[key.toString()] = encodePart(copy[key]);
    return copy;
  }
  if (Array.isArray(value)) {
    const items = [...(value as unknown[])].map(encodePart);
    return Object.keys(value).every((key) => key in items)
      ? items
      : tagged('Array', { ...properties(), length: value.length });
  }
  if (Object.getPrototypeOf(value) === Object.prototype && !isTagged(value)) return properties();
  if (types.isMap(value))
    return tagged(
      'Map',
      [...value].map((entry) => entry.map(encodePart)),
    );
  if (types.isSet(value)) return tagged('Set', [...value].map(encodePart));
  if (types.isDate(value)) return tagged('Date', encodePart(value.getTime()));
  const text = types.isRegExp(value) || value instanceof URL ? value.toString() : temporalText(value);
  if (text !== undefined) return tagged('instance', { class: value.constructor.name, text, ...properties() });
  if (types.isTypedArray(value))
    return tagged('instance', { class: value.constructor.name, items: [...value].map(encodePart) });
  if (types.isAnyArrayBuffer(value))
    return tagged('instance', { class: 'ArrayBuffer', items: [...new Uint8Array(value)] });
  const { constructor } = (Object.getPrototypeOf(value) ?? {}) as { constructor?: unknown };
  if (constructor === Object || typeof constructor !== 'function')
    return isTagged(value) ? tagged('Object', properties()) : properties();
  return tagged('instance', {
    class: constructor.name,
    ...(value instanceof Error && { message: value.message }),
    ...properties(),
  });
}

export function encode(value: unknown, ancestors: unknown[] = []): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return value;
  switch (typeof value) {
    case 'undefined':
      return tagged('undefined');
    case 'function':
      return tagged('function', value.name);
    case 'object': {
      if (ancestors.includes(value)) return tagged('cycle');
      if (ancestors.length === MAX_DEPTH) return tagged('deeper');
      ancestors.push(value);
      const encoded = encodeObject(value, ancestors);
      ancestors.pop();
      return encoded;
    }
    default:
      return tagged(typeof value, (value as number | bigint | symbol).toString());
  }
}

/** What cannot be made again, such as an instance of the subject's own class, stays tagged. */
export function decode(json: unknown): unknown {
  if (Array.isArray(json)) return json.map(decode);
  if (!isTagged(json)) return typeof json === 'object' && json ? mapValues(json, decode) : json;
  const { $: tag, value } = json;
  switch (tag) {
    case 'undefined':
      return undefined;
    case 'number':
      return Number(value);
    case 'bigint':
      return BigInt(value as string);
    case 'Map':
      return new Map(decode(value) as [unknown, unknown][]);
    case 'Set':
      return new Set(decode(value) as unknown[]);
    case 'Date':
      return new Date(decode(value) as number);
    case 'Array':
      return Object.assign([], decode(value));
    case 'Object':
      return mapValues(value as object, decode);
    default:
      return value === undefined ? { $: tag } : tagged(tag, decode(value));
  }
}
