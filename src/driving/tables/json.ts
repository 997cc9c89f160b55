// The records of a JSON array, of JSON Lines, or of an object that wraps them. Each is parsed only when
// asked for, so that a large file is never in memory, and one bad record does not lose the others.
import { badInput } from '../../base/errors.ts';
import { findColumn } from './cells.ts';
import { isRow, type Entry, type OnProgress, type Row } from './entry.ts';
import { CHUNK_BYTES, wholeSlice, type Input } from './input.ts';
import { parseExactly, simpleFieldsOf } from './json-values.ts';
import { pandasRows } from './pandas.ts';
import { Scanner } from './scanner.ts';

export interface JsonOptions {
  /** Tells a file's one record from an object that wraps the records. */
  readonly isRecord?: (object: Row) => boolean;
  readonly onProgress?: OnProgress;
}

const WRAPPERS = ['results', 'rows', 'traces', 'annotations'];
/** No list inside one record is this long. */
const LONG_LIST_BYTES = 8 * CHUNK_BYTES;

const entryOf = (bytes: Buffer, file: string, line: number, place = `${file}, line ${line}`): Entry => ({
  file,
  place,
  read: () => parseExactly(bytes, file, line),
  salvage: () => simpleFieldsOf(bytes),
});

const invalid = ({ name }: Input, line: number, cause: string) =>
  badInput(`${name}, line ${line}: not valid JSON: ${cause}`);
const cutShort = (input: Input, line: number, what: string) =>
  invalid(input, line, `the ${what} is cut short, or a quote or bracket is not closed`);

function requireEnd(scanner: Scanner, what: string): void {
  if (scanner.peek()) throw invalid(scanner.input, scanner.line, `there is more after the ${what} ends`);
}

/** The items of the array that is next. `key` is its name, if it is in a wrapper. */
function* itemsOf(scanner: Scanner, { onProgress }: JsonOptions, key?: string): Generator<Entry> {
  const { input } = scanner;
  scanner.take('[');
  for (let index = 0; !scanner.take(']');) {
    if (scanner.take(',')) continue;
    const { at, line } = scanner;
    if (!scanner.passValue() || !',]'.includes(scanner.peek())) throw cutShort(input, line, 'array');
    yield entryOf(scanner.since(at), input.name, line, key && `${input.name}, ${key}[${index++}]`);
    onProgress?.(scanner.at, input.size);
  }
}

function* linesIn(scanner: Scanner, { onProgress }: JsonOptions): Generator<Entry> {
  while (scanner.peek()) {
    const { at, line, input } = scanner;
    scanner.passLine();
    yield entryOf(scanner.since(at), input.name, line);
    onProgress?.(scanner.at, input.size);
  }
}

/** A list that is left in the file. */
class LongList {
  constructor(readonly entries: Iterable<Entry>) {}
}

/** The members of the object that is next, or of the rest of it. Each leaves the scanner at its value. */
function* keysOf(scanner: Scanner): Generator<string> {
  const { input } = scanner;
  while (!scanner.take('}')) {
    if (scanner.take(',')) continue;
    const { at, line } = scanner;
    if (scanner.peek() !== '"' || !scanner.passValue()) throw cutShort(input, line, 'object');
    const key = String(parseExactly(scanner.since(at), input.name, line));
    if (!scanner.take(':')) throw cutShort(input, line, 'object');
    scanner.peek();
    yield key;
  }
  requireEnd(scanner, 'object');
}

function passMember(scanner: Scanner): void {
  const { input, line } = scanner;
  if (!scanner.passValue()) throw cutShort(input, line, 'object');
}

/** A large object, without its long lists. It stops at a wrapper's, so that the file is passed only once. */
function outlineOf(scanner: Scanner, options: JsonOptions): Row {
  const { input } = scanner;
  const members = new Map<string, unknown>();
  function* lastList(key: string) {
    yield* itemsOf(scanner, options, key);
    for (const rest = keysOf(scanner); !rest.next().done;) passMember(scanner);
  }
  scanner.take('{');
  for (const key of keysOf(scanner)) {
    const { at, line } = scanner;
    const isLong = scanner.peek() === '[' && !new Scanner(input, at).passValue(LONG_LIST_BYTES);
    if (isLong && findColumn([key], WRAPPERS))
      return { ...Object.fromEntries(members), [key]: new LongList(lastList(key)) };
    passMember(scanner);
    members.set(
      key,
      isLong
        ? new LongList(itemsOf(new Scanner(input, at, line), options, key))
        : parseExactly(scanner.since(at), input.name, line, 2),
    );
  }
  return Object.fromEntries(members);
}

/** The key of the records: a usual one, or else that of the only list, or of the only list of objects. */
function wrapperIn(object: Row): string | undefined {
  const where = (test: (value: unknown) => boolean) => Object.keys(object).filter((key) => test(object[key]));
  const long = where((value) => value instanceof LongList);
  const filled = [...long, ...where((value) => Array.isArray(value) && isRow(value[0]))];
  const lists = [...long, ...where(Array.isArray)];
  const usual = [long, filled, lists].map((keys) => findColumn(keys, WRAPPERS)).find(Boolean);
  if (lists.includes('events')) return findColumn(filled, WRAPPERS);
  return usual ?? [lists, filled].find((keys) => keys.length === 1)?.[0];
}

function* objectEntries(scanner: Scanner, options: JsonOptions): Generator<Entry> {
  const { input } = scanner;
  const file = input.name;
  const whole = () => parseExactly(wholeSlice(input, 0, input.size, 'one record'), file, 1, 2);
  const isLarge = input.size > LONG_LIST_BYTES && scanner.peek() === '{';
  const object = isLarge ? outlineOf(scanner, options) : whole();
  const rows = isRow(object) ? pandasRows(object) : undefined;
  const key = isRow(object) && !rows && !options.isRecord?.(object) ? wrapperIn(object) : undefined;
  const list = key === undefined ? rows : (object as Record<string, unknown[] | LongList>)[key];
  if (!list) yield { file, place: file, read: isLarge ? whole : () => object };
  else if (list instanceof LongList) yield* list.entries;
  else
    for (const [index, record] of list.entries())
      yield { file, place: `${file}, ${rows ? `row ${index + 1}` : `${key}[${index}]`}`, read: () => record };
}

/** Whether a file begins as JSON records do. */
export const looksLikeJson = ({ slice }: Input) => {
  const opening = slice(0, 4096).toString();
  return /^\s*(\{|\[\s*([{"\]]|$))/.test(opening);
};

/** In JSON Lines the second line begins a record too; in one object spread over lines it is indented or a key. */
function isLines(input: Input): boolean {
  if (/\.(jsonl|ndjson)$/i.test(input.name)) return true;
  const scanner = new Scanner(input);
  if (!scanner.peek()) return true;
  scanner.passLine();
  return /^[\r\n]+\{/.test(input.slice(scanner.at, scanner.at + 64).toString());
}

export function* jsonEntries(input: Input, options: JsonOptions): Generator<Entry> {
  const scanner = new Scanner(input);
  if (scanner.peek() === '[') {
    yield* itemsOf(scanner, options);
    requireEnd(scanner, 'array');
  } else yield* isLines(input) ? linesIn(scanner, options) : objectEntries(scanner, options);
  options.onProgress?.(input.size, input.size);
}
