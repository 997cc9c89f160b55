// The fixtures were made by commit 207ce67, and are never to be made again.
import { cpSync, rmSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { packageFiles, Project } from '../support/project.ts';

let project;
beforeEach(() => {
  project = new Project(packageFiles('identity', { 'index.js': 'exports.same = (value) => value;' }));
  cpSync(packaged('test/fixtures/format-1'), project.dir, { recursive: true });
});

test.each([
  'own-run --trust',
  'own-run --trust --full',
  'own-proof --trust',
  'own-fuzz --trust',
  'package-run --trust --full',
  'proof',
])('audit %s', (words) => {
  expect(project.run(`audit ${words}`)).toMatchObject({ status: 0 });
});

test('a record that spells undefined as text is still held to its subject', () => {
  expect(project.read('own-run/mismatches.jsonl')).toContain('"last":"undefined"');
  expect(project.run('replay own-run --trust')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/last +undefined +'take'/),
  });
  expect(project.run('replay own-fuzz --trust').status).toBe(1);
});

test('a manifest sweeps to the counts that it gave, and its run resumes', () => {
  const { json } = project.run('sweep own/manifest.json --json');
  expect(json.suites[0].lengths).toEqual(project.json('own-run/summary.json').suites[0].lengths);
  rmSync(project.path('own-run/summary.json'));
  expect(project.run('sweep own/manifest.json --out own-run --resume').status).toBe(1);
});

test('a package that a manifest pins by version is pinned by content in the new run', () => {
  expect(project.run('sweep own/with-package.json --out run').status).toBe(0);
  expect(Object.keys(project.json('run/plan.json').pins)).toContain('node_modules/identity/index.js');
  rmSync(project.path('node_modules'), { recursive: true });
  expect(project.run('audit run --trust').status).toBe(0);
  expect(project.run('audit package-run --trust').stderr).toContain('npm install identity@1.0.0');
});

test('shards merge with each other and with new ones, and need no trust', () => {
  project.run('sweep --suite p4-control --max-records 3 --shard 1/2 --out new-1');
  const digests = ['shard-1', 'new-1'].map(
    (other) => project.run(`merge shard-0 ${other} --out with-${other} --json`).json,
  );
  expect(digests).toMatchObject([{ ok: true, shortest: [{ rank: '15' }] }, { digest: digests[0].digest }]);
  expect(project.run('audit with-shard-1 --full').status).toBe(0);
});

test('frames get the verdicts of their sentences', () => {
  const tallyOf = (file) => project.run(['check', file, '--json']).json.tally;
  expect(tallyOf('frames.json')).toEqual(tallyOf(packaged('examples/labels.csv')));
});
