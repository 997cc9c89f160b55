// Merging states must not change any count: each is held to running every sequence by itself.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesFor, statements } from '../../support/programs.ts';
import { explore, subjectJob } from './on-this-thread.ts';

const totalsOf = ({ sequences, mismatches, errors, excluded }) => ({
  sequences: Number(sequences),
  mismatches: Number(mismatches),
  errors: Number(errors),
  excluded: Number(excluded),
});

/** Gives the totals of the greatest length, and how many states there were. */
async function expectCountsOfSweep(keys, options) {
  const { counts, exploration } = await explore(await subjectJob(keys, options), { bail: false });
  const {
    evaluator,
    subject: { space },
  } = await subjectJob(keys, options);
  const swept = [];
  for (let length = 1; length <= options.length; length++) {
    const [from, to] = [length, length + 1].map((each) => Number(space.firstRank(each)));
    swept.push(totalsOf((await evaluator.count([{ length, from, to }]))[0]));
  }
  expect(counts.map(totalsOf)).toEqual(swept);
  return { ...swept.at(-1), states: exploration.states };
}

test('generated programs have the counts of a sweep', async () => {
  const keys = `events: record({ kind: choice('go', 'stop'), n: range(0, 2), extra: choice(null, [1]) }),
    model: { initial, step, observe: ({ a, b }) => ({ a, b }) },
    reference: { initial, step, observe: ({ a, b }) => ({ a, b: b === 2 ? 3 : b }) },
    enabled: (s, e) => s.a !== 1 || e.n > 0`;
  const top = "import { initial, step } from './model.ts';";
  const results = [];
  await fc.assert(
    fc.property(statements, async (body) => {
      const files = { 'model.ts': filesFor(body)['model.ts'] };
      results.push(await expectCountsOfSweep(keys, { top, files, length: 3 }));
    }),
    { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.PROGRAMS ?? 15) },
  );
  for (const count of ['mismatches', 'errors', 'excluded'])
    expect(
      results.some((result) => result[count] > 0),
      count,
    ).toBe(true);
});

test.each([
  [
    'events that are not enabled',
    ['mismatches', 'excluded'],
    `events: choice('push', 'pop', 'peek'),
      model: { initial: () => [], apply: (s, e) => (e === 'push' ? s.length < 2 && s.push(0) : e === 'pop' ? s.pop() : s.length) },
      reference: { initial: () => [], apply: (s, e) => (e === 'push' ? s.push(0) : e === 'pop' ? s.pop() : s.length) },
      enabled: (s, e) => e !== 'pop' || s.length > 0`,
  ],
  [
    'throws from a step, an observation and enabled',
    ['errors', 'excluded'],
    `events: range(0, 2),
      model: { initial: () => ({ n: 0 }), step(s, e) { if (s.n === 3 && e === 0) throw new Error('step'); s.n = (s.n + e) % 5; },
        observe(s) { if (s.n === 2) throw new Error('observe'); return s; } },
      reference: { initial: () => ({ n: 0 }), step(s, e) { s.n = (s.n + e) % 5; } },
      enabled(s, e) { if (s.n === 4 && e === 1) throw new Error('enabled'); return s.n + e !== 6; }`,
  ],
  [
    'an invariant that breaks and mends',
    ['mismatches'],
    `events: range(0, 2), model: { initial: () => ({ n: 0 }), step(s, e) { s.n = (s.n + e) % 4; } },
      invariants: { small: (s) => s.n < 3 }`,
  ],
  [
    'an observation that changes the state',
    ['mismatches'],
    `events: range(0, 2),
      model: { initial: () => ({ n: 0 }), step(s, e) { s.n = (s.n + e) % 4; }, observe: (s) => ({ n: s.n++ }) },
      reference: { initial: () => ({ n: 0 }), step(s, e) { s.n = (s.n + e) % 3; } }`,
  ],
  [
    'timers',
    ['mismatches'],
    `events: choice('call', 1, 2),
      model: { initial: () => ({ on: false }), observe: ({ on }) => ({ on }),
        step(s, e) { if (e !== 'call') return void advanceClock(e); s.on = true; s.timer ??= setTimeout(() => { s.on = false; s.timer = undefined; }, 3); } },
      reference: { initial: () => ({ left: 0 }), observe: ({ left }) => ({ on: left > 0 }),
        step(s, e) { s.left = e === 'call' ? 3 : Math.max(s.left - e, 0); } }`,
  ],
  [
    'a clock that is first read late',
    ['mismatches'],
    `events: choice('up', 'wait', 'idle'),
      model: { initial: () => ({ n: 0 }), apply: (s, e) => (e === 'wait' ? void advanceClock(1) : e === 'up' && ++s.n > 2 && Date.now() % 2 === 1 || undefined) },
      reference: { initial: () => null, apply() {} }`,
  ],
  [
    'rejections',
    ['errors'],
    `events: range(0, 2),
      model: { initial: async () => ({ n: 0 }), async step(s, e) { await 0; if (s.n + e === 5) throw new Error('no'); s.n = (s.n + e) % 4; } },
      invariants: { small: (s) => s.n < 4 }`,
  ],
  [
    'events that depend on their position',
    ['mismatches'],
    `events: (_, position) => range(0, 1 + (position % 3)), model: { initial: () => ({ n: 0 }), step(s, e) { s.n = (s.n + e) % 4; } },
      invariants: { small: (s) => s.n < 3 }`,
  ],
])('a subject with %s has the counts of a sweep', async (_, nonZero, keys) => {
  const result = await expectCountsOfSweep(keys, { length: 6 });
  for (const count of nonZero) expect(result[count], count).toBeGreaterThan(0);
  expect(result.states).toBeLessThan(result.sequences / 8);
});
