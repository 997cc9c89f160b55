// The circuit's equality against the interpreter's, on every pair of some values that are nearly alike.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Compilation } from '../../../src/engine/compiler/compile.ts';
import { Simulation } from '../../../src/engine/compiler/circuit/simulation.ts';
import { same } from '../../../src/engine/subject/equality.ts';
import { jobOf } from '../../support/jobs.ts';
import { PRELUDE, values } from '../../support/values.ts';

/** The model gives the value at `e.a`, and the oracle that at `e.b`. */
async function expectToAgree(texts) {
  const expression = `[${texts}][n]`;
  const last = texts.length - 1;
  const { subject } = await jobOf(
    {
      'events.ts': `import { range, record } from 'stepsweep';
        export const events = () => record({ a: range(0, ${last}), b: range(0, ${last}) });`,
      'model.ts': `${PRELUDE} export const initial = () => ({ out: 0 });
        export function step(s, { a: n }) { s.out = ${expression}; }`,
      'oracle.ts': `${PRELUDE} export const expected = ([{ b: n }]) => ({ out: ${expression} });`,
    },
    { length: 1 },
  );
  const compilation = new Compilation(subject);
  const { mismatch } = compilation.extend();
  const valueAt = new Function('n', `${PRELUDE} return ${expression};`);
  for (const a of texts.keys()) {
    const simulation = new Simulation(
      compilation.circuit,
      texts.map((_, b) => [a, b]),
    );
    for (const [b, text] of texts.entries())
      if (simulation.holds(mismatch, b) === same(valueAt(a), valueAt(b)))
        expect.fail(`they disagree on ${texts[a]} and ${text}, at ${a} and ${b}`);
  }
}

const texts = (length) =>
  fc.array(
    values.map(({ text }) => text),
    { minLength: length, maxLength: length },
  );

// Beyond a few cases, objects are matched by a key.
test.each([3, 24])('among %i generated values', (length) =>
  fc.assert(
    fc.property(texts(length), (each) => expectToAgree(each)),
    { seed: 1, numRuns: 12 },
  ),
);

test('among values that differ in the least way', () =>
  expectToAgree([
    ...['{}', '{ a: undefined }', '{ a: 0 }', '{ a: -0 }', "{ a: '0' }", '{ a: NaN }', '{ a: null }'],
    ...[
      '{ a: 0, b: 1 }',
      '{ b: 1, a: 0 }',
      "{ a: '0,b=1' }",
      '{ a: n > 11 ? 0 : 1 }',
      '{ length: 0 }',
      '{ a: n * 0 }',
    ],
    ...[
      '[]',
      '[,]',
      '[undefined]',
      '[0]',
      '[0, 0]',
      '[0, 1]',
      'named([], 0)',
      'named([], undefined)',
      '{ 0: 0 }',
    ],
  ]));

test('among words of bits that are sometimes something else', async () => {
  const side = (n, odd) => `({ out: e.kind & ${odd} ? [-0, NaN, null, '0', 0][e.other] : ${n} })`;
  const [actual, expected] = [side('e.n % 2000', 1), side('e.n & 1023', 2)];
  const { subject } = await jobOf(
    {
      'events.ts': `import { range, record } from 'stepsweep';
        export const events = () => record({ n: range(0, 2047), kind: range(0, 3), other: range(0, 4) });`,
      'model.ts': `export const initial = () => ({ out: 0 }); export const step = (s, e) => ${actual};`,
      'oracle.ts': `export const expected = ([e]) => ${expected};`,
    },
    { length: 1 },
  );
  const compilation = new Compilation(subject);
  const { mismatch } = compilation.extend();
  const both = new Function('e', `return [${actual}, ${expected}];`);
  for (const n of [0, 1, 1023, 1024, 2000])
    for (const kind of [0, 1, 2, 3])
      for (const other of [0, 1, 2, 3, 4])
        expect(new Simulation(compilation.circuit, [[n, kind, other]]).holds(mismatch, 0)).toBe(
          !same(...both({ n, kind, other })),
        );
});
