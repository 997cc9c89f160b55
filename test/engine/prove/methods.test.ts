// The race hides a method that is wrong but slower, so each is tested by itself against a sweep.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/base/package.ts';
import { firstFinding } from '../../../src/engine/sweep/first-finding.ts';
import { Job } from '../../../src/engine/workers/job.ts';
import { decide } from '../../../src/engine/prove/bounded/decide.ts';
import { select } from '../../../src/engine/manifest/selection.ts';
import { jobOf } from '../../support/jobs.ts';
import { filesFor, statements } from '../../support/programs.ts';

const QUESTION = { bail: false, seconds: 100, megabytes: 4096, seed: 'test' };

const inNumbers = (counts) =>
  JSON.parse(JSON.stringify(counts, (_, value) => (typeof value === 'bigint' ? Number(value) : value)));

async function expectAllToEqualSweep(job) {
  const { evaluator, subject } = job;
  const swept = [];
  for (const length of subject.space.alphabets.map((_, index) => index + 1)) {
    const from = Number(subject.space.firstRank(length));
    swept.push(
      ...(await evaluator.count([{ length, from, to: from + Number(subject.space.count(length)) }])),
    );
  }
  const first = await firstFinding(evaluator);
  for (const method of ['sweeping', 'states', 'histories']) {
    const proof = await decide(evaluator, { ...QUESTION, method, counting: true });
    expect(inNumbers(proof.counts), method).toEqual(swept);
    expect(proof.differing).toEqual([...new Set(swept.flatMap(({ differing }) => differing))].sort());
    expect(proof.counterexample).toEqual(first);

    const decided = await decide(evaluator, { ...QUESTION, method, counting: false });
    const seen = swept.slice(0, first?.steps.length);
    expect(decided, method).toMatchObject({
      counts: [],
      decidedTo: seen.length,
      differing: [...new Set(seen.flatMap(({ differing }) => differing))].sort(),
      isAllExcluded: seen.every(({ sequences, excluded }) => sequences === excluded),
      counterexample: first,
    });
  }
}

test.each([
  ['manifests/paper.json', 'condition-2', 3],
  ['manifests/paper.json', 'boundary-2', 3],
  ['manifests/paper.json', 'p4-control', 5],
  ['manifests/observers.json', 'boundary-xml-1', 4],
  ['manifests/observers.json', 'without-persistent-links', 3],
  ['examples/rate-limiter/manifest.json', 'buggy', 3],
])('%s, %s to length %i', async (manifest, suite, length) => {
  const { suites, sources } = await select({
    manifest: packaged(manifest),
    suite: [suite],
    set: {},
    length,
    execFiles: [],
  });
  const job = await Job.of(suites[0], { sources });
  await job.compile('test');
  await expectAllToEqualSweep(job);
});

test('generated programs, which mismatch and throw in every way', async () => {
  const numRuns = Number(process.env.PROGRAMS ?? 40) / 2;
  let compiled = 0;
  const agrees = async (body) => {
    const job = await jobOf(filesFor(body), { length: 3 });
    await job.compile('test');
    if (job.declined) return;
    compiled++;
    await expectAllToEqualSweep(job);
  };
  await fc.assert(fc.property(statements, agrees), { seed: Number(process.env.SEED ?? 7), numRuns });
  expect(compiled).toBeGreaterThan(0.8 * numRuns);
});

const STEPPED = `import { choice, defineSubject, range, record, union } from 'stepsweep';
  const model = (wrongAt) => ({
    initial: () => ({ sum: 0, first: null }),
    step(state, event, index) {
      if (event === 'throw') { if (state.sum === 4 && index > THROWS_AFTER) throw new Error(); return; }
      state.sum = (state.sum + event.add) % 5;
      if (state.sum === 3) state.first ??= { index: index === wrongAt ? 0 : index };
    },
  });
  export default defineSubject({
    events: (_, position) => union(record({ add: range(0, position < 2 ? 1 : 2) }), choice('throw')),
    model: model(WRONG_AT),
    reference: model(-1),
    enabled: ({ sum }, event) => sum !== 1 || event.add !== 0,
  });`;

test.each([
  ['a mismatch', 5, 99, 6],
  ['an error', 99, 3, 5],
  ['nothing', 99, 99, undefined],
])('copies of one step give what compiling each event gives: %s', async (_, wrongAt, throwsAfter, length) => {
  const subject = STEPPED.replace('WRONG_AT', wrongAt).replace('THROWS_AFTER', throwsAfter);
  const { evaluator } = await jobOf({ 'subject.ts': subject }, { length: 8 });
  for (const method of ['sweeping', 'states', 'histories']) {
    const question = { ...QUESTION, method, counting: false };
    const compiled = await decide(evaluator, question);
    expect(compiled.counterexample?.steps.length).toBe(length);
    expect(await decide(evaluator, { ...question, fromStep: {} }), method).toEqual(compiled);
  }
});

test.each(['sweeping', 'states', 'histories'])(
  '%s stops at a first finding at the 40th of 1,000 events',
  async (method) => {
    const subject = `import { choice, defineSubject } from 'stepsweep';
    const counter = (most) => ({ initial: () => 0, step: (run, up) => (up ? Math.min(run + 1, most) : 0) });
    export default defineSubject({ events: choice(false, true), model: counter(39), reference: counter(40) });`;
    const { evaluator } = await jobOf({ 'subject.ts': subject }, { length: 1000 });
    const proof = await decide(evaluator, { ...QUESTION, method, counting: false });
    expect([proof.decidedTo, proof.stoppedBy]).toEqual([40, undefined]);
    expect(proof.counterexample.steps.map(({ event }) => event)).toEqual(new Array(40).fill(true));
  },
);

test.each([
  ['condition-1', 20],
  ['boundary-1', 14],
  ['p4-control', 14],
])(
  '%s to length %i, where additions are repeated, has the counts of the whole histories',
  async (suite, length) => {
    const manifest = packaged('manifests/paper.json');
    const { suites, sources } = await select({ manifest, suite: [suite], set: {}, length, execFiles: [] });
    const { evaluator } = await Job.of(suites[0], { sources });
    const countsBy = async (method) =>
      (await decide(evaluator, { ...QUESTION, method, counting: true })).counts;
    const whole = await countsBy('histories');
    expect([whole.length, await countsBy('sweeping')]).toEqual([length, whole]);
  },
);
