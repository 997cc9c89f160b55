import * as v from 'valibot';
import { badInput, messageOf } from './errors.ts';

export const formatJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

const LONG_LIST = 100;

const hasLongList = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  depth > 0 &&
  ((Array.isArray(value) && value.length > LONG_LIST) ||
    Object.values(value).some((part) => hasLongList(part, depth - 1)));

/** A document in pieces, since a string cannot hold the largest. A long list gets a line for each item. */
export function* jsonPieces(value: unknown, indent = 2): Generator<string> {
  if (!hasLongList(value, indent ? 4 : 2)) {
    yield JSON.stringify(value ?? null, null, indent);
    return;
  }
  const isList = Array.isArray(value);
  let separator = isList ? '[\n' : '{\n';
  for (const [key, part] of isList ? value.entries() : Object.entries(value as object)) {
    if (part === undefined && !isList) continue;
    yield isList ? separator : `${separator}${JSON.stringify(key)}: `;
    yield* jsonPieces(part, isList && value.length > LONG_LIST ? 0 : indent);
    separator = ',\n';
  }
  yield isList ? '\n]' : '\n}';
}

/** `firstLine` is the line of the source on which the text begins. */
export function parseJson(text: string, source: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = firstLine + text.slice(0, Number(position ?? 0)).split('\n').length - 1;
    const place = position === undefined && firstLine === 1 ? source : `${source}, line ${line}`;
    throw badInput(
      `${place}: not valid JSON: ${message.replace(/ at position .*/, '').replace(/\s+/g, ' ')}`,
    );
  }
}

/** Checks a value against a schema. The error names the source, the place and the cause. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  source: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = (issue.path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
  throw badInput([source, place, causeOf(issue)].filter(Boolean).join(': '));
}

function causeOf(issue: v.BaseIssue<unknown>): string {
  if (issue.expected === 'never') return 'unknown field';
  if (issue.received === 'undefined') return 'missing';
  return issue.message.replace(/^Invalid \w+: E/, 'e');
}

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER) => {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
};

/** Where two JSON documents first differ, as "a.b[2] was 1 but is now 2" in the verbs given. */
export function firstDifference(
  a: unknown,
  b: unknown,
  verbs: readonly [string, string],
  path = '',
): string | undefined {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) {
    const show = (value: unknown) => (value === undefined ? 'absent' : JSON.stringify(value));
    return a === b ? undefined : `${path} ${verbs[0]} ${show(a)} but ${verbs[1]} ${show(b)}`;
  }
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const step = Array.isArray(a) ? `[${key}]` : path === '' ? key : `.${key}`;
    const found = firstDifference(Reflect.get(a, key), Reflect.get(b, key), verbs, path + step);
    if (found !== undefined) return found;
  }
  return undefined;
}
