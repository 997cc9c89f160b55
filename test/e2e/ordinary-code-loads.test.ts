import { symlinkSync } from 'node:fs';
import { audit, prove, sweep } from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { modules, packageFiles, subjectFile } from '../support/project.ts';

/** A subject that holds only if `value` is 42. */
const answering = (top, files) =>
  subjectFile(
    'events: choice(0), length: 1, model: { initial: () => 0, step: () => value() }, invariants: { right: (n) => n === 42 }',
    top,
    files,
  );
const FROM = (specifier) => `import { value } from '${specifier}';`;
const RIGHT = 'export const value = () => 42;';
const WRONG = 'export const value = () => 0;';

const CASES = {
  'an unused clock, and the platform': [
    `import assert from 'node:assert'; const stamp = () => Date.now(), TABLE = new Float32Array([40]);
     const value = () => (assert(!process.env.NO_SUCH_VARIABLE), TABLE[0] + Buffer.from('ab').length);`,
  ],
  'a package that gives Node its module-sync build': [
    FROM('sync'),
    packageFiles(
      'sync',
      { 'right.mjs': RIGHT, 'wrong.mjs': WRONG },
      { exports: { 'module-sync': './right.mjs', default: './wrong.mjs' } },
    ),
  ],
  'using, and a match that is read at once': [
    `function value() { let n = 0; { using held = { [Symbol.dispose]: () => (n += 2) }; } return /(\\d+)/.test('a40') && n + +RegExp.$1; }`,
  ],
  'a namespace, an enum and a decorator': [
    `namespace N { export const two = 2; } enum E { A = 20 }
     const twice = (method) => () => 2 * method(); class C { @twice get() { return E.A; } }
     const value = () => new C().get() + N.two;`,
  ],
  "tsconfig's paths and legacy decorators": [
    FROM('@/value'),
    {
      'tsconfig.json':
        '{ "compilerOptions": { "experimentalDecorators": true, /* a comment */ "paths": { "@/*": ["./lib/*"] } } }',
      'lib/value.ts':
        'const answer = (_target, _key, property) => { property.value = () => 42; }; class C { @answer get() {} } export const value = () => new C().get();',
    },
  ],
  JSX: [
    FROM('./view'),
    {
      'tsconfig.json': { compilerOptions: { jsx: 'react', jsxFactory: 'h' } },
      'view.tsx': 'const h = (_, { n }) => n; export const value = () => <b n={42} />;',
    },
  ],
  'an import cycle': [
    FROM('./a.ts'),
    {
      'a.ts':
        "import { b } from './b.ts'; export function a() { return 40; } export const value = () => b + 1;",
      'b.ts': "import { a } from './a.ts'; export const b = a() + 1;",
    },
  ],
  '#imports': [
    FROM('#value'),
    { 'package.json': { imports: { '#value': './value.js' } }, 'value.js': RIGHT },
  ],
  'a folder beside a file of its name': [
    FROM('./lib/'),
    {
      'lib.ts': WRONG,
      'lib/index.ts': "export { value } from './inner/up.ts'; export const n = 42;",
      'lib/inner/up.ts': "import { n } from '..'; export const value = () => n;",
    },
  ],
  'sloppy CommonJS, with a require that is never called': [
    FROM('./value.cjs'),
    {
      'value.cjs':
        "var data = require('./data.json'); exports.value = function () { Object.freeze(data).n = 0; with (data) return n + 010; }; exports.unused = () => require('absent');",
      'data.json': { n: 34 },
    },
  ],
  'the ESM build of a dual package': [
    FROM('dual'),
    packageFiles(
      'dual',
      { 'a.mjs': RIGHT, 'a.cjs': 'exports.value = () => 0;', 'b.mjs': WRONG },
      { exports: { module: './b.mjs', require: './a.cjs', import: './a.mjs' } },
    ),
  ],
  'a package of TypeScript': [
    FROM('typed'),
    packageFiles(
      'typed',
      { 'a.ts': 'export const value = (): number => 42;' },
      { exports: { import: './a.ts' } },
    ),
  ],
  "Node's default import of CommonJS": [
    "import whole from 'old'; const value = () => whole.default;",
    {
      'package.json': { type: 'module' },
      ...packageFiles('old', { 'index.js': 'exports.__esModule = true; exports.default = 42;' }),
    },
  ],
  'a top-level await, a dynamic import and import.meta': [
    "const { value: get } = await import('./value.ts'); const value = () => (import.meta.url.endsWith('/subject.ts') ? get() : 0);",
    { 'value.ts': RIGHT },
  ],
  'the names of classes and functions': [
    `import { Node as Other } from './other.ts'; class Node { static self = Node; }
     function value() { const inner = () => 0; return [Node.name, Other.name, inner.name].join() === 'Node,Node,inner' ? 42 : 0; }`,
    { 'other.ts': 'export class Node {}' },
  ],
};

test.each(Object.entries(CASES))('%s: it loads, and its run stands alone', async (_, [top, files]) => {
  const project = answering(top, files);
  const out = project.path('run');
  expect(await sweep({ subject: project.subject, out })).toMatchObject({ ok: true });
  expect(await audit({ target: out, trust: true })).toMatchObject({ ok: true, run: { ok: true } });
});

test("a symlinked folder's imports are from its real place", async () => {
  const project = answering(FROM('./link/value.ts'), {
    'deep/real/value.ts': "export { value } from '../up.ts';",
    'deep/up.ts': RIGHT,
    'up.ts': WRONG,
  });
  symlinkSync(project.path('deep/real'), project.path('link'));
  expect((await sweep({ subject: project.subject })).ok).toBe(true);
});

describe('state in a module leaks neither between sequences nor between the sides', () => {
  const NEXT = {
    'a variable': 'let n = 0; export const next = () => ++n;',
    'a closure': 'export const next = ((n) => () => ++n)(0);',
    'an object': 'const box = { n: 0 }; export const next = () => ++box.n;',
    'a Set': 'const seen = new Set(); export const next = () => seen.add(seen.size).size;',
    'a typed array': 'const cells = new Uint8Array(1); export const next = () => ++cells[0];',
    'a WeakMap':
      'const map = new WeakMap(), key = {}; export const next = () => map.set(key, (map.get(key) ?? 0) + 1).get(key);',
    'a property of a function': 'export function next() { return (next.n = (next.n ?? 0) + 1); }',
    'a prototype':
      'class C { up() { return (C.prototype.n = (this.n ?? 0) + 1); } } export const next = () => new C().up();',
    'a static private field':
      'class C { static #n = 0; static up() { return ++C.#n; } } export const next = () => C.up();',
    'a bound function': 'export const next = [].push.bind([], 0);',
    'a generator':
      'const ids = (function* () { for (let n = 1; ; n++) yield n; })(); export const next = () => ids.next().value;',
    'a proxy': 'const box = new Proxy({ n: 0 }, {}); export const next = () => ++box.n;',
    'code made from a string': "export const next = new Function('let n = 0; return () => ++n')();",
    'an object that is frozen later':
      'const box = { n: 0 }; export const next = () => (Object.isFrozen(box) ? 3 : ++box.n === 2 ? Object.freeze(box).n : box.n);',
  };
  test.each(Object.entries(NEXT))('%s', async (_, text) => {
    const { subject } = subjectFile(
      `events: range(0, 1), length: 3,
       model: { initial: () => ({}), apply: (_, __, index) => (next() === index + 1 ? 'fresh' : 'leaked') },
       reference: { initial: () => ({}), apply: () => (next(), 'fresh') }`,
      "import { next } from 'state';",
      packageFiles('state', { 'index.js': text }, { type: 'module' }),
    );
    expect((await sweep({ subject })).suites[0]).toMatchObject({ ok: true, sequences: 14 });
  });

  test.each(['globalThis.total', 'Math.total', 'process.env.TOTAL'])(
    '%s is refused by name',
    async (place) => {
      const { subject } = subjectFile(
        `events: choice(0), length: 2, model: { initial: () => 0, step() { ${place} = (${place} ?? '') + 1; } }, invariants: { any: () => true }`,
      );
      await expect(sweep({ subject })).rejects.toMatchObject({
        status: 2,
        message: expect.stringContaining(place),
      });
    },
  );
});

test('the clock and Math.random start afresh for each sequence and each side, and the summary says that they were used', () => {
  const side =
    '{ initial: () => ({}), apply(_, ms) { advanceClock(ms); return [Date.now(), +new Date(), performance.now(), Math.random()]; } }';
  const oracle = '{ expected: (history) => ({ now: Date.UTC(2020, 0) + history.reduce((a, b) => a + b) }) }';
  const project = subjectFile(
    `events: choice(1, 500), length: 3, model: { ...side, observe: () => ({ now: Date.now() }) }, reference: { ...side, observe: () => ({ now: Date.now() }) }, oracle: ${oracle}`,
    `const side = ${side};`,
  );
  expect(project.run('sweep subject.ts --json').json).toMatchObject({
    ok: true,
    suites: [{ used: ['clock', 'random', 'timers'] }],
  });
  expect(project.run('sweep subject.ts').stdout).toContain('it used the clock and Math.random and timers');
});

test.each([
  ['Temporal.Now.instant()', 'Temporal.Now.instant().epochMilliseconds - Date.UTC(2020, 0)'],
  ['a zoned time', "Temporal.Now.zonedDateTimeISO('Asia/Tokyo').millisecond"],
  ['a plain time', "Temporal.Now.plainTimeISO().millisecond + Temporal.Now.plainDateISO('UTC').year - 2020"],
  ['a formatter', "Number(new Intl.DateTimeFormat('en', { fractionalSecondDigits: 3 }).format())"],
  [
    'its parts',
    "Number(new Intl.DateTimeFormat('en', { fractionalSecondDigits: 3 }).formatToParts()[0].value)",
  ],
  [
    'a timer from getBuiltinModule',
    'fired',
    "let fired = 0; process.getBuiltinModule('node:timers').setInterval(() => fired++, 1);",
  ],
])("%s keeps to the side's clock", async (_, milliseconds, top) => {
  const { subject } = subjectFile(
    `events: choice(1, 7), length: 3,
     model: { initial: () => null, apply: (_, ms) => advanceClock(ms), observe: () => ${milliseconds} },
     reference: { initial: () => 0, step: (now, ms) => now + ms }`,
    top,
  );
  expect(await sweep({ subject })).toMatchObject({ ok: true });
});

test('advanceClock fires timers in order, each at its own time, and lets their jobs run in between', async () => {
  const { subject } = subjectFile(
    `events: choice(10, 35), length: 4,
     model: { initial: start, apply: (_, ms) => advanceClock(ms), observe: (log) => log },
     reference: { initial: () => 0, step: (now, ms) => now + ms, observe: (now) => ({ ticks: multiples(20, now), naps: multiples(15, now) }) }`,
    `import { setTimeout as sleep } from 'node:timers/promises';
     const multiples = (step, now) => Array.from({ length: Math.floor(now / step) }, (_, index) => (index + 1) * step);
     function start() {
       const log = { ticks: [], naps: [] }, began = Date.now();
       setInterval(() => log.ticks.push(Date.now() - began), 20);
       clearTimeout(setTimeout(() => log.ticks.push('cancelled'), 1));
       (async () => { for (;;) { await sleep(15); log.naps.push(Date.now() - began); } })();
       return log;
     }`,
  );
  expect(await sweep({ subject })).toMatchObject({ ok: true, shortest: [] });
});

test('a module that holds a tracing channel is put back, and not loaded again for each sequence', async () => {
  const { subject } = answering(
    `import { tracingChannel } from 'node:diagnostics_channel';
     const channel = tracingChannel('answers'), value = () => (channel.hasSubscribers ? 0 : 42);`,
  );
  expect((await prove({ subject, everyLength: true })).suites).toMatchObject([{ everyLength: true }]);
});

describe('an honest subject is not accused', () => {
  const ADDER = 'export const initial = () => ({ n: 0 }); export function step(s, e) { s.n += e; }';
  const total = 'h.reduce((a, b) => a + b, 0)';

  test('an oracle need not answer for what the assumption excludes', async () => {
    const oracle = `export const expected = (h) => { if (h[0] === 0) throw new Error('no'); return { n: ${total} }; };`;
    const { manifest } = modules(
      ADDER,
      oracle,
      { assume: 'assume.ts' },
      { 'assume.ts': 'export const assume = (h) => h[0] !== 0;' },
    );
    expect((await sweep({ manifest })).suites[0]).toMatchObject({ ok: true, excluded: 13 });
  });

  test.each([
    ['s.n > 2', true],
    ['s.n > 1', false],
    ['s.n > 3', false],
  ])('a field that comes late is compared: %s', async (condition, ok) => {
    const model = ADDER.replace('+= e;', `+= e; if (${condition}) s.full = true;`);
    const { manifest } = modules(
      model,
      `export const expected = (h) => (${total} > 2 ? { n: ${total}, full: true } : { n: ${total} });`,
    );
    expect((await sweep({ manifest })).ok).toBe(ok);
  });

  test('an oracle may give its history back', () => {
    const project = modules(
      'export const initial = () => ({ log: [] }); export function step(s, e) { if (e) s.log.push(e); }',
      'export const expected = (log) => ({ log });',
    );
    expect(project.run('sweep manifest.json --out run').status).toBe(1);
    expect(project.run('audit run --trust').status).toBe(0);
  });

  test('many slow sequences are no hang', () => {
    const slow = ADDER.replace(
      's.n += e;',
      's.n += e; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);',
    );
    const project = modules(slow, `export const expected = (h) => ({ n: ${total} });`, { length: 2 });
    const env = { STEPSWEEP_PATIENCE: '0.6' };
    expect(
      ['sweep manifest.json --out run', 'audit run --trust'].map(
        (words) => project.run(words, { env }).status,
      ),
    ).toEqual([0, 0]);
  });
});
