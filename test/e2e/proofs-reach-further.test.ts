import { prove, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { summarizeProof } from '../../src/engine/prove/proved-suite.ts';
import { KNOWN_COUNTS } from '../support/known-counts.ts';
import { counter, faultyModel, Project } from '../support/project.ts';

// One proof has the counts of every shorter length too.
test.each([...Map.groupBy(KNOWN_COUNTS, ({ suite, set }) => `${suite} with ${set.obligations} obligations`)])(
  '%s has the known counts',
  async (_, rows) => {
    const { suite, set, length, sequences, mismatches } = rows.toSorted((a, b) => b.length - a.length)[0];
    const [found] = (await prove({ suite, set, length, threads: 1 })).suites;
    expect(found).toMatchObject({ ok: true, sequences: `${sequences}`, mismatches: `${mismatches}` });
    for (const { length, sequences, mismatches, tally } of rows) {
      const counts = found.lengths.slice(0, length).map((row) => ({ ...row, ...row.tally }));
      for (const [name, known] of Object.entries({ sequences, mismatches, ...tally }))
        expect(
          counts.reduce((sum, row) => sum + BigInt(row[name]), 0n),
          `${name} to length ${length}`,
        ).toBe(known);
    }
  },
);

test('a fault that first shows at the 20th event gets a counterexample of 20', async () => {
  // It forgets evidence after 19 quiet events, without ever looking at the index.
  const { project, model } = faultyModel(
    'if (observed !== null) evidence[slot] = observed;',
    `state.quiet ??= active.map(() => 0);
     state.quiet[slot] = observed === null ? Math.min(state.quiet[slot] + 1, 19) : 0;
     if (observed !== null || state.quiet[slot] === 19) evidence[slot] = observed;`,
  );
  expect((await sweep({ suite: 'condition-1', model, threads: 1 })).ok).toBe(true);
  const { status, json } = project.run(
    `prove --suite condition-1 --model ${model} --length 20 --threads 1 --out run --json`,
  );
  expect([
    status,
    json.shortest[0].steps.length,
    json.suites[0].lengths.findIndex(({ mismatches }) => mismatches !== '0'),
  ]).toEqual([1, 20, 19]);
  expect(project.run('replay run --trust')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('20 events'),
  });
});

test('its output says proved, and never executed', () => {
  const { status, stdout } = new Project().run('prove --suite condition-1 --length 2');
  expect([status, stdout]).toEqual([0, expect.stringContaining('proved to conform')]);
  expect(stdout).not.toMatch(/execut|swept/i);
});

test.each(['--max-seconds 0.5', '--max-memory 80'])(
  'past %s it reports the length that it reached, and is no pass',
  (budget) => {
    const project = new Project();
    const { status, json } = project.run(
      `prove --suite boundary-2 --set obligations=8 --length 500 ${budget} --out run --json`,
    );
    expect([status, json.ok, json.complete]).toEqual([4, false, false]);
    expect(json.suites[0].lengths).toHaveLength(json.suites[0].countedTo);
    expect(json.suites[0].decidedTo).toBeLessThan(500);
    expect(project.run('audit run --threads 1').status).toBe(4);
  },
);

test('code that does not compile is refused, with the reason', () => {
  const project = counter({
    'model.ts': 'export const initial = () => ({ sum: 0 });\nexport function step() { /x/.test(""); }',
  });
  expect(project.run('prove manifest.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('declines a regular expression at model.ts:2'),
  });
});

test('a proof is the same on one thread, audits clean, and cannot be edited or forged', () => {
  const project = new Project();
  const [one, two] = ['one --threads 1', 'run'].map(
    (out) => project.run(`prove --suite p4-control --length 4 --json --out ${out}`).json,
  );
  expect([one.digest, project.run('audit run --threads 1').status]).toEqual([two.digest, 0]);

  const { suites, overrides, provenance } = project.json('run/summary.json');
  project.edit('run/summary.json', suites[0].mismatches, '7');
  expect(project.run('audit run --threads 1')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('was changed'),
  });

  const forged = summarizeProof(
    { text: project.read('run/plan.json'), overrides },
    [{ ...suites[0], mismatches: '7' }],
    project.read('run/mismatches.jsonl'),
    provenance,
  );
  project.write('run/summary.json', forged);
  expect(project.run('audit run --threads 1')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('mismatches is "7" but proving it again gives'),
  });
});
