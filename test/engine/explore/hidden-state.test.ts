// Each subject fails at its fifth tick, and looks the same until then. To merge any two of its counts is to pass it.
import { beforeEach, describe, expect, test } from 'vitest';
import { unusual } from '../../../src/engine/heap/unusual.ts';
import { IN_A_VALUE, OUTSIDE_THE_STATE } from './hiding-places.ts';
import { explore, subjectJob } from './on-this-thread.ts';

// What one subject made would have the next read slowly and in full, which is the easier case.
beforeEach(() => void Object.assign(unusual, { symbolKeys: false, namedElements: false, proxies: false }));

/** An idle event gives states to merge rightly, and siblings for a count to leak between. */
const counting = (initial, tick) => {
  const [async, wait] = tick.includes('await') ? ['async', 'await'] : ['', ''];
  return `events: choice('idle', 'tick'),
    model: {
      initial: () => (${initial}),
      ${async} apply(state, event) { return event === 'tick' && (${wait} (${async} () => { ${tick} })()) === 5; },
    },
    reference: { initial: () => null, apply: () => false }`;
};

async function expectFaultAtFifthTick(keys, options) {
  const { counterexample, counts, exploration } = await explore(
    await subjectJob(keys, { ...options, length: 6 }),
    { everyLength: true },
  );
  expect({
    everyLength: exploration.everyLength,
    events: counterexample?.steps.map(({ event }) => event),
    findings: counts.map(({ mismatches, errors }) => [Number(mismatches), Number(errors)]),
  }).toEqual({
    everyLength: false,
    events: Array(5).fill('tick'),
    findings: [
      [0, 0],
      [0, 0],
      [0, 0],
      [0, 0],
      [1, 0],
    ],
  });
}

describe.each(IN_A_VALUE.map(([name, make, tick, top = '']) => [name, make, tick, top]))(
  'a count in %s',
  (_, make, tick, top) => {
    test('is seen in the state', () =>
      expectFaultAtFifthTick(counting(`{ s: ${make} }`, `const { s } = state; ${tick}`), { top }));
    test('is seen in a module', () =>
      expectFaultAtFifthTick(counting('null', tick), { top: `${top}\nconst s = (${make});` }));
  },
);

test.each(OUTSIDE_THE_STATE.map(([name, tick, top, files]) => [name, tick, top, files]))(
  'a count in %s is seen',
  (_, tick, top, files) => expectFaultAtFifthTick(counting('null', tick), { top, files }),
);

test.each([
  ['a parameter', 'apply: (state, event, index) => index === 4'],
  ['a rest parameter', 'apply: (...all) => all[2] === 4'],
  ['a destructured rest parameter', 'apply: (state, ...[, index]) => index === 4'],
  ['arguments', 'apply() { return arguments[2] === 4; }'],
  ['arguments, in an arrow function', 'apply() { return (() => arguments[2])() === 4; }'],
  ['a default value', 'apply: (state, event, index, parameters, isFifth = index === 4) => isFifth'],
  ['eval', "apply: (state, event, index) => eval('index') === 4"],
  ['a bound function', 'apply: ((_, state, event, index) => index === 4).bind(null, 0)'],
  ['a method of a class', 'apply: class { static apply(state, event, index) { return index === 4; } }.apply'],
])("the step's index is seen when it is read through %s", async (_, apply) => {
  const keys = `events: choice('tick'), model: { initial: () => null, ${apply} }, reference: { initial: () => null, apply: () => false }`;
  const { counterexample } = await explore(await subjectJob(keys, { length: 6 }), { everyLength: true });
  expect(counterexample?.steps).toHaveLength(5);
});

test.each([
  ['the reference', 'choice(0)', '() => false', '(s) => ++s.n === 5'],
  ["the reference's index", 'choice(0)', '() => false', '(s, e, index) => index === 4'],
  ['the position of the events', '(_, position) => choice(position === 4)', '(s, e) => e', '() => false'],
])('a count in %s is seen', async (_, events, model, reference) => {
  const keys = `events: ${events}, model: { initial: () => null, apply: ${model} }, reference: { initial: () => ({ n: 0 }), apply: ${reference} }`;
  const { counterexample } = await explore(await subjectJob(keys, { length: 6 }), { everyLength: true });
  expect(counterexample?.steps).toHaveLength(5);
});
