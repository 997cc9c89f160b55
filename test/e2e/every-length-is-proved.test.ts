import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { faultyModel, packagedText, Project, subjectFile } from '../support/project.ts';

const FORMULAS = packaged('manifests/formulas.json');
const proveFormulas = (options, project = new Project()) =>
  project.run(['prove', FORMULAS, '--json', ...options.split(' ')]);
const committedDigest = (name) => JSON.parse(packagedText(`results/${name}/summary.json`)).digest;

describe('the committed proofs are current', () => {
  test('both models hold for every length, and the control fails at once', () => {
    const { json } = proveFormulas(
      '--every-length --suite condition-2 --suite boundary-2 --suite p4-control',
    );
    expect(json.suites).toMatchObject([
      { ok: true, everyLength: true, provedBy: 'induction' },
      { ok: true, everyLength: true, provedBy: 'induction' },
      { ok: true, must: 'diverge', decidedTo: 1 },
    ]);
    expect(committedDigest('every-length'), 'run: npm run results').toBe(json.digest);
    expect(new Project().run(['audit', packaged('results/every-length')]).status).toBe(0);
  });

  test('each formula is its search oracle, to length 32', () => {
    const { json } = proveFormulas('--length 32 --suite condition-formula --suite boundary-formula');
    expect(json.suites).toMatchObject(Array(2).fill({ ok: true, decidedTo: 32, mismatches: '0' }));
    expect(committedDigest('formulas'), 'run: npm run results').toBe(json.digest);
  });
});

test('the formulas give the declared tallies', () =>
  expect(new Project().run(['sweep', FORMULAS, '--json']).json).toMatchObject({
    ok: true,
    pinnedPlan: true,
  }));

test('a subject whose first event has few values, and the later ones many, goes to the circuit', () =>
  expect(proveFormulas('--suite boundary-2 --length 8').json.suites).toMatchObject([
    { ok: true, engine: 'prover', countedTo: 8 },
  ]));

test.each([
  '--suite boundary-2 --set obligations=5',
  `--suite condition-2 --model ${packaged('src/models/uppaal/condition.xml')} --set obligations=3`,
  `--suite boundary-2 --model ${packaged('src/models/uppaal/boundary.xml')} --set obligations=3`,
])('%s holds for every length', (options) =>
  expect(proveFormulas(`--every-length ${options}`).json.suites).toMatchObject([
    { ok: true, everyLength: true },
  ]),
);

test.each([
  ['the verdict', 100, "event.action !== 'GO'", "event.action !== 'GO' || index === 99"],
  [
    'a position',
    20,
    'recordContradiction(state, index,',
    'recordContradiction(state, index === 19 ? 0 : index,',
  ],
])('a fault in %s that first shows at the %ith event is found there', (_, length, find, replacement) => {
  const { project, model } = faultyModel(find, replacement);
  const { status, json } = proveFormulas(
    `--every-length --suite condition-2 --set obligations=1 --model ${model}`,
    project,
  );
  expect([status, json.shortest[0].steps.length]).toEqual([1, length]);
});

const proveFile = (keys, top, options = '') =>
  subjectFile(keys, top).run(`prove subject.ts --json ${options}`.trim());

test('a fault beyond the search is never a proof', () => {
  const { status, json } = proveFile(
    `events: range(0, 1), model: { initial: () => false, step: (_, event, index) => index === 1e9 },
     invariants: { never: (isLate) => !isLate }`,
  );
  expect(status).toBe(4);
  expect(json.suites).toMatchObject([{ everyLength: false, decidedTo: 1000 }]);
});

test.each([
  [20, true],
  [21, false],
])('a field that first has a value at a count of %i, which stops at 20, is compared: %s', (count, ok) => {
  const { json } = proveFile(
    'events: record({ noise: range(0, 200) }), model, reference: model',
    `const model = {
      initial: () => 0,
      step: (count) => Math.min(count + 1, 20),
      observe: (count) => ({ count, late: count === ${count} ? 1 : undefined }),
    };`,
  );
  expect(json.suites).toMatchObject([{ ok, engine: 'prover', everyLength: true }]);
});

test('a subject that is slow to explore leaves time for its circuit', () => {
  // Exploring runs the loop at every step of a million states. The compiler runs it once.
  const { json } = proveFile(
    `events: range(0, 99), model: { initial: () => 0, step }, invariants: { small: (code) => code < 2 ** 20 }, length: 4`,
    `function work(n) { let sum = 0; for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) sum += 'abc'.indexOf('c'); return sum; }
     const step = (code, event) => ((code << 7) | event | (work(100) & 0)) & 0xfffff;`,
    '--no-counts --max-seconds 8',
  );
  expect(json.suites).toMatchObject([{ ok: true, engine: 'prover' }]);
});

describe('a class with a Map and a Set in its state', () => {
  // So many events send it to the circuit, and not to the explorer.
  const proved = (limit) =>
    subjectFile(
      `events: record({ key: range(0, 2), noise: range(0, 99) }),
       model: { initial: () => new Tally(), step(tally, { key }) { tally.add(key); } },
       invariants: { small: (tally) => tally.total() <= ${limit} }`,
      `class Tally {
        #counts = new Map([[0, 0], [1, 0], [2, 0]]);
        #full = new Set();
        add(key) { if (this.#counts.get(key) === 2) this.#full = new Set([key]); else this.#counts.set(key, this.#counts.get(key) + 1); }
        total() { return [...this.#counts.values()].reduce((a, b) => a + b) + this.#full.size; }
      }`,
    ).run('prove subject.ts --json').json;

  test('is proved on the circuit', () =>
    expect(proved(7).suites).toMatchObject([{ ok: true, engine: 'prover', everyLength: true }]));
  test('is refuted at the shortest length', () => expect(proved(6).shortest[0].steps).toHaveLength(7));
});

test('the repaired rate limiter equals its reference for every length, and the other does not', () => {
  const project = new Project();
  cpSync(packaged('examples/rate-limiter'), project.dir, { recursive: true });
  const prove = () => project.run('prove every-length.ts --json');
  expect(prove().json.suites).toMatchObject([{ ok: true, everyLength: true }]);
  project.edit('every-length.ts', 'parameters.window - 1', 'parameters.window');
  expect(prove().status).toBe(1);
  project.edit('limiter.ts', 'ticks % window : ticks', 'window : ticks');
  expect(prove().json.suites).toMatchObject([{ ok: true, everyLength: true }]);
});
