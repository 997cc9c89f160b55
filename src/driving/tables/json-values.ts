// One JSON value as Python writes it, with every digit of its ids.
import { decodeText } from '../../base/files.ts';
import { parseJson } from '../../base/json.ts';

/** `lists` is how many lists deep to look. Ids are not in a record's own lists, which are most of its size. */
function hasRounded(value: unknown, lists: number, depth = 0): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null || depth > 8) return false;
  if (Array.isArray(value)) return lists > 0 && value.some((item) => hasRounded(item, lists - 1, depth + 1));
  return Object.values(value).some((part) => hasRounded(part, lists, depth + 1));
}

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?:\.0+)?(?![\d.eE])/g;

const STRING_OR_NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;

/** Python writes NaN and Infinity, which JSON has not. They are missing values. */
function parseAsPythonWrites(text: string, name: string, line: number): [json: string, value: unknown] {
  try {
    return [text, JSON.parse(text)];
  } catch {
    const json = text.replace(STRING_OR_NOT_FINITE, (all, word?: string) => (word ? 'null' : all));
    return [json, parseJson(json, name, line)];
  }
}

/** Whole numbers that a double would round, as 64-bit ids are, come as text. */
export function parseExactly(bytes: Buffer, name: string, line: number, lists = 0): unknown {
  const text = decodeText(bytes, `${name}, line ${line}`);
  const [json, value] = parseAsPythonWrites(text, name, line);
  if (!hasRounded(value, lists)) return value;
  return JSON.parse(
    json.replace(STRING_OR_LONG_INTEGER, (all, digits?: string) =>
      digits && !Number.isSafeInteger(Number(digits)) ? `"${digits}"` : all,
    ),
  );
}

/** The text and number fields that can be found in JSON that is not valid. */
export const simpleFieldsOf = (bytes: Buffer) =>
  Object.fromEntries(
    [...bytes.toString().matchAll(/"([^"]+)"\s*:\s*(?:"([^"]*)"|(-?\d+(?:\.\d*[1-9])?))/g)].map(
      ([, key, ...values]) => [key, values.join('')],
    ),
  );
