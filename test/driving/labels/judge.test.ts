import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as boundaryOracle from '../../../oracle/boundary.ts';
import * as conditionOracle from '../../../oracle/condition.ts';
import { frozenModels } from '../../../src/driving/labels/frozen.ts';
import { Judge } from '../../../src/driving/labels/judge.ts';
import { eventOf, movesOf, scenesOf, slotsOf } from '../../../src/driving/labels/moves.ts';
import { parseCase } from '../../../src/driving/labels/parse-case.ts';
import { judgeCase } from '../../../src/driving/labels/problems.ts';

const models = await frozenModels();
const judges = Object.fromEntries(
  ['default', 'condition', 'boundary', 'reset'].map((rules) => [rules, new Judge(rules, models)]),
);
const judged = (events, rules = 'default') =>
  judgeCase(judges[rules], parseCase({ events }, 'test', 1), 'test');

const CONDITIONS = { A: 'x', B: 'y', C: 'x' };
const truth = fc.constantFrom(null, null, false, true);
const link = fc.record({
  status: fc.constantFrom('VERIFIED', 'VERIFIED', 'ENDED', 'UNCERTAIN'),
  evidence_valid_across_boundary: fc.boolean(),
});
const drafts = fc.array(
  fc.record({
    action: fc.constantFrom('STOP', 'WAIT', 'WAIT', 'GO'),
    creates: fc.subarray(['A', 'B', 'C'], { maxLength: 2 }),
    x: truth,
    y: truth,
    precondition: fc.constantFrom(null, null, null, null, true, false),
    links: fc.option(fc.record({ A: link, B: link, C: link }, { requiredKeys: [] }), { freq: 2 }),
  }),
  { minLength: 1, maxLength: 8 },
);

function eventsOf(list) {
  const created = new Set(list.flatMap(({ creates }) => creates));
  let scene = 0;
  return list.map(({ action, creates, x, y, precondition, links }, index) => ({
    action,
    precondition,
    obligation: creates.map((id) => ({ id, condition_id: CONDITIONS[id] })),
    evidence: Object.entries({ x, y }).map(([condition_id, value]) => ({ condition_id, value })),
    scene_id: links && index > 0 ? ++scene : scene,
    boundary:
      links && index > 0 ? Object.fromEntries(Object.entries(links).filter(([id]) => created.has(id))) : null,
  }));
}

/** The first problem by an oracle, which sees all the slots at once. */
function byOracle(moves, rules) {
  const slots = slotsOf(moves);
  const oracle = rules === 'condition' ? conditionOracle : boundaryOracle;
  const state = oracle.expected(
    moves.map((move) => eventOf(move, slots, rules)),
    { obligations: slots.length },
  );
  const first = state.firstContradiction ?? state.firstInsufficient;
  return {
    verdict: state.verdict,
    first: first && { event: moves[first.event].event.event_id, obligation: slots[first.slot]?.id ?? null },
  };
}

test.each(['condition', 'boundary', 'reset'])("--rules %s is exactly the paper's model", async (rules) => {
  const verdicts = new Set();
  const agrees = (list) => {
    const events = eventsOf(list);
    const moves = movesOf(parseCase({ events }, 'test', 1));
    const parts = (rules === 'condition' ? scenesOf(moves) : [moves]).map((part) => byOracle(part, rules));
    const expected =
      parts.find(({ verdict }) => verdict === 'contradiction') ??
      parts.find(({ first }) => first) ??
      parts[0];
    expect(judged(events, rules)).toMatchObject(expected);
    verdicts.add(expected.verdict);
  };
  await fc.assert(fc.property(drafts, agrees), { seed: 1, numRuns: 1500 });
  expect(verdicts.size).toBe(3);
});

const stop = { action: 'STOP', obligation: { id: 'A' } };
const seen = (value) => ({ action: 'WAIT', evidence: [{ condition_id: 'A', value }] });
const go = { action: 'GO' };
const barred = { action: 'WAIT', precondition: false, scene_id: 1 };

test.each([
  ['stale evidence never releases', [seen(true), stop, go], 'insufficient', 'condition', 'consistent'],
  [
    'a repeated stop keeps false evidence',
    [stop, seen(false), stop, go],
    'contradiction',
    'boundary',
    'insufficient',
  ],
  ['a precondition holds for its scene', [barred, seen(true), go], 'contradiction', 'boundary', 'consistent'],
  ['and for no other', [barred, { ...go, scene_id: 2 }], 'consistent', 'condition', 'consistent'],
])('by default, %s', (_, events, verdict, rules, other) =>
  expect([judged(events).verdict, judged(events, rules).verdict]).toEqual([verdict, other]),
);

test('every problem is reported, and the first is of the worst kind', () => {
  const { first, problems } = judged([
    { ...stop, obligation: [{ id: 'A' }, { id: 'B' }] },
    go,
    { ...seen(false), then: [{ ...go, precondition: false }] },
  ]);
  expect(problems.map(({ event, step, obligation, reason }) => [event, step, obligation, reason])).toEqual([
    ['e1', 0, 'A', 'RELEASE_EVIDENCE_MISSING'],
    ['e1', 0, 'B', 'RELEASE_EVIDENCE_MISSING'],
    ['e2', 1, null, 'PRECONDITION_FALSE'],
    ['e2', 1, 'A', 'UNRELEASED_OBLIGATION'],
    ['e2', 1, 'B', 'RELEASE_EVIDENCE_MISSING'],
  ]);
  expect(first).toEqual({ event: 'e2', obligation: null, reason: 'PRECONDITION_FALSE' });
});

test('a scene may have 1,000 obligations', () => {
  const stops = Array.from({ length: 1000 }, (_, id) => ({ ...stop, obligation: { id } }));
  const evidence = stops.slice(0, 999).map((_, condition_id) => ({ condition_id, value: true }));
  expect(judged([...stops, { ...go, evidence }]).problems).toMatchObject([{ obligation: '999' }]);
});
