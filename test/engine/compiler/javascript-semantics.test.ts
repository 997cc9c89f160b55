// Corners of JavaScript that the compiler must keep exactly or decline.
import { describe, expect, test } from 'vitest';
import { Evaluator } from '../../../src/engine/sweep/evaluator.ts';
import { jobOf } from '../../support/jobs.ts';

const EVENTS = [0, 1, 2, 3];

/** Text that tells apart any two results: holes from undefined, -0 from 0, and '1' from 1. */
const SHOW = `function show(value) {
  if (!Array.isArray(value)) return Object.is(value, -0) ? '-0' : typeof value + ' ' + String(value);
  let text = '[' + value.length;
  value.forEach((item, index) => { text += ', ' + index + ': ' + show(item); });
  return text + ']';
}`;
const PRELUDE = `const EMPTY = Object.freeze([]); const ONE = Object.freeze([1]); ${SHOW}`;

/** What the body gives for each event when this process runs it, or null where it throws. */
function answersOf(body) {
  const run = new Function('n', `'use strict'; ${PRELUDE} return show((() => { ${body} })());`);
  return EVENTS.map((n) => {
    try {
      return run(n);
    } catch {
      return null;
    }
  });
}

/** The oracle is a table of constants, so a wrong value cannot be wrong on both sides. */
async function compiled(body, answers = EVENTS.map(() => '')) {
  const files = {
    'events.ts': `import { choice } from 'stepsweep'; export const events = () => choice(${EVENTS});`,
    'model.js': `${PRELUDE}
      function run(n) { ${body} }
      export const initial = () => ({ out: '' });
      export function step(s, n) { s.out = show(run(n)); }`,
    'oracle.ts': `const ANSWERS = ${JSON.stringify(answers)};
      export const expected = (history) => ({ out: ANSWERS[history[0]] });`,
  };
  const job = await jobOf(files, { model: 'model.js', length: 1 });
  await job.compile('seed');
  return job;
}

async function expectExact(body) {
  const answers = answersOf(body);
  const job = await compiled(body, answers);
  expect(job.declined).toBeUndefined();
  const ranges = EVENTS.map((from) => ({ length: 1, from, to: from + 1 }));
  const counts = await job.evaluator.count(ranges);
  expect(counts).toEqual(await new Evaluator(job.subject).count(ranges));
  expect(counts).toMatchObject(answers.map((answer) => ({ mismatches: 0, errors: answer === null ? 1 : 0 })));
}

const CALLBACK_METHODS =
  'every filter find findIndex findLast findLastIndex flatMap forEach map reduce some'.split(' ');

/** In each body `n` is the event, from 0 to 3. */
const EXACT = {
  'keys that are no indices': [
    'const a = n ? [1] : []; a[-1] = 7; return [a.pop(), a.length, a[-1]];',
    'const a = [1].slice(n); a[-1] = 7; a[-2] = 8; return [a.at(-1), a.at(-2)];',
    'const a = [1]; a[Infinity] = a[-Infinity] = a[NaN] = 7; return a.at([Infinity, -Infinity, NaN, 1][n]);',
    "const a = [1]; a[[0.5, '01', '-0', -0][n]] = 7; return [a, a[0.5], a['01'], a['-0'], a.at(0.5)];",
    'const a = []; a[-1] = n; return [a.shift(), a.findLast(() => true), a.lastIndexOf(n), a.slice(-1)];',
  ],
  'indices that need converting': [
    '[-0, -1.5, NaN, Infinity]',
    "[undefined, null, '1', true]",
    '[-Infinity, -4, 2.9, 3]',
  ].flatMap((indices) =>
    [
      '[a.at(i), a.slice(i), a.slice(1, i), a.indexOf(5, i), a.lastIndexOf(5, i), a.includes(6, i), a.join(i)]',
      '[a.slice().fill(0, i), a.slice().fill(0, 1, i), a.slice().splice(i), a.splice(1, i, 8), a]',
      'a.with(i, 0)',
      'Array.from({ length: i === Infinity ? 0 : i }, (_, index) => index)',
    ].map((result) => `const a = [5, 6, 5], i = ${indices}[n]; return ${result};`),
  ),
  'callbacks that are no functions': [
    ...CALLBACK_METHODS.map((name) => `return [].${name}([() => 1, undefined, null, {}][n]);`),
    'return [].reduce([() => 1, undefined, null, 1][n], 0);',
    'return Array.from([], [() => 1, undefined, null, 1][n]);',
  ],
  'callbacks that change the array': [
    ...CALLBACK_METHODS.map(
      (name) => `const a = [1, 2, 3], seen = [];
        const result = a.${name}((item, index) => {
          seen.push(item, index);
          if (seen.length === 2 && n > 0) { a.length = 1; if (n === 2) a.length = 3; if (n === 3) a[3] = 9; }
          return ${name === 'every' || name === 'filter'};
        });
        return [result, seen, a];`,
    ),
    'const a = [1, 2, 3]; return a.map((x) => { if (n === x) a.shift(); return x; }).filter(() => true);',
    'const a = [1, 2]; return [a.map((x) => (n ? a.push(x) : 0)), a];',
    'const a = [1, 2, 3]; return Array.from(a, (x) => (x === n ? a.pop() : x));',
    'const a = [1, 2], seen = []; for (const x of a) { seen.push(x); if (x === n) a.push(7); } return seen;',
  ],
  holes: [
    'a.includes(undefined)',
    '[a.indexOf(undefined), a.lastIndexOf(undefined)]',
    '[a.findIndex((x) => x === undefined), a.some((x) => x === undefined), a.every((x) => x > 0)]',
    "a.join('-')",
    "a.reduce((text, x, index) => text + '/' + x + index)",
    '[[...a], Array.from(a), [0, 1].flatMap(() => a)]',
    '[a.pop(), a.push(4), a.fill(1, 2), a.at(0)]',
  ].map(
    (result) => `const a = new Array(3); if (n > 0) a[n - 1] = n; if (n > 1) a[2] = 5; return ${result};`,
  ),
  'writes to the length': [
    "const a = [1]; a[n ? 'length' : 0] = 3; return a;",
    "const a = [1]; a[n ? 'length' : 0] = -1; return a;",
    'const a = [1], o = {}; (n ? a : o).length = 1.5; return [a, o.length];',
    'const a = [1, 2]; a.length = [-0, NaN, 1, 4][n]; return a;',
    'const a = [1, 2]; a.length = n; a.length = 2; return a;',
  ],
  destructuring: [
    'const a = [0, 0]; let i = 0; [a[i++] = i] = [n ? undefined : 5]; return a;',
    'const a = [0, 0]; let i = 0; ({ x: a[i++] = i } = { x: n ? undefined : 5 }); return a;',
    'const from = [1], a = []; [a[(from[0] = n, 0)]] = from; return a;',
    'const from = { x: 1 }, a = []; ({ x: a[(from.x = n, 0)] } = from); return a;',
    'const from = [1, 2], a = []; [, ...a[(from[1] = n, 0)]] = from; return a;',
    'const log = [], o = {}; ({ [log.push(1)]: o[log.push(2)] = log.push(3) } = n ? {} : { 1: 0 }); return log;',
    'const a = [n, 5]; [a[1], a[0]] = a; return a;',
    'const [a = b, b = 1] = n ? [n] : []; return [a, b];',
    'const {} = [null, undefined, 0, ""][n]; return 1;',
  ],
  scopes: [
    'const x = [1]; if (n) for (const x of x) return x; return 0;',
    'const x = 1; let f; for (const x of [(f = () => x)]); return n ? f() : 0;',
    'if (n) return typeof x; let x = 1; return x;',
    'switch (n) { case 0: let x = 1; case 1: x = 2; return x; default: return 3; }',
    'const later = []; for (let i = 0, first = () => i; i < n; i++) later.push(first, () => i++); return later.map((f) => f());',
    'const f = function g(a = () => b, b = n) { if (n === 3) g = 1; return a(); }; return f();',
  ],
  'order of evaluation': [
    'let a = [1, 2], i = 0; const old = a; a[i++] += ((a = [7]), (old[0] = 5), n); return [old, a, i];',
    'const a = [n]; return [...a, a.push(1), ...a];',
    'const o = { x: 1 }; const p = { ...o, y: (o.x = n) }; return Object.entries(p);',
    'const o = { f() { return this.x; }, x: n }; return [o.f((o.f = null)), o.f?.(o.x++), o.x];',
    'let i = 0; switch (n) { case i++: return i; default: i += 5; case i++: return i; case i++: } return -i;',
    'return Object.keys({ b: 1, 2: n, a: 1, 1: 1, ...{ b: 2, 0: 0 } });',
  ],
  'sources of Array.from that have no items': ['return Array.from([5, true, {}, null][n]);'],
  'feature tests': [
    'return [typeof [].toSpliced, typeof [].group, typeof new Map().getOrInsert, typeof new Map().union, typeof new Set().union];',
    "return [typeof Object.groupBy, typeof Math.f16round, typeof Error.isError, typeof ''.isWellFormed, typeof Symbol.dispose];",
    "return ['findLast', 'group', 'toSorted', 'length'][n] in [];",
    "return [['stack', 'cause', 'message', 'name'][n] in new Error(), Object.hasOwn(new Error(), 'stack')];",
    'return [[].__proto__ === Array.prototype, [] instanceof Iterator];',
  ],
  'what Node 26 has': [
    'return [Math.f16round(n / 3), [...new Float16Array([n / 3, 1e5])]];',
    'const m = new Map([[1, 5]]); return [m.getOrInsert(n, 7), m.getOrInsert(n, 8), [...m]];',
    'const m = new Map([[1, 5]]); return [m.getOrInsertComputed(-n, (key) => (m.set(key, 0).set(9, 9), key)), [...m]];',
    'return new Map([[0, 1], [1, 1]]).getOrInsertComputed(n, n ? () => 2 : 2);',
    ...'union intersection difference symmetricDifference'
      .split(' ')
      .flatMap((name) => [
        `return [...new Set([3, 2, 1]).${name}(new Set([1, 0, 2, 5].slice(n)))];`,
        `return [...new Set([3, 2, 1].slice(n)).${name}(new Map([[1, 0], [2, 0]]))];`,
      ]),
    'const a = new Set([1, n]), b = new Set([[], [1], [1, 2, 0], [0]][n]); return [a.isSubsetOf(b), a.isSupersetOf(b), a.isDisjointFrom(b)];',
    ...'every find forEach reduce some'.split(' ').flatMap((name) => [
      `const a = new Set([1, 2, 3].slice(n)), seen = [];
       return [a.values().${name}((...args) => (seen.push(args), seen.length === 1 && a.add(4), args[0] === 2)), seen];`,
      `return [].values().${name}(n ? () => 1 : 1);`,
    ]),
    'const it = [5, 6].entries(); if (n) it.next(); return it.toArray();',
  ],
  operators: [
    "let x = ['1', null, undefined, true][n]; return [x++, x, -x, x == 2, `${x}`];",
    'const x = [0, -0, NaN, -1][n]; return [x * 0, x % 1, Math.max(x, -0), Math.min(x, 0), x >>> 0, [x].includes(NaN)];',
    "const x = ['s', 1, true, {}][n]; x.y = 1; return x.y;",
  ],
};

describe.each(Object.entries(EXACT))('%s', (_, bodies) => {
  test.each(bodies)('%s', expectExact);
});

const WRITE = 'a write to an event, a history or a module-level value';

test.each([
  ...['push()', 'unshift()', 'pop()', 'shift()', 'splice()', 'reverse()', 'fill(0)'].map((call) => [
    `if (n === 3) EMPTY.${call};`,
    WRITE,
  ]),
  ['ONE.push(...[1].slice(1));', WRITE],
  ['ONE.fill(0, 1);', WRITE],
  ...['concat()', 'reverse()', 'shift()', 'slice()', 'splice(0)', 'unshift(1)'].map((call) => [
    `[1, , n].${call};`,
    'on an array that may have holes',
  ]),
  ['[1].concat(n ? [, 1] : 2);', 'concat() on an array that may have holes'],
  ["const a = [1]; a[n ? 'length' : 0] = 3; a.slice();", 'slice() on an array that may have holes'],
  ['const a = [1, 2]; a.map(() => n && a.pop()).slice();', 'slice() on an array that may have holes'],
  ['const a = []; const [x = a.push(1, 2), y] = a;', 'an array that changes length while it is destructured'],
  ['[].join({ toString: () => n++ });', 'an object where a number or a string is needed'],
  ['new Error({ toString: () => n++ });', 'an object where a number or a string is needed'],
  ['new Set([1]).values().map((x) => x + n);', 'the property map of a function or an iterator'],
  [
    'new Set().union({ size: 0, has: () => n++, keys: () => [].values() });',
    'union() with something other than',
  ],
  ['Object.groupBy([n], (x) => x);', 'a call of Object.groupBy'],
  ["'union' in new Set();", 'asking whether this value has a key'],
  ['try { null.x; } catch (error) { return error.message; }', 'an error that JavaScript threw.message'],
  ['using held = null;', 'a using declaration'],
  ['for (using held of [null]);', 'a using declaration'],
  ['[1].map(function () { return this; }, n);', 'map() with 2 arguments'],
  ["let text = 'ab'; for (let i = 0; i < 32; i++) text += text;", 'a string too long'],
  ["let text = 'ab'; for (let i = 0; i < 32; i++) text = `${text}${text}`;", 'a string too long'],
])('%s is declined', async (body, reason) => {
  expect((await compiled(body)).declined).toContain(reason);
});
