import { pathToFileURL } from 'node:url';
import { audit, conforms, mutate, prove, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { summarizeProof } from '../../src/engine/prove/proved-suite.ts';
import { packageFiles, subjectFile } from '../support/project.ts';

/** A cache of the keys last used, against a list. A Map keeps it from compiling. */
const cache = (keys, size, isKept = 'true') => `events: range(1, ${keys}),
  model: { initial: () => new Map(), apply(map, key) {
    const isHit = map.delete(key);
    if (${isKept}) map.set(key, true);
    if (map.size > ${size}) map.delete(map.keys().next().value);
    return isHit;
  } },
  reference: { initial: () => ({ keys: [] }), apply(s, key) {
    const isHit = s.keys.includes(key);
    s.keys = [...s.keys.filter((other) => other !== key), key].slice(-${size});
    return isHit;
  } }`;

/** Every sequence has a state of its own. */
const LOG = `events: range(0, 7), model: { initial: () => [], step(log, e) { log.push(e); } }, invariants: { begun: (log) => log.length > 0 }`;

/** Fails when `next` gives `at`, and shows nothing until then. */
const failing = (at, next, start = '') => `events: choice('tick'),
  model: { initial() { ${start}; return null; }, apply: () => (${next}) === ${at} }, reference: { initial: () => null, apply: () => false }`;

test('a proof says whether it holds for every length, or only to one', () => {
  const project = subjectFile(cache(3, 2));
  const [every, bounded] = ['', ' --length 2'].map((more) =>
    project.run(`prove subject.ts --threads 1${more}`),
  );
  expect([every.status, bounded.status]).toEqual([0, 0]);
  expect(every.stdout).toContain('for every length');
  expect(bounded.stdout).toContain('to length 2');
  expect(bounded.stdout).not.toContain('every length');
});

test('states, counts and the counterexample are the same on any number of threads, and the counts are those of a sweep', async () => {
  const { subject } = subjectFile(cache(8, 4, '!(key === 8 && map.size === 3 && map.has(7))'));
  const options = { subject, length: 5, bail: false };
  const [one, three] = [await prove({ ...options, threads: 1 }), await prove({ ...options, threads: 3 })];
  expect(one.suites[0]).toMatchObject({ engine: 'explorer', ok: false, countedTo: 5 });
  // Enough for a level to be shared out.
  expect(one.suites[0].steps).toBeGreaterThan(10_000);
  expect([three.suites, three.shortest, three.digest]).toEqual([one.suites, one.shortest, one.digest]);

  const swept = await sweep({ ...options, threads: 1, maxRecords: 1 });
  for (const count of ['sequences', 'mismatches', 'errors', 'excluded'])
    expect(one.suites[0][count]).toBe(String(swept.suites[0][count]));
  expect(one.shortest[0].rank).toEqual(swept.shortest[0].rank);
});

test('an explored proof audits clean, and cannot be edited or forged', async () => {
  const project = subjectFile(cache(3, 2));
  const run = project.path('run');
  await prove({ subject: project.subject, length: 2, out: run, threads: 1 });
  const check = () => audit({ target: run, trust: true, threads: 1 });
  expect(await check()).toMatchObject({ ok: true, notVerified: [expect.stringContaining('the explorer')] });

  const { suites, overrides, provenance } = project.json('run/summary.json');
  project.edit('run/summary.json', '"everyLength": false', '"everyLength": true');
  await expect(check()).rejects.toMatchObject({ status: 3 });

  const plan = { text: project.read('run/plan.json'), overrides };
  project.write(
    'run/summary.json',
    summarizeProof(plan, [{ ...suites[0], everyLength: true }], '', provenance),
  );
  await expect(check()).rejects.toMatchObject({
    status: 3,
    message: expect.stringContaining('everyLength is true but proving it again gives false'),
  });
});

test.each([
  ['time', '--max-seconds 1'],
  ['memory', '--max-memory 16'],
])('when %s runs out, the status is 4, with the length that was reached', (budget, option) => {
  const { status, json } = subjectFile(LOG).run(`prove subject.ts --threads 1 --json ${option}`);
  expect([status, json.ok, json.complete]).toEqual([4, false, false]);
  const [{ shortage, everyLength, decidedTo, states, lengths }] = json.suites;
  expect([shortage, everyLength, lengths.length]).toEqual([`${budget} ran out`, false, decidedTo]);
  // The states fill the levels that are said to be decided, and at most the next.
  const statesTo = (length) => (8 ** (length + 1) - 1) / 7;
  expect(states).toBeGreaterThanOrEqual(statesTo(decidedTo));
  expect(states).toBeLessThan(statesTo(decidedTo + 1));
});

test('conforms covers every length of a file', async () => {
  const url = pathToFileURL(subjectFile(cache(3, 2)).subject);
  expect(await conforms(url, { threads: 1 })).toMatchObject({
    everyLength: true,
    engine: 'explorer',
    states: 1 + 3 + 6,
  });
});

test('mutate settles the survivors of code that does not compile', async () => {
  const { subject } = subjectFile(
    `events: choice('tick'), model: { initial: () => new Map([['n', 0]]), apply: next },
      reference: { initial: () => ({ n: 0 }), apply: (s) => (s.n = (s.n + 1) % 40) }`,
    "import { next } from './next.ts';",
    {
      'next.ts':
        "export function next(map) {\n  const n = map.get('n');\n  return map.set('n', n >= 39 ? 0 : n + 1).get('n');\n}",
    },
  );
  const [{ mutants }] = (await mutate({ subject, length: 2, threads: 1 })).models;
  const proofs = mutants.flatMap(({ proof }) => proof ?? []);
  expect(proofs.filter(({ kind }) => kind === 'undecided')).toEqual([]);
  expect(proofs.flatMap(({ shortest }) => shortest?.steps.length ?? [])).toContain(40);
});

test('mutate proves a survivor equivalent for every length', async () => {
  const { subject } = subjectFile(
    `events: range(0, 2), model: { initial: () => new Map(), apply: most },
      reference: { initial: () => ({ n: 0 }), apply: (s, e) => (s.n = Math.max(s.n, e)) }`,
    "import { most } from './most.ts';",
    {
      'most.ts':
        "export function most(map, e) {\n  const n = map.get('n') ?? e;\n  return map.set('n', e > n ? e : n).get('n');\n}",
    },
  );
  const [{ mutants }] = (await mutate({ subject, length: 2, threads: 1 })).models;
  expect(mutants.map(({ proof }) => proof)).toContainEqual(
    expect.objectContaining({ kind: 'equivalent', everyLength: true }),
  );
});

test.each([
  ['an ES module', 'let n = 0; export const next = () => ++n;', { type: 'module' }],
  ['CommonJS', 'var n = 0; exports.next = function () { return ++n; };', {}],
  ['CommonJS and counts on its exports', 'exports.next = () => (exports.n = (exports.n || 0) + 1);', {}],
  [
    'sloppy and aliases a parameter',
    'exports.next = (function (n) { const all = arguments; return () => (all[0]++, n); })(0);',
    {},
  ],
  ['sloppy and has a with statement', 'with ({ n: 0 }) exports.next = () => ++n;', {}],
])('a count in a package that is %s is seen', async (_, code, description) => {
  const files = packageFiles('counter', { 'index.js': code }, description);
  const { subject } = subjectFile(failing(5, 'next()'), "import { next } from 'counter';", files);
  expect((await prove({ subject, threads: 1 })).shortest[0]?.steps).toHaveLength(5);
});

// Only a worker watches the globals. The fault is further off than the check of merged states goes, which would find a near one by luck.
test.each([
  ['a global', '++globalThis.n', 'globalThis.n = 0'],
  ['process.env', '++process.env.COUNT', 'process.env.COUNT = 0'],
  ['a property of Map', '++Map.n', 'Map.n = 0'],
  [
    'a property of Math that is not enumerable',
    '++Math.n',
    "Object.defineProperty(Math, 'n', { value: 0, writable: true })",
  ],
])('a count in %s is seen or refused', async (_, next, start) => {
  const { subject } = subjectFile(failing(40, next, start));
  const outcome = await prove({ subject, threads: 1 }).then(
    ({ ok, complete, shortest }) =>
      ok ? 'passed' : complete ? `fails at ${shortest[0].steps.length}` : 'status 4',
    ({ status }) => `status ${status}`,
  );
  expect(['fails at 40', 'status 2', 'status 4']).toContain(outcome);
});
