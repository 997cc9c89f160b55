import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import {
  advanceClock,
  choice,
  conforms,
  defineSubject,
  fuzz,
  merge,
  mutate,
  prove,
  range,
  replay,
  sweep,
} from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { Project, subjectFile } from '../support/project.ts';

/** A stack that drops its third item. */
const STACK = `events: choice({ op: 'push', value: 1 }, { op: 'push', value: 2 }, { op: 'pop' }), length: 6,
  model: { initial: () => [], apply: (items, e) => (e.op === 'pop' ? items.pop() : items.length === 2 ? 3 : items.push(e.value)) },
  reference: { initial: () => [], apply: (items, e) => (e.op === 'pop' ? items.pop() : items.push(e.value)) }`;

/** A lock that only its holder may release. */
const LOCK = `events: record({ op: choice('take', 'release', 'wait'), who: range(0, 2) }),
  model: { initial: () => ({ holders: [] }), step(s, e) { if (e.op === 'take') s.holders.push(e.who); else s.holders.pop(); } },
  enabled: (s, e) => (e.op === 'take' ? s.holders.length === 0 : e.op === 'release' && s.holders[0] === e.who),
  invariants: { exclusive: (s) => s.holders.length <= 1 }`;

describe.each(['lanes', 'scalar'])('on the %s engine', (engine) => {
  test('a subject file stops at its shortest failing length, unless told to count on', async () => {
    const { subject } = subjectFile(STACK);
    const { suites, shortest } = await sweep({ subject, engine });
    expect(suites[0]).toMatchObject({
      engine,
      length: 6,
      countedTo: 4,
      sequences: 120,
      mismatches: 20,
      differing: ['output'],
    });
    expect(shortest[0].steps.map(({ model, oracle }) => [model.output, oracle.output])).toEqual([
      [1, 1],
      [2, 2],
      [3, 3],
      [3, 4],
    ]);
    expect((await sweep({ subject, engine, bail: false })).suites[0]).toMatchObject({
      sequences: 1092,
      countedTo: undefined,
    });
  });

  test('an event that is not enabled excludes its sequence and every extension', async () => {
    const { suites } = await sweep({ subject: subjectFile(LOCK).subject, length: 3, engine });
    expect(suites[0]).toMatchObject({ ok: true, engine, sequences: 819, excluded: 819 - 3 - 3 - 9 });
  });
});

test('enabled prunes a space that could never be enumerated, and steers the fuzzer', async () => {
  const { subject } = subjectFile(LOCK);
  const [{ sequences, excluded }] = (await sweep({ subject, length: 12 })).suites;
  expect(sequences - excluded).toBe(2 * (3 + 9 + 27 + 81 + 243 + 729));
  expect((await fuzz({ subject, runs: 20, length: 40, seed: 1 })).suites[0]).toMatchObject({
    ok: true,
    events: 800,
    longest: 40,
  });
});

test('shards that bail merge into the run that one process makes', async () => {
  const project = subjectFile(STACK.replace('length: 6', 'length: 11'));
  const { subject } = project;
  const runs = [0, 1, 2].map((index) => project.path(`shard-${index}`));
  for (const [index, out] of runs.entries())
    await sweep({ subject, out, shard: { index, count: 3 }, maxRecords: 5 });
  expect((await merge({ runs, out: project.path('merged') })).digest).toBe(
    (await sweep({ subject, maxRecords: 5 })).digest,
  );
});

test('every command takes a subject file', async () => {
  const { subject } = subjectFile(STACK);
  const { shortest } = await prove({ subject });
  expect(shortest[0].steps).toHaveLength(4);
  expect((await fuzz({ subject, seed: 1 })).suites[0].failure).toEqual(shortest[0]);
  expect(await replay({ subject, rank: shortest[0].rank })).toMatchObject(shortest[0]);
  const [{ mutants }] = (await mutate({ subject, length: 3, proveLength: 4 })).models;
  expect(new Set(mutants.map(({ line }) => line))).toEqual(new Set([4]));
});

test('a trace shows outputs, and names the broken invariant', () => {
  const project = subjectFile(
    "events: choice(2), model: { initial: () => ({ n: 0 }), apply: (s, e) => `now ${(s.n += e)}` }, invariants: { fine: () => true, 'below three': (s) => s.n < 3 }",
  );
  const { status, stdout } = project.run('sweep subject.ts');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /event 1: 2\n +output +'now 4'\n +observation +{ n: 4 }\n {2}≠ {2}the invariant "below three" is broken\n\n/,
  );
});

const MODEL = 'model: { initial: () => 0, step: (n) => n + 1 }';
test.each([
  [`events: choice(0), ${MODEL}`, 2, 'nothing to check'],
  [
    'events: choice(0), model: { initial: () => 0, step() {}, apply() {} }, invariants: { a: () => true }',
    2,
    'model: has both step and apply',
  ],
  [`events: choice(0), ${MODEL}, invariant: {}`, 2, 'subject.ts: invariant: unknown field'],
  [
    'events: choice(0), model: { initial: () => 0, apply: () => () => 1 }, reference: { initial: () => 0, apply: () => () => 2 }',
    2,
    'output holds a function',
  ],
  [
    `events: choice(0), ${MODEL}, invariants: { a: () => true }, enabled: () => false`,
    2,
    'no event is ever enabled',
  ],
  [
    'events: choice(0), model: { initial: () => [], apply() {} }, reference: { initial: () => [], apply() {} }',
    1,
    'the field output is undefined or NaN on every sequence',
  ],
  [`events: choice(0), model: side, reference: side`, 1, 'the field observation.size is undefined'],
  [
    `events: choice(0), ${MODEL}, invariants: { forgetful: (n) => { n < 3; } }`,
    1,
    'must return true or false',
  ],
])('%s', (keys, status, message) => {
  const result = subjectFile(
    keys,
    'const side = { initial: () => [], step() {}, observe: (items) => ({ size: items.size }) };',
  ).run('sweep subject.ts --length 3');
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(message)]);
});

describe('conforms', () => {
  const counting = (limit, more = {}) =>
    defineSubject({
      events: range(1, 2),
      model: {
        initial: () => ({ n: 0 }),
        apply: async (state, event) => (state.n = Math.min(state.n + event, limit)),
      },
      reference: { initial: () => ({ n: 0 }), apply: (state, event) => (state.n += event) },
      ...more,
    });

  test('resolves for an inline subject, and says that a file can be faster', async () => {
    expect(await conforms(counting(99, { length: 4 }))).toMatchObject({
      length: 4,
      everyLength: false,
      sequences: '30',
      note: expect.stringContaining('file'),
    });
  });

  test('throws the shortest counterexample', async () => {
    await expect(conforms(counting(3))).rejects.toThrow(
      /has 2 events[^]*event 0: 2[^]*event 1: 2\n {2}≠ {2}output +3 +4/,
    );
    await expect(conforms(pathToFileURL(subjectFile(STACK).subject))).rejects.toThrow('has 4 events');
  });

  test('throws the length that it reached, if that is not all', async () => {
    await expect(conforms(counting(Infinity), { maxSeconds: 0.2 })).rejects.toMatchObject({
      status: 4,
      message: expect.stringMatching(/conforms to length \d+, but every length/),
    });
  });

  test('refuses an inline subject whose state outlives a sequence', async () => {
    let calls = 0;
    const model = { initial: () => 0, apply: () => ++calls };
    await expect(
      conforms({ events: choice(0), model, invariants: { any: () => true }, length: 2 }),
    ).rejects.toThrow('keeps state outside');
  });

  test('gives an inline subject its own clock, and puts the real one back', async () => {
    const [realTimeout, realNow] = [setTimeout, Date.now];
    const initial = () => {
      const state = { rang: false };
      setTimeout(() => (state.rang = true), 30);
      return state;
    };
    const subject = {
      events: choice(10),
      model: { initial, apply: (_, ms) => advanceClock(ms) },
      invariants: { quiet: ({ rang }) => !rang },
    };
    await expect(conforms(subject)).rejects.toThrow('has 3 events');
    expect([setTimeout, Date.now]).toEqual([realTimeout, realNow]);
  });
});

describe('in a project that has stepsweep installed', () => {
  function installed(files, ...packages) {
    const project = new Project({ 'package.json': { type: 'module' }, ...files });
    mkdirSync(project.path('node_modules'));
    symlinkSync(packaged(''), project.path('node_modules/stepsweep'));
    for (const name of packages)
      symlinkSync(packaged(`node_modules/${name}`), project.path(`node_modules/${name}`));
    const node = (...args) =>
      spawnSync(process.execPath, args, {
        cwd: project.dir,
        encoding: 'utf8',
        env: { PATH: process.env.PATH, NO_COLOR: '1' },
      });
    return Object.assign(project, { node });
  }

  test.each([
    ['node:test', [], ['--test', 'subject.test.mjs']],
    // vitest chooses the related tests from the graph that its watch mode uses.
    [
      'vitest',
      ['vitest'],
      ['node_modules/vitest/vitest.mjs', 'related', '--run', '--passWithNoTests=false', 'subject.ts'],
    ],
  ])("init's test passes under %s, and then fails with the counterexample", (_, packages, command) => {
    const project = installed({}, ...packages);
    expect(project.run('init').status).toBe(0);
    expect(project.node(...command).status).toBe(0);
    project.edit('subject.ts', '>= this.attempts', '> this.attempts');
    const { status, stdout, stderr } = project.node(...command);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("event 2: 'wrong'")]);
  });

  test('types flow from the events and the initial states, with no any', () => {
    const project = installed(
      {
        'tsconfig.json': {
          compilerOptions: { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true, types: [] },
        },
        'subject.ts': `import Denque from 'denque';
          import { choice, conforms, defineSubject, range, record, sweep, union, type Model, type Oracle, type Shard, type Suite } from 'stepsweep';
          type IsAny<T> = 0 extends 1 & T ? true : false;
          const typed = <T>(_value: T, ..._: IsAny<T> extends true ? [never] : []) => true;
          const subject = defineSubject({
            events: union(record({ op: choice('push', 'unshift'), value: range(1, 2) }), record({ op: choice('pop', 'shift') })),
            parameters: { limit: 3 },
            model: {
              initial: async () => new Denque<number>(),
              apply: (queue, event) => ('value' in event ? queue[event.op](event.value) : queue[event.op]()),
              observe: (queue) => queue.toArray(),
            },
            reference: {
              initial: (): number[] => [],
              // @ts-expect-error A misspelt field.
              apply: (items, event) => items.push(event.valeu),
            },
            oracle: { expected: (history) => ({ size: history.length }), label: ({ size }) => size.toFixed(), labels: [] },
            invariants: { short: (queue, { limit }) => typed(queue) && typed(limit) && queue.peekBack() !== limit },
            // @ts-expect-error It is asked of the reference's state.
            enabled: (items, event) => typed(items) && typed(event) && items.peekBack() === 1,
          });
          const shard: Shard = { index: 0, count: 1 };
          const suite: Suite = { enumerator: 'e.ts', model: 'm.ts', oracle: 'o.ts', length: 1 };
          export const runs = [conforms(subject), sweep({ subject, shard }), sweep({ subject: suite })];
          function step(state: { n: number }): void { state.n++; }
          export const model: Model<{ n: number }> = { initial: () => ({ n: 0 }), step };
          export const oracle: Oracle<number> = { expected: (history) => ({ n: history[0] + 1 }) };`,
      },
      'denque',
    );
    expect(project.node(packaged('node_modules/@typescript/native/bin/tsc'))).toMatchObject({
      status: 0,
      stdout: '',
    });
  });
});
