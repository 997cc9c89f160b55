import { sweep } from 'stepsweep';
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { KNOWN_COUNTS } from '../support/known-counts.ts';
import { faultyModel, packagedText, paperCopy, Project } from '../support/project.ts';

const LIMITS = { lanes: 2e10, scalar: 2e5 };
const rows = Object.entries(LIMITS).flatMap(([engine, limit]) =>
  KNOWN_COUNTS.filter(({ sequences }) => sequences < limit).map((row) => ({ engine, ...row })),
);

test.each(rows)(
  '$suite with $set to length $length on $engine',
  async ({ engine, suite, set, length, ...known }) => {
    const [found] = (await sweep({ engine, suite, set, length, maxRecords: 10 })).suites;
    expect(found).toMatchObject({
      ok: true,
      engine,
      sequences: Number(known.sequences),
      mismatches: Number(known.mismatches),
    });
    for (const [label, count] of Object.entries(known.tally ?? {}))
      expect(found.tally[label]).toBe(Number(count));
  },
);

test("one command gives the paper's table, and the committed result is current", () => {
  const project = new Project();
  const { status, json } = project.run('sweep --json --out run');
  expect(status).toBe(0);
  expect(
    json.suites.map(({ name, engine, sequences, mismatches }) => [name, engine, sequences, mismatches]),
  ).toEqual([
    ['condition-1', 'lanes', 378_504, 0],
    ['condition-2', 'lanes', 34_117_524, 0],
    ['boundary-1', 'lanes', 348_504, 0],
    ['boundary-2', 'lanes', 198_396, 0],
    ['p4-control', 'lanes', 5256, 1884],
  ]);
  expect(json).toMatchObject({ ok: true, pinnedPlan: true });
  expect(project.read('run/summary.json')).not.toContain(packaged('manifests'));
  expect(JSON.parse(packagedText('results/paper/summary.json')).digest, 'run: npm run results').toBe(
    json.digest,
  );
  expect(project.read('run/subjects/src/models/condition.ts')).toBe(packagedText('src/models/condition.ts'));
});

test('counts and records are the same on either engine and any number of threads', () => {
  const { project, model } = faultyModel(
    'if (evidence[slot] === true)',
    'if (evidence[slot] === true && (index < 2 || event.action !== "YIELD"))',
  );
  const sweepWith = (options) => {
    const out = options.replace(/\W/g, '');
    const { json } = project.run(
      `sweep --suite condition-1 --model ${model} --max-records 1000 --json --out ${out} ${options}`,
    );
    return {
      digest: json.digest,
      mismatches: json.suites[0].mismatches,
      records: project.read(`${out}/mismatches.jsonl`),
    };
  };
  const reference = sweepWith('--threads 1');
  expect(reference.mismatches).toBeGreaterThan(1000);
  expect(sweepWith('--engine scalar --threads 3')).toEqual(reference);
});

test('workers change nothing on the compiled path', async () => {
  const options = { suite: 'p4-control', set: { obligations: 3 }, length: 3, maxRecords: 5000 };
  const [one, three] = [await sweep({ ...options, threads: 1 }), await sweep({ ...options, threads: 3 })];
  expect(three.provenance.threads).toBe(Math.min(3, availableParallelism()));
  expect(three.digest).toBe(one.digest);
});

test('records stop at the cap, keep the first in order, and leave the counts exact', () => {
  const project = new Project();
  project.run('sweep --suite p4-control --out all');
  const { json, stdout } = project.run('sweep --suite p4-control --max-records 5 --out some --json');
  expect(json.suites[0], stdout).toMatchObject({ mismatches: 1884, records: 5, recordsTruncated: true });
  const all = project.read('all/mismatches.jsonl').split(/(?<=\n)/);
  expect(all).toHaveLength(1884);
  expect(project.read('some/mismatches.jsonl')).toBe(all.slice(0, 5).join(''));
  expect(JSON.parse(all[0])).toMatchObject({
    suite: 'p4-control',
    rank: '15',
    events: [{ action: 'STOP', creates: 0, observed: [true], precondition: null }],
    model: { active: [true] },
    oracle: { active: [false] },
    fields: ['active'],
  });
});

test('a mismatch exits 1 and shows the shortest sequence', () => {
  const { project, model } = faultyModel("event.action !== 'GO'", "event.action !== 'GO' || index === 1");
  const { status, stdout } = project.run(`sweep --suite condition-1 --model ${model} --length 2`);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /2 events\n[^]*event 1: { action: 'GO'[^]*≠ +verdict +'consistent' +'contradiction'/,
  );
  expect(stdout).toContain('not the pinned plan');
});

test('a control that does not diverge exits 1', () => {
  const { status, stdout } = new Project().run(
    `sweep --suite p4-control --model ${packaged('src/models/condition.ts')}`,
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining('must diverge, but nothing mismatched')]);
});

test.each([
  ['"mismatches": 1884', '"mismatches": 1885', 'p4-control: mismatches: declared 1,885, found 1,884'],
  ['378504', '378505', 'condition-1: sequences: declared 378,505, found 378,504'],
  ['44657', '44656', 'boundary-1: insufficient: declared 44,656, found 44,657'],
])('a declared count that is not found exits 1: %s', (find, replacement, message) => {
  const project = paperCopy();
  project.edit('manifests/paper.json', find, replacement);
  expect(project.run(`sweep manifests/paper.json --suite ${message.split(':')[0]}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(message),
  });
});

test('the condition model as a class with a Map and a Set compiles, and gives the same counts', () => {
  const model = packaged('examples/condition-class.ts');
  const { json } = new Project().run(['sweep', '--suite', 'condition-2', '--model', model, '--json']);
  expect(json.suites).toMatchObject([{ ok: true, engine: 'lanes', sequences: 34_117_524, mismatches: 0 }]);
});
