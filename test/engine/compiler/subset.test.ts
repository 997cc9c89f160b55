// Constructs that must compile, and give what this process gives.
import { expect, test } from 'vitest';
import { jobOf } from '../../support/jobs.ts';

const EVENTS = [0, 1, 2, 3];

/** The oracle is a table of constants, so a wrong value cannot be wrong on both sides. */
async function compiled(body) {
  const run = new Function('n', `'use strict'; ${body}`);
  const job = await jobOf(
    {
      'events.ts': `import { range } from 'stepsweep'; export const events = () => range(0, 3);`,
      'model.ts': `const OUTER = 7;
        function run(n) { ${body} }
        export const initial = () => ({ text: '' });
        export function step(s, n) { s.text = '' + run(n); }`,
      'oracle.ts': `const ANSWERS = ${JSON.stringify(EVENTS.map((n) => String(run(n))))};
        export const expected = (history) => ({ text: ANSWERS[history[history.length - 1]] });`,
    },
    { length: 1 },
  );
  await job.compile('seed');
  return job;
}

test.each([
  'if (n > 1) { var x = n; } return x;',
  'if (n > 9) { var OUTER; } return OUTER;',
  'x = n; var x; return x;',
  'var n; return n;',
  'for (var i = 0; i < n; i++); return i;',
  'for (var [a, b] of [[1, n], [n, 2]]) if (a === n) break; return a + b;',
  'var all = []; for (var i = 0; i < 2; i++) all.push(() => i + n); return all[0]();',
  'switch (n) { case 1: var x = 5; case 2: return x; } return 0;',
  'function f(a, get = () => a) { var a = 9; return get() + a; } return f(n);',
  'const f = function g() { var g; return typeof g; }; return f() + n;',
  'var before = typeof f; var f = n; function f() {} return before + f;',
  'if ((n & 1) === 1 && n * n === 4) return /a/.test(n); return n;',
  'const f = () => /a/.test(1); if ((n & 1) === 1 && n * n === 4) return f(); return n;',
  "const v = [1, 2, {}, []][n]; return typeof v === 'number' ? v * 2 : 0;",
  'let turns = 0; while (n % 2 === 1 && n * n === 4) turns = 1; return turns;',
  'const f = () => (n % 2 === 1 && n * n === 4 ? f() : n); return f();',
])('%s compiles', async (body) => {
  const job = await compiled(body);
  expect(job.declined).toBeUndefined();
  expect(job.engine).toBe('lanes');
  const ranges = EVENTS.map((from) => ({ length: 1, from, to: from + 1 }));
  expect(await job.evaluator.count(ranges)).toMatchObject(EVENTS.map(() => ({ mismatches: 0, errors: 0 })));
});

test.each([
  'if (n % 2 === 1 && n * n === 9) return /a/.test(n); return n;',
  'const f = () => /a/.test(1); if (n % 2 === 1 && n * n === 4) f(); return n === 2 ? f() : n;',
])('%s is declined, since a sequence reaches it', async (body) => {
  expect((await compiled(body)).declined).toContain('a regular expression at model.ts:2');
});
