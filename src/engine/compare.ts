// What it means for a model and an oracle to agree. compiler/equality.ts is the same as a circuit.
import { compileFunction } from 'node:vm';
import { isDeepStrictEqual } from 'node:util';
import type { Fields } from '../subjects/subject.ts';

const isPlain = (value: object) => Object.getPrototypeOf(value) === Object.prototype;

/** Equality of data. NaN equals itself, and a missing property equals an undefined one. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) {
      if (a[index] !== b[index] && !same(a[index], b[index])) return false;
    }
    return true;
  }
  if (!isPlain(a) || !isPlain(b)) return isDeepStrictEqual(a, b);
  for (const key in a) if (!same((a as Fields)[key], (b as Fields)[key])) return false;
  for (const key in b) if ((a as Fields)[key] === undefined && (b as Fields)[key] !== undefined) return false;
  return true;
}

type Comparer = (actual: Fields, expected: Fields) => readonly string[];

/** Gives the fields that differ. It is generated, because V8 reads a named property far faster than a computed one. */
export function comparerFor(fields: readonly string[]): Comparer {
  const tests = fields
    .map((field) => JSON.stringify(field))
    .map((key) => `if (a[${key}] !== b[${key}] && !same(a[${key}], b[${key}])) (found ??= []).push(${key});`);
  const source = `const none = []; return (a, b) => { let found; ${tests.join('\n')} return found ?? none; };`;
  return (compileFunction(source, ['same']) as (equal: typeof same) => Comparer)(same);
}
