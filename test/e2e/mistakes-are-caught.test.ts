import { choice, conforms, defineSubject, mutate, sweep } from 'stepsweep';
import { expect, test } from 'vitest';
import { packageFiles, subjectFile } from '../support/project.ts';

const fileOf = (keys, top, files) =>
  subjectFile(`events: choice('a', 'b'), length: 4, ${keys}`, top, files).subject;

test.each([
  [
    'a reducer given as apply',
    'model: { initial: () => ({ n: 0 }), apply: (s) => ({ n: s.n + 1 }) }, invariants: { small: (s) => s.n < 3 }',
    'A reducer goes under step',
  ],
  [
    'a step that forgets to return',
    'model: { initial: () => 0, step(s) { s + 1; } }, invariants: { small: (s) => s < 3 }',
    'never returns a state',
  ],
  [
    'a guard that changes the state',
    'model: { initial: () => ({ n: 0 }), step(s) { s.n++; } }, enabled: (s) => (s.n = 0) === 0, invariants: { small: (s) => s.n < 2 }',
    'hides a failure on ["a","a"]',
  ],
  [
    'an invariant that makes the next one true',
    `model: { initial: () => [], step(s, e) { s.push(e); } },
     invariants: { first: (s) => s.sort().length > 0, sorted: (s) => s.join() === s.toSorted().join() }`,
    'hides a failure',
  ],
  [
    'an observe that a rule calls after each event, and that changes the state',
    `model: { initial: () => ({ due: 0, n: 0 }), step(s) { s.due = 1; }, observe(s) { s.n += s.due; s.due = 0; return s.n; } },
     reference: { initial: () => 0, step: (n) => n + 1 }, rules: { any: always(() => true) }`,
    'hides a failure on ["a","a"]',
    "import { always } from 'stepsweep/formula';",
  ],
])('%s is refused', async (_, keys, cause, top) => {
  await expect(sweep({ subject: fileOf(keys, top) })).rejects.toMatchObject({
    status: 2,
    message: expect.stringContaining(cause),
  });
});

test('a function with no state is no mistake', async () => {
  const side = '{ initial: () => 0, apply: (_, e) => e.length }';
  expect((await sweep({ subject: fileOf(`model: ${side}, reference: ${side}`) })).ok).toBe(true);
});

test('a step that is a generator fails', async () => {
  const subject = fileOf(
    'model: { initial: () => ({ n: 0 }), *step(s) { s.n++; } }, invariants: { small: (s) => !(s.n > 2) }',
  );
  expect((await sweep({ subject })).shortest[0].steps[0].error.message).toContain('returned a generator');
});

test("the listeners of one of Node's event targets are put back", async () => {
  const subject = fileOf(
    `model: { initial: () => ({}), step() { bus.dispatchEvent(new Event('x')); bus.addEventListener('x', hear); }, observe: () => heard },
     reference: { initial: () => false, step: () => true }`,
    'const bus = new EventTarget(); let heard = false; const hear = () => { heard = true; };',
  );
  expect((await sweep({ subject, bail: false })).suites[0]).toMatchObject({ mismatches: 2, sequences: 30 });
});

test('each side has its own copy of a global that a package adds, and it is put back', async () => {
  const index = 'globalThis.__ids ??= { last: 0 }; export const next = () => ++globalThis.__ids.last;';
  const side = '{ initial: () => null, apply: () => next() }';
  const subject = fileOf(
    `model: ${side}, reference: ${side}, invariants: { fresh: () => globalThis.__ids.last <= 4 }`,
    "import { next } from 'ids';",
    packageFiles('ids', { 'index.js': index }, { type: 'module' }),
  );
  expect((await sweep({ subject })).suites[0]).toMatchObject({ ok: true, sequences: 30 });
});

test('AbortSignal.timeout follows the clock', async () => {
  const subject = fileOf(
    `model: { initial: () => ({ n: 0 }), step(s) { AbortSignal.timeout(10).onabort = () => s.n++; advanceClock(25); } },
     reference: { initial: () => ({ n: 0 }), step(s) { s.n++; } }`,
  );
  expect((await sweep({ subject })).ok).toBe(true);
});

test('sides that share an object which changes are refused', async () => {
  const defaults = { log: [] };
  const side = (step) => ({ initial: () => ({ ...defaults }), step });
  const subject = defineSubject({
    events: choice('a'),
    length: 2,
    model: side(({ log }) => void (log[0] = 'wrong')),
    reference: side(({ log }) => void (log[0] = 'right')),
  });
  await expect(conforms(subject)).rejects.toThrow('changes an object that the model and the reference share');
});

test('mutate fails if no mutant makes any difference', async () => {
  const subject = fileOf(
    'model: { initial: () => ({ n: 0 }), step(s) { s.n = 1; } }, invariants: { any: () => true }',
  );
  await expect(mutate({ subject })).rejects.toMatchObject({
    status: 1,
    message: expect.stringContaining('show nothing'),
  });
});
