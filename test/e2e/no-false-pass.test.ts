import { mkdirSync, symlinkSync } from 'node:fs';
import { fuzz, mutate, prove, replay, sweep } from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { modules, packageFiles, Project, subjectFile } from '../support/project.ts';

const SUM = 'export const expected = (history) => ({ n: history.reduce((a, b) => a + b, 0) });';
const stepping = (body, top = '') =>
  `${top}\nexport const initial = () => ({ n: 0 });\nexport function step(s, e, i, p) { ${body} }`;
const swept = ({ manifest }, options) => sweep({ manifest, ...options });
const refusal = (text) => ({ status: 2, message: expect.stringContaining(text) });

describe.each(['lanes', 'scalar'])('on the %s engine', (engine) => {
  test('a key of an array that is no index is compared', async () => {
    const project = modules(
      stepping('s.n = [0]; if (e === 2) s.n.extra = 1;'),
      'export const expected = () => ({ n: [0] });',
    );
    expect((await swept(project, { engine })).suites[0]).toMatchObject({ engine, mismatches: 13 });
  });

  test.each([
    ['undefined', 's.n = s.nope;', 'h.nope'],
    ['NaN', 's.n = e.amount * 2;', 'h[0].amount + 1'],
  ])('a field that is always %s shows nothing', async (_, body, value) => {
    const { suites } = await swept(
      modules(stepping(body), `export const expected = (h) => ({ n: ${value} });`),
      { engine },
    );
    expect(suites[0].failures).toEqual([
      expect.stringContaining('the field n is undefined or NaN on every sequence'),
    ]);
  });

  test('a field that has a value on one sequence in thousands is enough', async () => {
    const model =
      'export const initial = () => ({ at: 0 }); export function step(s, e, i) { if (s.at === i && e === [1, 2, 0][i % 3]) s.at++; s.n = s.at === 8 ? 1 : undefined; }';
    const oracle =
      'export const expected = (h) => ({ n: h.length === 8 && h.every((e, i) => e === [1, 2, 0][i % 3]) ? 1 : undefined });';
    expect((await swept(modules(model, oracle, { length: 8 }), { engine })).suites[0]).toMatchObject({
      ok: true,
      engine,
      defined: ['n'],
    });
  });

  test('a misspelt parameter is named, even if the subject catches the error', async () => {
    const project = modules(
      stepping('try { s.n = p.limit; } catch {}'),
      'export const expected = () => ({ n: 0 });',
      { parameters: { limt: 1 } },
    );
    await expect(swept(project, { engine })).rejects.toMatchObject(
      refusal('"limit", which it was not given; its parameters are limt'),
    );
    const plain = modules(stepping('s.n = e > p.limit;'), 'export const expected = () => ({ n: false });');
    await expect(swept(plain, { engine })).rejects.toMatchObject(refusal('"limit"'));
  });

  test('a parameter that has a default may be left out', async () => {
    const project = modules(stepping('const { factor = 1 } = p; s.n += factor * e + (p.bias ?? 0);'), SUM);
    expect((await swept(project, { engine })).suites[0]).toMatchObject({ ok: true, engine });
  });

  test("a step's output does not become its state", async () => {
    const model =
      'export const initial = () => ({ stuck: false, n: 0 }); export function step(s, e) { const n = s.stuck ? -1 : e; if (e === 2) s.stuck = true; return { n }; }';
    const { shortest } = await swept(modules(model, 'export const expected = (h) => ({ n: h.at(-1) });'), {
      engine,
    });
    expect(shortest[0].steps).toMatchObject([
      { event: 2, error: { message: expect.stringContaining('use apply') } },
    ]);
  });

  test('a reducer may drop a key', async () => {
    const model =
      'export const initial = () => ({ n: 0, fresh: true }); export const step = (s, e) => ({ n: s.n + e });';
    expect((await swept(modules(model, SUM), { engine })).suites[0]).toMatchObject({ ok: true, engine });
  });
});

test('values with private fields are refused', async () => {
  const money = { 'money.ts': 'export class Money { #cents; constructor(cents) { this.#cents = cents; } }' };
  const top = "import { Money } from './money.ts';";
  const project = modules(
    stepping('s.n = new Money(-1);', top),
    `${top} export const expected = () => ({ n: new Money(1) });`,
    {},
    money,
  );
  await expect(swept(project)).rejects.toMatchObject(refusal('the field n holds an instance of Money'));
});

test('sharing a prefix keeps the identity of a sentinel', async () => {
  const files = {
    ...packageFiles('maybe', { 'index.js': 'exports.NONE = { tag: "none" };' }),
    'events.ts': "import { range } from 'stepsweep'; export const events = () => range(0, 39);",
  };
  const model = stepping(
    's.n = s.held === NONE ? -1 : e; s.held = e === 7 ? NONE : 0;',
    "import { NONE } from 'maybe';",
  );
  const { suites } = await swept(
    modules(model, 'export const expected = (h) => ({ n: h.at(-1) });', {}, files),
  );
  expect(suites[0].mismatches).toBe(40 + 40 * 40);
});

test.each([
  [
    'an async step',
    'export const initial = () => ({ n: 0 }); export async function step(s) { await 0; s.n++; }',
  ],
  ['a job that a step starts', stepping('Promise.resolve().then(() => 0).then(() => s.n++);')],
  ['a microtask', stepping('queueMicrotask(() => process.nextTick(() => s.n++));')],
  ['an immediate', stepping('setImmediate(() => s.n++);')],
  [
    'a step that sleeps',
    'export const initial = async () => ({ n: 0 }); export async function step(s) { await new Promise((go) => setTimeout(go, 5000)); s.n++; }',
  ],
  [
    'a step that reads a file',
    `import { stat } from 'node:fs/promises'; export const initial = () => ({ n: 0 }); export async function step(s) { await stat('.'); s.n++; }`,
  ],
])('%s has finished before anything is observed', async (_, model) => {
  const { shortest } = await swept(
    modules(model, 'export const expected = (h) => ({ n: Math.min(h.length, 2) });'),
  );
  expect(shortest[0].steps.map((step) => step.model.n)).toEqual([1, 2, 3]);
});

test.each([
  'export const initial = () => ({ n: 0 }); export async function step(s) { s.inner.n++; }',
  stepping('Promise.resolve().then(() => s.inner.n++);'),
])('a rejection is a finding, with no stack trace: %#', (model) => {
  const { status, stdout, stderr } = modules(model, SUM).run('sweep manifest.json');
  expect(status).toBe(1);
  expect(stdout).toMatch(/the model threw TypeError[^]*FAILED: sum \(a subject threw on 39 sequences\)/);
  expect(stdout + stderr).not.toMatch(/^\s+at /m);
});

test('a control that only lacks a field has not diverged', async () => {
  const project = modules(
    'export const initial = () => ({ total: 0 }); export function step(s, e) { s.total += e; }',
    SUM,
    { must: 'diverge' },
  );
  for (const method of [sweep, prove, fuzz])
    await expect(method({ manifest: project.manifest })).rejects.toMatchObject(refusal('lacks the field n'));
});

test('a linked package is pinned by its content', () => {
  const project = subjectFile(
    'events: range(0, 1), length: 2, model: { initial: () => 0, step: (n, e) => add(n, e) }, invariants: { small: (n) => n < 9 }',
    "import { add } from 'adder';",
    {
      'packages/adder/package.json': { name: 'adder', version: '1.0.0', main: 'index.ts' },
      'packages/adder/index.ts': 'export const add = (a: number, b: number) => a + b;',
      'manifest.json': { format: 1, suites: [{ name: 'sum', subject: 'subject.ts' }] },
    },
  );
  mkdirSync(project.path('node_modules'));
  symlinkSync(project.path('packages/adder'), project.path('node_modules/adder'));
  const statuses = (...commands) => commands.map((words) => project.run(words).status);
  expect(statuses('pin manifest.json', 'sweep manifest.json --out a', 'sweep subject.ts --out b')).toEqual([
    0, 0, 0,
  ]);
  project.edit('packages/adder/index.ts', 'a + b', 'a + b + 9');
  expect(
    statuses(
      'audit manifest.json',
      'sweep manifest.json --out a --resume',
      'sweep subject.ts --out b --resume',
    ),
  ).toEqual([3, 3, 3]);
  expect(statuses('audit b --trust --full')).toEqual([0]);
});

test('undefined and NaN survive a record and a replay', async () => {
  const project = modules(
    stepping("s.n = ['undefined', 'NaN'];"),
    'export const expected = () => ({ n: [undefined, NaN] });',
    { length: 1 },
  );
  const { json } = project.run('sweep manifest.json --out run --json');
  const tagged = { n: [{ $: 'undefined' }, { $: 'number', value: 'NaN' }] };
  expect(JSON.parse(project.read('run/mismatches.jsonl').split('\n')[0]).oracle).toEqual(tagged);
  expect(json.shortest[0].steps[0].oracle).toEqual(tagged);
  const { steps } = await replay({ from: project.path('run'), trust: true });
  expect(steps[0]).toMatchObject({ model: { n: ['undefined', 'NaN'] }, oracle: { n: [undefined, NaN] } });
  expect(project.run('replay run --trust').stdout).toContain("[ 'undefined', 'NaN' ]  [ undefined, NaN ]");
});

test('mutate reaches the methods of an imported class, and finds a fault past the bounds', async () => {
  const files = { 'gauge.ts': 'export default class { n = 0;\n  add(e) { this.n = (this.n + e) % 11; } }' };
  const model =
    "import Gauge from './gauge.ts'; export const initial = () => new Gauge(); export function step(s, e) { s.add(e); }";
  const { ok, models } = await mutate({ manifest: modules(model, SUM, { length: 2 }, files).manifest });
  expect([ok, models[0].gap.steps.length]).toEqual([false, 6]);
  expect(models[0].mutants.find(({ diff }) => diff.includes('% 10'))).toMatchObject({
    file: 'gauge.ts',
    line: 2,
    proof: { kind: 'gap' },
  });
});

test("a control's edit may be in an imported file", async () => {
  const files = { 'add.ts': 'export const add = (a, b) => a + b;' };
  const model = stepping('s.n = add(s.n, e);', "import { add } from './add.ts';");
  for (const file of [undefined, 'add.ts']) {
    const project = modules(
      model,
      SUM,
      { must: 'diverge', edit: { file, find: 'a + b', replace: 'a - b' } },
      files,
    );
    expect((await swept(project)).suites[0]).toMatchObject({ ok: true, mismatches: 36 });
  }
});

test('the library has no default subject', async () => {
  for (const method of [sweep, prove, fuzz, mutate])
    await expect(method({ length: 1 })).rejects.toMatchObject(refusal('there is no subject'));
  await expect(sweep()).rejects.toMatchObject(refusal('there is no subject'));
});

test('of a repeated option, the last counts', () => {
  const project = new Project({ 'labels.txt': 'Stop for the red light.' });
  expect(project.run('sweep --suite condition-1 --length 2 --length 1 --json').json.suites[0].length).toBe(1);
  expect(project.run('check labels.txt --html a.html --html b.html').stderr).toBe('Wrote b.html\n');
});

test('a pass says how little it compared', () => {
  const assume = { 'assume.ts': 'export const assume = (h) => h.length < 3 && h.every((e) => e === 0);' };
  const project = modules(stepping('s.n += e;'), SUM, { assume: 'assume.ts', length: 5 }, assume);
  const verdict = (words) => project.run(words).stdout.match(/^OK.*/m)[0];
  for (const command of ['sweep', 'prove'])
    expect(verdict(`${command} manifest.json`)).toContain(
      'compared 2 of its 363 sequences, the longest of 2 events',
    );
  expect(verdict('fuzz manifest.json --length 40 --runs 50 --seed 1')).toContain('got to length 2 of 40');
});

test.each([
  ['RegExp.$1', "const last = RegExp.$1; /(.+)/.test(event); return last === 'b';"],
  [
    'sessionStorage.last',
    "const last = sessionStorage.last; sessionStorage.setItem('last', event); return last === 'b';",
  ],
])('state that is kept in %s is refused', async (name, body) => {
  const { subject } = subjectFile(
    `events: choice('a', 'b'), length: 3,
     model: { initial: () => null, apply(_, event) { ${body} } }, reference: { initial: () => null, apply: () => false }`,
  );
  await expect(sweep({ subject })).rejects.toThrow(name);
});

test('values of Temporal are compared by what they hold', async () => {
  const side = (days) =>
    `{ initial: () => new Temporal.PlainDate(2020, 2, 27), step: (date) => date.add({ days: ${days} }) }`;
  const { subject } = subjectFile(
    `events: choice(0), length: 5, model: ${side('date.day === 29 ? 2 : 1')}, reference: ${side(1)}`,
  );
  const [{ steps }] = (await sweep({ subject })).shortest;
  expect(JSON.stringify(steps.at(-1))).toContain('2020-03-02');
  expect(steps).toHaveLength(3);
});
