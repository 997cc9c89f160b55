import { cpSync, rmSync } from 'node:fs';
import { audit, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { RunFolder } from '../../src/engine/runs/folder.ts';
import { Ledger } from '../../src/engine/runs/ledger.ts';
import { openRun } from '../../src/engine/runs/stored.ts';
import { summarizeSweep } from '../../src/engine/runs/sweep-summary.ts';
import { verifySweep } from '../../src/engine/runs/verify.ts';
import { counter, Project } from '../support/project.ts';

function committedRun() {
  const project = new Project();
  cpSync(packaged('results/paper'), project.path('run'), { recursive: true });
  return project;
}

/** Rewrites a run with every fingerprint and digest made afresh, as a careful forger would. */
async function forge(project, { plan: changePlan, chunk: changeChunk }) {
  const run = verifySweep(openRun(project.path('run')));
  const lines = project.read('run/mismatches.jsonl').split(/(?<=\n)/);
  rmSync(run.folder, { recursive: true });
  changePlan?.(run.plan);
  const ledger = new Ledger(run.plan);
  const folder = await RunFolder.open(run.folder, { planText: ledger.planText, files: run.sources.files });
  folder.openJournal();
  ledger.sink = folder;
  for (const [chunk, { counts, records }] of run.entries) {
    const own = lines.splice(0, records.lines);
    changeChunk?.(chunk, counts, own);
    ledger.addRecords(Buffer.from(own.join('')), own.length);
    ledger.addChunk(chunk, counts);
  }
  folder.finish(summarizeSweep(ledger, run.summary.suites, run.summary.provenance));
  folder.close();
}

const failure = (message) => ({ status: 3, message: expect.stringContaining(message) });

test('the committed result audits clean', () => {
  expect(committedRun().run('audit run --full --json').json).toMatchObject({
    ok: true,
    verified: expect.arrayContaining([expect.stringContaining('exactly the packaged manifests/paper.json')]),
    sampled: [],
    notVerified: [],
  });
});

test('an audit says what it only sampled', async () => {
  const project = new Project();
  await sweep({ suite: 'boundary-2', length: 3, out: project.path('run') });
  expect(project.run('audit run')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/records replayed[^]*Only sampled[^]*Not verified/),
  });
});

test.each([
  [
    'summary.json',
    '"sequences": 378504',
    '"sequences": 378505',
    'suites[0].sequences is 378505 but the rest of the run gives 378504',
  ],
  ['summary.json', '"ok": true', '"ok": false', 'ok is false'],
  ['summary.json', '"engine": "lanes"', '"engine": "scalar"', 'checksum'],
  ['summary.json', /}\n$/, '', 'not valid JSON'],
  ['mismatches.jsonl', /^.*\n/, '', 'was dropped, added or altered'],
  ['mismatches.jsonl', '"rank":"15"', '"rank":"14"', 'mismatches.jsonl, lines 1 to 12'],
  ['mismatches.jsonl', /$/, '{}\n', 'line 1,885: a record of no chunk'],
  [
    'chunks.jsonl',
    /^{"chunk":5,.*\n/m,
    '',
    'line 6: chunk 5 (condition-1, ranks 54,408 to 70,791) is missing',
  ],
  ['chunks.jsonl', /^{"chunk":5,.*\n/m, '$&$&', 'chunk 5 is repeated'],
  ['chunks.jsonl', /.*\n$/, '', 'is missing'],
  ['chunks.jsonl', '"mismatches":12', '"mismatches":0', 'was altered'],
  ['plan.json', '"length": 3', '"length": 4', 'plan.json: its SHA-256'],
  ['subjects/oracle/verdict.ts', 'label', 'lebal', 'oracle/verdict.ts: its content is not what was pinned'],
])('a change to %s is caught: %s', async (file, find, replacement, message) => {
  const project = committedRun();
  project.edit(`run/${file}`, find, replacement);
  await expect(audit({ target: project.path('run'), trust: true })).rejects.toMatchObject(failure(message));
});

test.each(['lanes', 'scalar'])(
  '--full on %s catches forged counts whose digests were recomputed',
  async (engine) => {
    const project = committedRun();
    const chunk = ({ index }, { tally }) => index === 30 && (tally.consistent++, tally.contradiction--);
    await forge(project, { chunk });
    expect(() => verifySweep(openRun(project.path('run')))).not.toThrow();
    await expect(audit({ target: project.path('run'), full: true, engine })).rejects.toMatchObject(
      failure('in chunk 30 (condition-2), tally.'),
    );
  },
);

test('even a sample catches a forged record, hidden mismatches and an inflated plan', async () => {
  const altered = new Project();
  await sweep({ suite: 'p4-control', out: altered.path('run') });
  await forge(altered, {
    chunk: (_, __, records) => records.length > 0 && (records[0] = records[0].replace('STOP', 'WAIT')),
  });
  await expect(audit({ target: altered.path('run') })).rejects.toMatchObject(
    failure('line 1, is not what replaying it gives'),
  );

  const hidden = new Project();
  await sweep({
    suite: 'p4-control',
    length: 5,
    maxRecords: 0,
    out: hidden.path('run'),
  });
  await forge(hidden, { chunk: ({ length }, counts) => length === 5 && (counts.mismatches = 0) });
  await expect(audit({ target: hidden.path('run'), seed: 1 })).rejects.toMatchObject(
    failure('fails, but is not recorded'),
  );

  const inflated = committedRun();
  await forge(inflated, { plan: ({ suites }) => (suites[0].suite.length = 9) });
  await expect(audit({ target: inflated.path('run') })).rejects.toMatchObject(
    failure('suite condition-1: lengths[3]'),
  );
});

test("a stranger's code runs only with --trust, and never when its pin fails", () => {
  const project = counter({
    'model.ts': 'console.log("RAN"); export const initial = () => ({ sum: 0 }), step = () => {};',
  });
  project.run('sweep manifest.json --out run');
  for (const words of ['audit run', 'audit run --full', 'replay run']) {
    const { status, stdout, stderr } = project.run(words);
    expect([status, stdout, stderr]).toEqual([
      2,
      '',
      expect.stringMatching(/^(?![^]*RAN).*model.ts.*--trust/),
    ]);
  }
  expect(project.run('audit run --trust')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('sound, and it FAILED'),
    stderr: expect.stringContaining('RAN'),
  });
  project.edit('run/subjects/model.ts', 'sum: 0', 'sum: 1');
  expect(project.run('replay run --trust')).toMatchObject({ status: 3, stdout: '' });
});

test('an edit smuggled into a packaged model is foreign code', async () => {
  const project = committedRun();
  await forge(project, { plan: ({ suites }) => (suites[4].suite.edit.replace = 'console.log(1);') });
  await expect(audit({ target: project.path('run') })).rejects.toMatchObject({
    status: 2,
    message: expect.stringContaining('an edit to'),
  });
});
