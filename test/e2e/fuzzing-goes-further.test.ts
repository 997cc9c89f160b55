import { symlinkSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { PAPER_MANIFEST, fuzz, replay, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { faultyModel, Project } from '../support/project.ts';

/** Enough for more than one task. */
const RUNS = 130;

test('a seed gives the same result on any number of threads, and the control is found', async () => {
  const options = { manifest: PAPER_MANIFEST, suite: ['condition-1', 'p4-control'], runs: RUNS, seed: 11 };
  const result = await fuzz({ ...options, threads: 1 });
  expect(await fuzz({ ...options, threads: 3 })).toEqual(result);
  expect((await fuzz({ ...options, seed: 12, threads: 1 })).suites).not.toEqual(result.suites);

  expect(result.ok).toBe(true);
  expect(result.suites[0]).toMatchObject({
    runs: RUNS,
    events: RUNS * 64,
    longest: 64,
    parameters: { obligations: 8 },
  });
  expect(result.suites[1].failure).toMatchObject({ rank: '15' });
  // With uniform events, hardly any long history would still be free of contradiction.
  const { events, tally } = result.suites[0].reached.at(-1);
  expect(tally.contradiction / events).toBeLessThan(0.8);
});

const FORGETS = `if (observed !== null) evidence[slot] = observed;
    state.quiet ??= [];
    state.quiet[slot] = observed === null && event.creates === null && event.precondition === null ? (state.quiet[slot] ?? 0) + 1 : 0;
    if (state.quiet[slot] === 10 && evidence[slot] === false) evidence[slot] = null;`;

test.each([
  [
    '3 obligations',
    'if (!active[slot]) continue;',
    'if (!active[slot] || (slot === 2 && active[0] && active[1])) continue;',
    3,
    3,
  ],
  ['10 quiet events', 'if (observed !== null) evidence[slot] = observed;', FORGETS, 1, 11],
])(
  "a fault that needs %s is missed at the paper's bounds, then found and shrunk",
  async (_, find, replacement, obligations, length) => {
    const { model } = faultyModel(find, replacement);
    expect((await sweep({ suite: ['condition-1', 'condition-2'], model })).ok).toBe(true);
    for (const seed of [1, 2]) {
      const { ok, suites } = await fuzz({ suite: 'condition-1', model, seed, threads: 1 });
      expect([ok, suites[0].failure.parameters, suites[0].failure.steps.length]).toEqual([
        false,
        { obligations },
        length,
      ]);
    }
  },
);

test('a failure is saved, and the command printed replays it, also as a vitest case', () => {
  const { project } = faultyModel('state.heldObligation = true;', 'state.heldObligation = index < 5;');
  const found = project.run(
    'fuzz --suite condition-1 --model src/models/condition.ts --seed 4 --threads 1 --out run',
  );
  expect([found.status, found.stdout]).toEqual([1, expect.stringContaining('--seed 4')]);
  expect(JSON.parse(project.read('run/mismatches.jsonl'))).toMatchObject({
    suite: 'condition-1',
    fields: ['heldObligation'],
  });

  const [, words] = /To replay condition-1: stepsweep (.*)/.exec(found.stdout);
  expect(project.run(words)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/event 5:[^]*≠ +heldObligation +false +true/),
  });

  project.write('case.test.ts', project.run(`${words} --vitest`).stdout);
  project.write('node_modules/.keep', '');
  symlinkSync(packaged('.'), project.path('node_modules/stepsweep'));
  const vitest = () =>
    spawnSync(process.execPath, [packaged('node_modules/vitest/vitest.mjs'), 'run', '--dir', '.'], {
      cwd: project.dir,
    }).status;
  expect(vitest()).toBe(1);
  project.edit('src/models/condition.ts', 'index < 5', 'true');
  expect(vitest()).toBe(0);
});

test('a record and its rank replay alike, with or without their run', async () => {
  const from = packaged('results/paper');
  const recorded = await replay({ from, record: 100 });
  expect(recorded.agrees).toBe(false);
  expect((await replay({ suite: 'p4-control', rank: recorded.rank })).steps).toEqual(recorded.steps);
  expect((await replay({ suite: 'condition-1', rank: recorded.rank })).agrees).toBe(true);

  const project = new Project({
    'one.jsonl': `\ufeff\r\n${JSON.stringify({ suite: 'p4-control', events: recorded.again.events })}\r\n`,
  });
  expect(project.run('replay one.jsonl --json').json.rank).toBe(recorded.rank);
  await expect(replay({ from, record: 1885 })).rejects.toThrow('has no record 1885: it has 1,884');
  await expect(replay({ suite: 'p4-control', rank: 5256 })).rejects.toThrow('end at 5255');
  await expect(replay({ suite: 'p4-control', events: [{ action: 'FLY' }] })).rejects.toThrow(
    'no such sequence',
  );
});
