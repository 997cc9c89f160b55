// How the circuit judges a sequence, against the interpreter, on every sequence of subjects that do awkward things.
import { expect, test } from 'vitest';
import { Compilation } from '../../../src/engine/compiler/compile.ts';
import { Circuit, not } from '../../../src/engine/compiler/circuit/circuit.ts';
import { Evaluator } from '../../../src/engine/sweep/evaluator.ts';
import { jobOf } from '../../support/jobs.ts';

const LENGTH = 3;
const SUM = 'history.reduce((sum, n) => sum + n, 0)';

const jobFor = ({ step = 's.sum += n;', expected = SUM, helpers = '', observe, enabled, assume }) =>
  jobOf(
    {
      'subject.ts': `import { defineSubject, range } from 'stepsweep';
        ${helpers}
        export default defineSubject({
          events: range(0, 3),
          model: { initial: () => ({ sum: 0, looks: 0 }), step(s, n) { ${step} }, observe: ${observe} },
          oracle: { expected: (history) => ({ sum: ${expected} }) },
          enabled: ${enabled},
        });`,
      'assume.ts': `export const assume = (history) => ${assume};`,
    },
    { length: LENGTH, assume: assume && 'assume.ts' },
  );

test.each(
  Object.entries({
    'an oracle that throws at one length only': {
      expected: `history.length === 2 && history[1] === 3 ? null.x : ${SUM}`,
    },
    'a step that would throw on an event that is not enabled': {
      step: 'if (n === 3 || s.sum === 4) throw new Error(); s.sum += n;',
      enabled: '(s, n) => n !== 3',
    },
    'a step that would throw on a sequence that is not assumed': {
      step: 'if (n > 1) throw new Error(); s.sum += n;',
      assume: '!history.includes(3)',
    },
    'an observation that changes the state': {
      observe: '(s) => ({ sum: s.sum + s.looks++ })',
    },
    'an observed getter that throws': {
      observe: '(s) => ({ get sum() { if (s.sum === 9) throw new Error(); return s.sum; } })',
    },
    'observed getters that belong to different paths': {
      observe: '(s) => (s.sum > 8 ? { get sum() { throw new Error(); } } : { get sum() { return s.sum; } })',
    },
    'helpers that read the length of the history through each other': {
      expected: 'size(history) - twice(history) + history.length + history[0]',
      helpers: 'const size = (history) => history.length; const twice = (history) => 2 * size(history);',
    },
  }),
)('%s', async (_, subject) => {
  const job = await jobFor(subject);
  await job.compile('seed');
  expect(job.declined).toBeUndefined();
  const { space } = job.subject;
  for (let length = 1; length <= LENGTH; length++) {
    const first = Number(space.firstRank(length));
    const ranges = Array.from({ length: 4 ** length }, (_, at) => ({
      length,
      from: first + at,
      to: first + at + 1,
    }));
    expect(await job.evaluator.count(ranges)).toEqual(await new Evaluator(job.subject).count(ranges));
  }
});

test('a step that changes its state and returns less is left to the interpreter', async () => {
  const { subject } = await jobFor({ step: 's.sum += n; if (s.sum === 9) return { sum: 9 };' });
  const compilation = new Compilation(subject);
  expect(() => subject.space.alphabets.forEach(() => compilation.extend())).toThrow(
    'may return less than that state',
  );
});

test('two sides share no gate', () => {
  const circuit = new Circuit();
  const inputs = Array.from({ length: 40 }, () => circuit.is(circuit.addVariable(2), 1));
  const gates = Array.from({ length: 60 }, (_, side) => {
    circuit.side = side;
    return inputs.slice(1).map((input) => circuit.and(inputs[0], not(input)));
  }).flat();
  expect(new Set(gates).size).toBe(gates.length);
});
