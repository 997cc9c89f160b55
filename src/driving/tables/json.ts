// The records of a JSON array or of JSON Lines. Each is parsed only when asked for, so that a large file
// is never in memory as objects, and one bad record does not lose the others.
import { badInput } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { parseJson } from '../../base/json.ts';
import type { Entry } from './entry.ts';

const [QUOTE, BACKSLASH, COMMA, NEWLINE, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,\n[]{}');

const isBlank = (bytes: Buffer) => bytes.every((byte) => byte <= 0x20);

const simpleFieldsOf = (bytes: Buffer) =>
  Object.fromEntries(
    [...bytes.toString().matchAll(/"([^"]+)"\s*:\s*(?:"([^"]*)"|(\d+))/g)].map(([, key, ...values]) => [
      key,
      values.join(''),
    ]),
  );

function entryOf(bytes: Buffer, name: string, line: number): Entry {
  const place = `${name}, line ${line}`;
  return {
    place,
    read: () => parseJson(decodeText(bytes, place), name, line),
    salvage: () => simpleFieldsOf(bytes),
  };
}

/** Finds where the items of an array end. JSON.parse judges all that is inside them. */
function* itemsOf(bytes: Buffer, name: string): Generator<Entry> {
  let [depth, line, start, startLine] = [0, 1, -1, 1];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte <= 0x20) {
      if (byte === NEWLINE) line++;
      continue;
    }
    if (depth === 1 && (byte === COMMA || byte === CLOSE_ARRAY)) {
      if (start >= 0) yield entryOf(bytes.subarray(start, at), name, startLine);
      start = -1;
      if (byte === COMMA) continue;
      if (isBlank(bytes.subarray(at + 1))) return;
      throw badInput(`${name}, line ${line}: not valid JSON: there is more after the array ends`);
    }
    if (depth === 1 && start < 0) [start, startLine] = [at, line];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
  throw badInput(
    `${name}, line ${startLine}: not valid JSON: the array is cut short, or a quote or bracket is not closed`,
  );
}

function* linesIn(bytes: Buffer, name: string): Generator<Entry> {
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const found = bytes.indexOf(NEWLINE, start);
    const text = bytes.subarray(start, (start = found < 0 ? bytes.length : found + 1));
    if (!isBlank(text)) yield entryOf(text, name, line);
  }
}

/** Whether some bytes begin as JSON records do. */
export const looksLikeJson = (bytes: Buffer) =>
  /^\s*(\{|\[\s*([{"\]]|$))/.test(bytes.toString('utf8', 0, 4096));

export function jsonEntries(bytes: Buffer, name: string): Iterable<Entry> {
  const opening = bytes.toString('utf8', 0, 4096);
  if (/^\s*\[/.test(opening)) return itemsOf(bytes, name);
  // In JSON Lines the second line begins a record too; in one object spread over lines it is indented or a key.
  const second = bytes.indexOf(NEWLINE, opening.search(/\S|$/)) + 1;
  const isLines =
    /\.(jsonl|ndjson)$/i.test(name) ||
    (second > 0 && /^[\r\n]*\{/.test(bytes.toString('utf8', second, second + 64)));
  if (isLines || isBlank(bytes)) return linesIn(bytes, name);

  // One object is a record, unless it only wraps the list of them.
  const whole = entryOf(bytes, name, 1).read();
  const lists = Object.entries(Object(whole) as object).filter(([, value]) => Array.isArray(value));
  if (lists.length !== 1 || lists[0][0] === 'events') return [{ place: name, read: () => whole }];
  const [[key, records]] = lists as [string, unknown[]][];
  return records.map((record, index) => ({ place: `${name}, ${key}[${index}]`, read: () => record }));
}
