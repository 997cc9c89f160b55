// Column names and values as people and spreadsheets write them.
import { badInput } from '../../base/errors.ts';
import { remembering } from '../../base/memo.ts';

/** "Clip ID", "clip-id" and "clipId" are all "clipid". */
export const keyOf = remembering((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));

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
