import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectAnything } from '../../../src/engine/heap/unusual.ts';
import { decode, encode } from '../../../src/engine/results/values.ts';
import { Incomparable, same } from '../../../src/engine/subject/equality.ts';
import { PRELUDE, values as written } from '../../support/values.ts';

expectAnything();

class Point {
  constructor(x) {
    this.x = x;
  }
}
const hidden = new WeakMap();
class Secret {
  #value;
  constructor(value) {
    this.#value = value;
  }
  get value() {
    return this.#value;
  }
}
class Shown {
  constructor(value) {
    remember(this, value);
  }
  get value() {
    return recall(this);
  }
}
const [remember, recall] = [(key, value) => hidden.set(key, value), (key) => hidden.get(key)];
const ring = (value) => {
  const node = { value };
  return Object.assign(node, { next: node });
};

const MAKERS = {
  'a Map': (n) => new Map([[1, n]]),
  "a Map's order": (n) => new Map([n, 1 - n].map((key) => [key, 0])),
  "a Set's order": (n) => new Set([n, 1 - n]),
  "an array's named key": (n) => Object.assign([1], { extra: n }),
  'a named key beside a hole': (n) => Object.assign(new Array(1), { extra: n }),
  'a symbol key': (n) => ({ [Symbol.for('key')]: n }),
  'a class instance': (n) => new Point(n),
  'a getter': (n) => new Shown(n),
  "an error's message": (n) => new Error(`${n}`),
  "an error's cause": (n) => new Error('', { cause: n }),
  'a date': (n) => new Date(n),
  'a typed array': (n) => Uint8Array.of(n),
  'a URL': (n) => new URL(`file:///${n}`),
  'a cycle': ring,
};

test.each(Object.entries(MAKERS))('%s counts', (_, make) => {
  expect([same(make(0), make(0)), same(make(0), make(1))]).toEqual([true, false]);
});

test.each([
  ['private fields', () => new Secret(0)],
  ['an iterator', () => [0].values()],
  ['a generator', () => (function* () {})()],
  ['a promise', () => Promise.resolve(0)],
  ['a WeakMap', () => new WeakMap()],
  ['a function', () => () => 0],
])('%s cannot be compared', (_, make) => {
  expect(() => same({ inner: [make()] }, { inner: [make()] })).toThrow(Incomparable);
});

const BUILT_INS = [
  [Temporal.PlainDate, [2020, 1, 1], [2020, 1, 2]],
  [Temporal.Duration, [1], [2]],
  [URL, ['file:///a'], ['file:///b']],
  [URLSearchParams, ['a'], ['b']],
  [Date, [0], [1]],
  [RegExp, ['a'], ['b']],
  [Uint8Array, [1], [2]],
  [ArrayBuffer, [1], [2]],
  [Number, [1], [2]],
  [Map, [], [[[1, 2]]]],
].map(([type, args, otherArgs]) => ({ name: type.name, type, args, otherArgs }));

test.each(BUILT_INS)('what is added to a $name counts', ({ type, args, otherArgs }) => {
  // A class for each value, as each side has its own.
  const subclassed = (n, from) =>
    new (class Tagged extends type {
      tag = n;
    })(...from);
  const withGetter = (n, from) =>
    new (class Tagged extends type {
      get tag() {
        return n;
      }
    })(...from);
  const assigned = (n, from) => Object.assign(new type(...from), { tag: n });
  for (const make of [subclassed, withGetter, assigned]) {
    const others = [make(0, args), make(1, args), make(0, otherArgs)];
    expect(others.map((other) => same(make(0, args), other))).toEqual([true, false, false]);
  }
});

test.each(BUILT_INS)('a $name with private fields cannot be compared', ({ type, args }) => {
  class Tagged extends type {
    #tag = 0;
    bump() {
      return ++this.#tag;
    }
  }
  expect(() => same(new Tagged(...args), new Tagged(...args))).toThrow('Tagged, which has private fields');
});

test('a missing property equals an undefined one, and an instance is no plain object', () => {
  expect([same({ a: undefined }, {}), same({ a: 1, b: 2 }, { b: 2, a: 1 }), same(NaN, NaN)]).toEqual([
    true,
    true,
    true,
  ]);
  expect([same(new Point(1), { x: 1 }), same([], {}), same(null, undefined)]).toEqual([false, false, false]);
});

test('on JSON data it is deep equality', async () => {
  const small = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, 1, '', null),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), tie('value'), { noNullPrototype: true }),
    ),
  })).value;
  await fc.assert(
    fc.property(
      small,
      small,
      (a, b) => same(a, b) === isDeepStrictEqual(a, b) && same(a, structuredClone(a)),
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test('two plain values are the same exactly when their normal forms are', async () => {
  const sample = await fc.sample(written, { seed: 1, numRuns: 400 });
  const made = () => new Function(`${PRELUDE} return [${sample.map(({ text }) => text)}];`)();
  const [ours, theirs] = [made(), made()];
  const wrong = sample.flatMap((a, i) =>
    sample.flatMap((b, j) =>
      same(ours[i], theirs[j]) === (a.form === b.form) ? [] : `${a.text}, ${b.text}`,
    ),
  );
  expect(wrong).toEqual([]);
});

test('a value survives being written as JSON', async () => {
  const key = fc.constantFrom('a', '$', 'value');
  const values = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    maxDepth: 3,
    key,
  });
  await fc.assert(
    fc.property(values, (value) => same(decode(JSON.parse(JSON.stringify(encode(value)))), value)),
    { seed: 1, numRuns: 500 },
  );
});
