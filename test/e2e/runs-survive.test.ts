import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { CLI, counter, Project } from '../support/project.ts';

const LONG = 'sweep --suite condition-2 --length 4 --engine scalar --threads 1';
const CONTROL = 'sweep --suite p4-control --length 3 --max-records 3000';
const resultsOf = (project, out) => {
  const { ok, digest, suites } = project.json(`${out}/summary.json`);
  return {
    ok,
    digest,
    counts: suites.map(({ lengths }) => lengths),
    records: project.read(`${out}/mismatches.jsonl`),
  };
};
const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

test('a run killed at 20 random moments ends exactly as an uninterrupted one', async () => {
  const project = new Project();
  const words = 'sweep --suite p4-control --set obligations=2 --length 3 --max-records 20000';
  project.run(`${words} --out whole`);
  const written = () =>
    sizeOf(project.path('killed/mismatches.jsonl')) + sizeOf(project.path('killed/chunks.jsonl'));
  const sizes = new Set();
  for (const delay of await fc.sample(fc.nat(40), { seed: 5, numRuns: 20, plugins: [fc.unbiased()] })) {
    const { child, begun, ended } = project.start(`${words} --out killed --resume`);
    // Half the kills land in the set-up, and the others after something has been written.
    if (delay % 2 === 0) await sleep(10 * delay);
    else {
      await begun;
      for (const size = written(); written() === size && child.exitCode === null;) await sleep(5);
      await sleep(8 * delay);
    }
    child.kill('SIGKILL');
    await ended;
    if (existsSync(project.path('killed/summary.json')))
      expect(resultsOf(project, 'killed')).toEqual(resultsOf(project, 'whole'));
    sizes.add(written());
  }
  expect(sizes.size).toBeGreaterThan(2);
  expect(project.run(`${words} --out killed --resume`).status).toBe(0);
  expect(resultsOf(project, 'killed')).toEqual(resultsOf(project, 'whole'));
});

test('Ctrl-C prints the command that continues, and a second process is kept out meanwhile', async () => {
  const project = new Project();
  const { child, begun, ended } = project.start(`${LONG} --out run`);
  await begun;
  expect(project.run(`${LONG} --out run --resume`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`in use by process ${child.pid}`),
  });
  child.kill('SIGINT');
  expect(await ended).toEqual({
    status: 130,
    stderr: expect.stringContaining(`stepsweep ${LONG} --out run --resume`),
  });
  expect(project.run('audit run')).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('unfinished'),
  });
  expect(project.run(`${LONG} --out run --resume --max-records 5`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(
      'different plan, so it cannot be resumed: maxRecords was 100000 but is now 5',
    ),
  });
});

test('a torn entry and a torn record are dropped and redone', () => {
  const project = new Project();
  project.run(`${CONTROL} --out run`);
  const whole = resultsOf(project, 'run');
  project.write('run/chunks.jsonl', project.read('run/chunks.jsonl').slice(0, 1500));
  appendFileSync(project.path('run/mismatches.jsonl'), '{"suite":');
  expect(project.run(`${CONTROL} --out run --resume`).stderr).toContain('already done');
  expect(resultsOf(project, 'run')).toEqual(whole);
});

test('a disk that fills ends in an error and a run that can be resumed', () => {
  const project = new Project();
  const limited = spawnSync(
    'bash',
    ['-c', `ulimit -f 400; exec "$0" "$1" ${CONTROL} --out run`, process.execPath, CLI],
    { cwd: project.dir, encoding: 'utf8' },
  );
  expect(limited).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/cannot write run: file too large[^]*--resume/),
  });
  project.run(`${CONTROL} --out run --resume`);
  project.run(`${CONTROL} --out whole`);
  expect(resultsOf(project, 'run')).toEqual(resultsOf(project, 'whole'));
});

test.each(['sweep', 'fuzz'])('%s names a subject that loops for ever', (command) => {
  const project = counter({
    'model.ts':
      'export const initial = () => ({ sum: 0 });\nexport function step(s, e) { while (s.sum === 3); s.sum += e.add; }',
  });
  const { status, stderr } = project.run(`${command} manifest.json`, { env: { STEPSWEEP_PATIENCE: '1' } });
  expect([status, stderr]).toEqual([
    4,
    expect.stringMatching(/the model model.ts of suite sum, on \[{"add".*did not return/),
  ]);
});

test.each([
  [1, { status: 0 }],
  [
    99,
    { status: 4, stderr: expect.stringContaining('a worker crashed 3 times on the same part of suite sum') },
  ],
])('a worker that crashes %i times', (crashes, outcome) => {
  const project = counter();
  project.write('node_modules/flaky/package.json', { name: 'flaky', version: '1.0.0' });
  project.write(
    'node_modules/flaky/index.js',
    `const fs = require('node:fs');
    exports.add = (a, b) => {
      if (a === 4 && !require('node:worker_threads').isMainThread && fs.readFileSync('crashes').length < ${crashes}) {
        fs.appendFileSync('crashes', 'x');
        process.exit(1);
      }
      return a + b;
    };`,
  );
  project.write('crashes', '');
  project.write(
    'flaky.ts',
    "import { add } from 'flaky';\nexport const initial = () => ({ sum: 0 }), step = (s, e) => ({ sum: add(s.sum, e.add) });",
  );
  expect(project.run('sweep manifest.json --model flaky.ts --threads 1')).toMatchObject(outcome);
  expect(project.read('crashes')).toHaveLength(Math.min(crashes, 3));
});

test('7 shards merge into the uninterrupted run, and what does not fit is rejected', async () => {
  const project = new Project();
  const words = 'sweep --suite p4-control --length 3 --max-records 300';
  project.run(`${words} --out whole`);
  expect(project.run(`${words} --shard 0/7 --out s0 --json`)).toMatchObject({
    status: 0,
    json: { complete: false, ok: false },
  });
  const shards = [0, 1, 2, 3, 4, 5, 6].map((index) => `s${index}`);
  const control = { suite: 'p4-control', length: 3, maxRecords: 300 };
  for (let index = 1; index < 7; index++)
    await sweep({ ...control, shard: { index, count: 7 }, out: project.path(shards[index]) });
  const merge = (runs) => project.run(['merge', ...runs, '--out', 'merged']);
  const rejection = (message) => ({ status: 2, stderr: expect.stringContaining(message) });
  await sweep({ ...control, compare: ['active'], shard: { index: 6, count: 7 }, out: project.path('other') });

  expect(merge(shards.slice(1))).toMatchObject(rejection('gap: no run holds the chunks of shard 0/7'));
  expect(merge([...shards, 's3'])).toMatchObject(rejection('overlap: s3 and s3'));
  expect(merge([...shards.slice(0, 6), 'other'])).toMatchObject(rejection('different plans'));
  expect(project.run(`${words} --shard 1/7 --out s0 --resume`)).toMatchObject(rejection('different shard'));
  expect(project.run('audit s0 --full').status).toBe(4);
  expect(existsSync(project.path('merged'))).toBe(false);

  expect(merge(shards.toReversed()).status).toBe(0);
  expect(resultsOf(project, 'merged')).toEqual(resultsOf(project, 'whole'));
  expect(project.run('audit merged --full').status).toBe(0);
});

test('with more shards than chunks, merge gives the verdict, and runs foreign code only when trusted', async () => {
  const project = counter(
    { 'model.ts': 'export const initial = () => ({ sum: 0 }), step = () => {};' },
    { length: 2 },
  );
  const shards = ['s0', 's1', 's2', 's3'];
  for (const [index, name] of shards.entries())
    await sweep({ manifest: project.manifest, shard: { index, count: 4 }, out: project.path(name) });
  expect(project.run(['merge', ...shards, '--out', 'a', '--json'])).toMatchObject({
    status: 1,
    json: { complete: true, shortest: [] },
  });
  expect(project.run(['merge', ...shards, '--out', 'b', '--json', '--trust']).json.shortest).toMatchObject([
    { rank: '4' },
  ]);
});
