// Runs that are merged twice, cloned, or audited by someone else.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { audit, fuzz, merge, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { VERSION } from '../../src/base/package.ts';
import { formatJson } from '../../src/base/json.ts';
import { summarizeFuzz } from '../../src/engine/fuzz/fuzz.ts';
import { counter, Project } from '../support/project.ts';

const WRONG = {
  'model.ts': `export const initial = () => ({ sum: 0 });
    export function step(state, { add }) { state.sum = state.sum > 4 ? undefined : state.sum + add; }`,
};

test('merging again confirms a finished merge, and finishes an interrupted one', async () => {
  const project = counter();
  const runs = [0, 1].map((index) => project.path(`shard-${index}`));
  for (const [index, out] of runs.entries())
    await sweep({ manifest: project.manifest, out, shard: { index, count: 2 } });
  const out = project.path('merged');
  const { digest } = await merge({ runs, out });
  const summary = project.read('merged/summary.json');
  expect(await merge({ runs: [out, ...runs], out })).toMatchObject({ ok: true, digest });
  expect(project.read('merged/summary.json')).toBe(summary);

  rmSync(project.path('merged/summary.json'));
  project.write('merged/chunks.jsonl', '{"torn');
  expect(await merge({ runs, out })).toMatchObject({ ok: true, digest });
  await expect(merge({ runs, out: runs[0] })).rejects.toMatchObject({ status: 2 });
  project.edit('merged/chunks.jsonl', '"mismatches":0', '"mismatches":1');
  await expect(merge({ runs, out })).rejects.toMatchObject({ status: 3 });
});

test('a run survives a clone with autocrlf, and without its .gitattributes the audit says why not', async () => {
  const project = counter();
  const { digest } = await sweep({ manifest: project.manifest, out: project.path('run') });
  const git = (words) => execFileSync('git', words.split(' '), { cwd: project.dir, stdio: 'ignore' });
  const auditClone = (name) => {
    git('add run');
    git('-c user.name=a -c user.email=a@example.org commit -m run');
    git(`clone -c core.autocrlf=true . ${name}`);
    return audit({ target: project.path(`${name}/run`), trust: true });
  };
  git('init');
  expect((await auditClone('kept')).run.digest).toBe(digest);
  rmSync(project.path('run/.gitattributes'));
  await expect(auditClone('converted')).rejects.toMatchObject({
    status: 3,
    message: expect.stringContaining('line endings'),
  });
});

test('init guards its own files, and keeps the rules that a folder has', () => {
  const project = new Project({ '.gitattributes': '* text=auto' });
  project.run('init');
  project.run('init fresh');
  expect(project.read('.gitattributes')).toMatch(/^\* text=auto\n#.*\n\/subject.ts -text\n$/);
  expect(project.read('fresh/.gitattributes')).toContain('\n* -text\n');
});

async function fuzzed(files) {
  const project = counter(files);
  const target = project.path('run');
  await fuzz({ manifest: project.manifest, out: target, runs: 20, threads: 1 });
  /** Changes the run, and makes every hash agree with the change. */
  function forge(change) {
    const run = { plan: project.json('run/plan.json'), records: project.read('run/mismatches.jsonl') };
    const { suites, provenance } = project.json('run/summary.json');
    change(run, suites[0], provenance);
    const planText = formatJson(run.plan);
    project.write('run/plan.json', planText);
    project.write('run/mismatches.jsonl', run.records);
    project.write('run/summary.json', summarizeFuzz(run.plan, planText, suites, run.records, provenance));
  }
  return { forge, check: (trust = true) => audit({ target, trust, threads: 1 }) };
}

test('a fuzz run is audited, but only with trust, and another version is named', async () => {
  const { forge, check } = await fuzzed(WRONG);
  expect(await check()).toMatchObject({ ok: true, note: undefined, run: { ok: false } });
  await expect(check(false)).rejects.toMatchObject({ status: 2 });
  forge((_, __, provenance) => (provenance.stepsweep = '0.0.7'));
  expect((await check()).note).toBe(`The run was made by stepsweep 0.0.7, and this is ${VERSION}.`);
});

test.each([
  ['count', {}, (_, suite) => suite.events++],
  ['record', WRONG, (run) => (run.records = run.records.replace('"add":', '"add":1'))],
  ['verdict', WRONG, (_, suite) => (suite.ok = true)],
])('a forged %s of a fuzz run is caught', async (_, files, change) => {
  const { forge, check } = await fuzzed(files);
  forge(change);
  await expect(check()).rejects.toMatchObject({
    status: 3,
    message: expect.stringContaining('is not what its subjects give'),
  });
});

test("a run in a folder of other files leaves those files' line endings to Git", () => {
  const project = counter();
  project.run('sweep manifest.json --out .');
  spawnSync('git', ['init'], { cwd: project.dir });
  const attributeOf = (file) =>
    spawnSync('git', ['check-attr', 'text', file], { cwd: project.dir, encoding: 'utf8' }).stdout;
  expect(['model.ts', 'subjects/model.ts', 'plan.json'].map(attributeOf).join('').match(/\w+$/gm)).toEqual([
    'unspecified',
    'unset',
    'unset',
  ]);
});
