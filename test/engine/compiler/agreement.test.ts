import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Evaluator } from '../../../src/engine/sweep/evaluator.ts';
import { jobOf } from '../../support/jobs.ts';
import { filesFor, statements } from '../../support/programs.ts';

test('generated programs give the same outcome on every sequence, compiled and as ordinary JavaScript', async () => {
  const numRuns = Number(process.env.PROGRAMS ?? 40);
  let compiled = 0;
  await fc.assert(
    fc.property(statements, async (body) => {
      const job = await jobOf(filesFor(body));
      await job.compile('seed');
      if (job.declined) return;
      compiled++;
      const each = Array.from({ length: Number(job.subject.space.size) }, (_, from) => ({
        length: from < 18 ? 1 : 2,
        from,
        to: from + 1,
      }));
      const scalar = new Evaluator(job.subject);
      for (const ranges of [each.slice(0, 18), each.slice(18)])
        expect(await job.evaluator.count(ranges)).toEqual(await scalar.count(ranges));
    }),
    { seed: Number(process.env.SEED ?? 7), numRuns },
  );
  expect(compiled).toBeGreaterThan(0.85 * numRuns);
});

test('unrolled kernels of generated programs pass their cross-check', async () => {
  await fc.assert(
    fc.property(statements, async (body) => (await jobOf(filesFor(body), { length: 6 })).compile('seed')),
    { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.PROGRAMS ?? 60) / 6 },
  );
});

test.each([
  ['x = /go/.test(e.kind);', 'a regular expression at model.ts:2'],
  ['x = new Array(2).map(() => 1)[0];', 'map() on an array that may have holes at model.ts:2'],
  ['x = s.list + 1;', 'an object where a number or a string is needed at model.ts:2'],
  ['if (e.n > 0) e.n = 0;', 'a write to an event, a history or a module-level value at model.ts:2'],
  ['for (let i = 0; i < 1e5; i++) x = 1;', 'a loop of more than 10000 iterations at model.ts:2'],
])('%s is declined, with the construct and its line', async (body, reason) => {
  const job = await jobOf(filesFor(body));
  await job.compile('seed');
  expect(job).toMatchObject({ declined: reason, engine: 'scalar' });
});

test('a write under a key that is no index compiles', async () => {
  const job = await jobOf(filesFor('s.list[e.n - 1] = e.n; s.a = s.list[-1] ?? s.list.length;'));
  await job.compile('seed');
  expect(job.engine).toBe('lanes');
});

test('a kernel that is wrong is caught by the sample', async () => {
  const [job, other] = await Promise.all(
    ['s.a = e.n;', 's.a = 2 - e.n;'].map((body) => jobOf(filesFor(body))),
  );
  await other.compile('seed');
  await expect(job.evaluator.crossCheck(other.kernels, 'seed')).rejects.toThrow('the engines disagree');
});

test('an unrolled kernel counts any range as the scalar engine does', async () => {
  const job = await jobOf(filesFor('s.a = (s.a + e.n) % 3; if (e.extra) s.inner.n = e.extra[0];'), {
    length: 7,
  });
  await job.compile('seed');
  expect(job.kernels[6].unrolled.rows).toBeGreaterThan(1);
  const [first, end] = [Number(job.subject.space.firstRank(7)), Number(job.subject.space.size)];
  const scalar = new Evaluator(job.subject);
  await fc.assert(
    fc.property(
      fc.integer({ min: first, max: end - 1 }),
      fc.integer({ min: 1, max: 5000 }),
      async (from, size) => {
        const range = [{ length: 7, from, to: Math.min(from + size, end) }];
        expect(await job.evaluator.count(range)).toEqual(await scalar.count(range));
      },
    ),
    { seed: 3, numRuns: 12 },
  );
});
