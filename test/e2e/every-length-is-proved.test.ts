import { cpSync } from 'node:fs';
import { prove } from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { faultyModel, packagedText, Project, subjectFile } from '../support/project.ts';

const FORMULAS = packaged('manifests/formulas.json');
// A second thread would only race the first to the same result.
const proveFormulas = (options) => prove({ manifest: FORMULAS, threads: 1, ...options });
const proveSubject = (keys, top, options) =>
  prove({ manifest: subjectFile(keys, top).subject, threads: 1, ...options });
const committedDigest = (name) => JSON.parse(packagedText(`results/${name}/summary.json`)).digest;

describe('the committed proofs are current', () => {
  const rerun = (options) =>
    new Project().run(['prove', FORMULAS, '--json', '--threads', '1', ...options.split(' ')]).json;

  test('both models hold for every length, and the control fails at once', () => {
    const { suites, digest } = rerun(
      '--every-length --suite condition-2 --suite boundary-2 --suite p4-control',
    );
    expect(suites).toMatchObject([
      { ok: true, everyLength: true, provedBy: 'induction' },
      { ok: true, everyLength: true, provedBy: 'induction' },
      { ok: true, must: 'diverge', decidedTo: 1 },
    ]);
    expect(committedDigest('every-length'), 'run: npm run results').toBe(digest);
    expect(new Project().run(['audit', packaged('results/every-length'), '--threads', '1']).status).toBe(0);
  });

  test('each formula is its search oracle, to length 32', () => {
    const { suites, digest } = rerun('--length 32 --suite condition-formula --suite boundary-formula');
    expect(suites).toMatchObject(Array(2).fill({ ok: true, decidedTo: 32, mismatches: '0' }));
    expect(committedDigest('formulas'), 'run: npm run results').toBe(digest);
  });
});

test('the formulas give the declared tallies', () =>
  expect(new Project().run(['sweep', FORMULAS, '--json', '--threads', '1']).json).toMatchObject({
    ok: true,
    pinnedPlan: true,
  }));

test('a subject whose first event has few values, and the later ones many, goes to the circuit', async () =>
  expect((await proveFormulas({ suite: 'boundary-2', length: 3 })).suites).toMatchObject([
    { ok: true, engine: 'prover', countedTo: 3 },
  ]));

test.each([
  ['boundary-2', 'boundary.ts', 3],
  ['condition-2', 'uppaal/condition.xml', 1],
  ['boundary-2', 'uppaal/boundary.xml', 2],
])('%s holds for every length, with %s and %i obligations', async (suite, file, obligations) => {
  const model = packaged(`src/models/${file}`);
  const { suites } = await proveFormulas({ suite, model, set: { obligations }, everyLength: true });
  expect(suites).toMatchObject([{ ok: true, everyLength: true }]);
});

test.each([
  ['the verdict', 100, "event.action !== 'GO'", "event.action !== 'GO' || index === 99"],
  [
    'a position',
    20,
    'recordContradiction(state, index,',
    'recordContradiction(state, index === 19 ? 0 : index,',
  ],
])(
  'a fault in %s that first shows at the %ith event is found there',
  async (_, length, find, replacement) => {
    const { model } = faultyModel(find, replacement);
    const { ok, shortest } = await proveFormulas({
      suite: 'condition-2',
      model,
      set: { obligations: 1 },
      everyLength: true,
    });
    expect([ok, shortest[0].steps.length]).toEqual([false, length]);
  },
);

test('a fault beyond the search is never a proof', async () => {
  const result = await proveSubject(
    `events: range(0, 200), model: { initial: () => false, step: (_, event, index) => index === 1e9 },
     invariants: { never: (isLate) => !isLate }`,
  );
  expect(result).toMatchObject({ ok: false, complete: false, suites: [{ decidedTo: 1000, failures: [] }] });
  expect(result.suites[0].everyLength).toBeUndefined();
});

test.each([
  [20, []],
  [21, [expect.stringContaining('late is undefined')]],
])('a count stops at 20, and a field has a value only at %i', async (count, failures) => {
  const { suites } = await proveSubject(
    'events: range(0, 200), model, reference: model',
    `const model = {
      initial: () => 0,
      step: (count) => Math.min(count + 1, 20),
      observe: (count) => ({ count, late: count === ${count} ? 1 : undefined }),
    };`,
  );
  expect(suites).toMatchObject([{ failures, engine: 'prover', everyLength: true }]);
});

test('a subject that is slow to explore leaves time for its circuit', async () => {
  // Exploring would run the loop at a million steps. The compiler runs it once.
  const { suites } = await proveSubject(
    'events: range(0, 99), model: { initial: () => 0, step }, invariants: { small: (code) => code < 2 ** 20 }, length: 4',
    `function work(n) { let sum = 0; for (let i = 0; i < n; i++) sum += String(i / 7).length; return sum; }
     const step = (code, event) => ((code << 7) | event | (work(2000) & 0)) & 0xfffff;`,
    { counts: false, maxSeconds: 8 },
  );
  expect(suites).toMatchObject([{ ok: true, engine: 'prover' }]);
});

describe('a class with a Map and a Set in its state', () => {
  // So many events send it to the circuit, and not to the explorer.
  const proved = (limit) =>
    proveSubject(
      `events: record({ key: range(0, 2), noise: range(0, 99) }),
       model: { initial: () => new Tally(), step(tally, { key }) { tally.add(key); } },
       invariants: { small: (tally) => tally.total() <= ${limit} }`,
      `class Tally {
        #counts = new Map([[0, 0], [1, 0], [2, 0]]);
        #full = new Set();
        add(key) { if (this.#counts.get(key) === 2) this.#full = new Set([key]); else this.#counts.set(key, this.#counts.get(key) + 1); }
        total() { return this.#counts.values().reduce((a, b) => a + b) + this.#full.size; }
      }`,
    );

  test('is proved on the circuit', async () =>
    expect((await proved(7)).suites).toMatchObject([{ ok: true, engine: 'prover', everyLength: true }]));
  test('is refuted at the shortest length', async () =>
    expect((await proved(6)).shortest[0].steps).toHaveLength(7));
});

test('the repaired rate limiter equals its reference for every length, and the other does not', async () => {
  const project = new Project();
  cpSync(packaged('examples/rate-limiter'), project.dir, { recursive: true });
  const proved = () => prove({ manifest: project.path('every-length.ts'), threads: 1 });
  expect((await proved()).suites).toMatchObject([{ ok: true, everyLength: true }]);
  project.edit('every-length.ts', 'parameters.window - 1', 'parameters.window');
  expect(await proved()).toMatchObject({ ok: false, shortest: [{}] });
  project.edit('limiter.ts', 'ticks % window : ticks', 'window : ticks');
  expect((await proved()).suites).toMatchObject([{ ok: true, everyLength: true }]);
});
