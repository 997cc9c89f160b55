import { expect, test } from 'vitest';
import { explore, subjectJob } from './on-this-thread.ts';

const exploring = async (keys, { length = 8, top = '', files = {} } = {}) =>
  explore(await subjectJob(keys, { length, top, files }), { everyLength: true });

/** A switch that also keeps a statistic. `more` is further keys. */
const toggle = (initial, count, more = '') => `events: choice('flip', 'idle'),
  model: { initial: () => ({ on: false, ${initial} }), apply(s, e) { ${count}; return (s.on = s.on !== (e === 'flip')); } },
  reference: { initial: () => ({ on: false }), apply: (s, e) => (s.on = s.on !== (e === 'flip')) }, ${more}`;

test.each([
  ['a closure', '((n) => () => (n = (n + 1) % 3))(0)', 's()'],
  ['a private field', 'new (class { #n = 0; next() { this.#n = (this.#n + 1) % 3; } })()', 's.next()'],
  ['the order of a Set', 'new Set([1, 2, 3])', 'const [k] = s; s.delete(k); s.add(k)'],
  ['a typed array', 'new Uint8Array(1)', 's[0] = (s[0] + 1) % 3'],
  ['a WeakMap', '((map) => map.set(map, 0))(new WeakMap())', 's.set(s, (s.get(s) + 1) % 3)'],
  ['new objects', '{ box: [{ n: 0 }] }', 's.box = [{ n: (s.box[0].n + 1) % 3 }]'],
])('a count modulo 3 in %s makes exactly 3 states', async (_, make, tick) => {
  const { exploration } = await exploring(`events: choice(false, true),
    model: { initial: () => ({ s: ${make} }), apply({ s }, e) { if (e) { ${tick}; } return e; } },
    reference: { initial: () => null, apply: (s, e) => e }`);
  expect(exploration).toMatchObject({ everyLength: true, states: 3, steps: 6 });
});

const STATISTICS = [
  ['a property', 'stats: { calls: 0 }', 's.stats.calls++', '', 'model.stats.calls', 'calls'],
  ['a closure', 'note: ((calls) => () => calls++)(0)', 's.note()', '', 'model.note→calls', 'calls'],
  [
    'a private field',
    'stats: new (class { #calls = 0; note() { this.#calls++; } })()',
    's.stats.note()',
    '',
    'model.stats.#calls',
    '#calls',
  ],
  ['a module', '', 'calls++', 'let calls = 0;', 'calls', 'calls'],
];

test.each(STATISTICS)(
  'a counter in %s is named by its path, and ignoring it closes the states',
  async (_, initial, count, top, path, name) => {
    const open = await exploring(toggle(initial, count), { top });
    expect(open).toMatchObject({
      decidedTo: 8,
      stoppedBy: 'the states had not closed by length 8',
      exploration: { everyLength: false },
    });
    expect(open.exploration.keptApartBy).toEqual([{ path, kind: 'counter', detail: 'has grown to 8' }]);

    const closed = await exploring(toggle(initial, count, `ignore: ['${name}']`), { top });
    expect(closed).toMatchObject({
      stoppedBy: undefined,
      exploration: { everyLength: true, states: 2, ignored: [name], keptApartBy: undefined },
    });
  },
);

test.each([
  ['size', 'model.log', 'log: []', 's.log.push(0)'],
  ['time', 'the clock', '', 'advanceClock(1); Date.now()'],
  ['opaque', 'model.items', 'items: [].values()', ''],
])('states that are kept apart by %s say so', async (kind, path, initial, count) => {
  const { exploration } = await exploring(toggle(initial, count), { length: 6 });
  expect(exploration.everyLength).toBe(false);
  expect(exploration.keptApartBy[0]).toMatchObject({ kind, path });
});

test('ignoring what makes a difference is refused', async () => {
  const keys = toggle('calls: 0', 'if (++s.calls === 5) return null', "ignore: ['calls']");
  await expect(exploring(keys)).rejects.toMatchObject({
    status: 2,
    message: expect.stringContaining('something in ignore (calls) does make a difference'),
  });
});

test.each([
  ['calls', 'let calls = 0, callsLeft = 5;', 'calls++; if (--callsLeft === 0) return null'],
  ['time', 'let time = 0;', 'time++; advanceClock(1); if (performance.now() === 1005) return null'],
  [
    'remaining',
    'let remaining = 0, isDue; setTimeout(() => (isDue = true), 5);',
    'remaining++; advanceClock(1); if (isDue) return null',
  ],
])("ignoring %s leaves out only the subject's own variable of that name", async (name, top, count) => {
  const { counterexample } = await exploring(toggle('', count, `ignore: ['${name}']`), { top });
  expect(counterexample?.steps).toHaveLength(5);
});

test('a subject that reads its bound is not said to hold for every length', async () => {
  const { exploration } = await exploring(`events: choice(0),
    model: { initial: (_, bound) => ({ bound }), step() {} }, invariants: { short: (s) => s.bound < 20 }`);
  expect(exploration).toMatchObject({
    everyLength: false,
    keptApartBy: [{ path: 'model.initial', kind: 'position' }],
  });
});

test('what was not exercised is listed: events never enabled or without effect, and code never reached', async () => {
  const door = [
    'export function step(s, e) {',
    "  if (e === 'open') s.isOpen = true;",
    "  if (e === 'close') s.isOpen = false;",
    "  if (e === 'kick') smash(s);",
    '}',
    'function smash(s) {',
    '  s.isBroken = true;',
    '}',
  ];
  const { exploration } = await exploring(
    `events: choice('open', 'close', 'knock', 'kick'), model: { initial: () => ({ isOpen: false }), step },
      enabled: (s, e) => e !== 'kick', invariants: { whole: (s) => !s.isBroken }`,
    { top: "import { step } from './door.ts';", files: { 'door.ts': door.join('\n') } },
  );
  expect(exploration.exercised).toMatchObject({ neverEnabled: ['kick'], neverChangedState: ['knock'] });
  expect(exploration.exercised.files).toContainEqual({
    file: 'door.ts',
    branches: 5,
    reached: 3,
    unreachedBranches: [4],
    uncalledFunctions: [6],
  });
});
