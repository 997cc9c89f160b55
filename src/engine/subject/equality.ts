// What it means for a model and an oracle to agree. compiler/equality.ts is the same as a circuit.
import { compileFunction } from 'node:vm';
import { isDeepStrictEqual } from 'node:util';
import type { Fields } from './subject.ts';

const isPlain = (value: object) => value.constructor === Object;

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

export type Comparer = (actual: Fields, expected: Fields) => readonly string[];

/**
 * Code that is quick to find two values equal if they are shaped like the example. It may miss
 * equal values of another shape, but never passes unequal ones.
 */
function quickTest(a: string, b: string, example: unknown): string {
  if (!Array.isArray(example) || example.length > 16) return `${a} === ${b}`;
  const shaped = [a, b].map((side) => `Array.isArray(${side}) && ${side}.length === ${example.length}`);
  return [
    ...shaped,
    ...example.map((item, index) => quickTest(`${a}[${index}]`, `${b}[${index}]`, item)),
  ].join(' && ');
}

/** Gives the fields that differ. It is generated, because V8 reads a named property far faster than a computed one. */
export function comparerFor(fields: readonly string[], example: Fields): Comparer {
  const tests = fields.map((field) => {
    const key = JSON.stringify(field);
    const quick = quickTest('x', 'y', example[field]);
    return `{ const x = a[${key}], y = b[${key}]; if (!(${quick}) && !same(x, y)) (found ??= []).push(${key}); }`;
  });
  const source = `const none = []; return (a, b) => { let found; ${tests.join('\n')} return found ?? none; };`;
  return (compileFunction(source, ['same']) as (equal: typeof same) => Comparer)(same);
}
