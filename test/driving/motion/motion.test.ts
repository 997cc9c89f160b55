import { parquetWriteBuffer } from 'hyparquet-writer';
import { motion } from 'stepsweep';
import { expect, test } from 'vitest';
import { worstOf } from '../../../src/driving/motion/alignment.ts';
import { Project } from '../../support/project.ts';

const timesTo = (end, hertz = 50) => Array.from({ length: end * hertz + 1 }, (_, index) => index / hertz);
const ramp =
  (from, slope, speed = 10) =>
  (time) =>
    Math.max(0, speed + slope * Math.max(0, time - from));
const csvOf = (speedAt, times = timesTo(20)) =>
  ['time_s,speed_mps', ...times.map((time) => `${time},${speedAt(time)}`)].join('\n');
const labels = (...events) =>
  events.map(([seconds, cot, quality_pass]) => ({
    clip_id: 'a',
    event_start_timestamp: seconds * 1e6,
    cot,
    quality_pass,
  }));

function run(events, files, options = {}) {
  const traces = Object.entries(typeof files === 'string' ? { 'a.csv': files } : files).map(
    ([name, content]) => [`ego/${name}`, content],
  );
  const project = new Project({ 'labels.json': labels(...events), ...Object.fromEntries(traces) });
  return motion({ file: project.path('labels.json'), ego: project.path('ego'), ...options });
}
const eventOf = async (...given) => (await run(...given)).scenes[0].events.at(-1);
const BRAKE = [[5, 'Slow down for the bus.']];

// A window of 25 increments needs 18 that fall, so the onset is 7 samples, or 0.14 s, before the ramp.
test.each([
  [4, 'detected', 0],
  [5.14, 'detected', 0],
  [5.16, 'detected', 0.02],
  [6.14, 'detected', 1],
  [8.14, 'detected', 3],
  [8.16, 'missed', null],
])('braking from %f s is %s', async (from, reaction, latency) =>
  expect(await eventOf(BRAKE, csvOf(ramp(from, -1)))).toMatchObject({ reaction, latency }),
);

test.each([
  [{ deadline: 4 }, 'detected'],
  [{ window: 2, ratio: 0.5 }, 'detected'],
  [{ ratio: 0.1, window: 1, delta: 1 }, 'missed'],
])('each setting counts: %j', async (settings, reaction) => {
  const result = await run(BRAKE, csvOf(ramp(8.6, -1)), settings);
  expect(result).toMatchObject({ settings, scenes: [{ events: [{ reaction }] }] });
});

test.each([
  ['Stop for the bus.', () => 0.5, 'already-satisfied', 'aligned'],
  ['Stop for the bus.', () => 5, 'missed', 'mismatch'],
  ['Stop for the bus.', ramp(5, 1), 'missed', 'unknown'],
  ['Keep lane and accelerate.', ramp(5, 1), 'detected', 'aligned'],
  ['Accelerate.', ramp(5, -1), 'missed', 'mismatch'],
  ['Accelerate.', (time) => 5 + Math.sin(time * 2), 'detected', 'unknown'],
  ['Maintain speed.', () => 5, 'excluded', 'aligned'],
  ['Stop, then accelerate.', ramp(5, -1), 'excluded', 'unknown'],
  ['Nudge left.', () => 5, 'excluded', 'unknown'],
])("by the paper's comparison, %s %#", async (text, speedAt, reaction, verdict) =>
  expect(await eventOf([[5, text]], csvOf(speedAt), { comparison: 'paper' })).toMatchObject({
    reaction,
    trajectory: { verdict },
  }),
);

test('the grid classes an event, and crosses a miss with the deadline', async () => {
  const classOf = async (speedAt) => (await eventOf(BRAKE, csvOf(speedAt))).sensitivity;
  expect(await classOf(ramp(5, -1))).toEqual({ detected: 'always', settings: 27 });
  // 0.3 m/s² gives 0.07, 0.15 and 0.3 m/s over the three windows, which pass 1, 2 and 3 values of δ.
  expect(await classOf(ramp(5, -0.3))).toEqual({ detected: 'sometimes', settings: 18 });
  expect(await classOf(ramp(9.9, -1))).toEqual({
    detected: 'never',
    settings: 0,
    byDeadline: [0, 0, 0, 0, 27],
  });
});

test('a repeated sentence is timed by both clocks', async () => {
  const given = [[...BRAKE, [8, 'Slow down for the bus']], csvOf(ramp(9.14, -1))];
  const clocks = {
    repeats: 'e0',
    afresh: { reaction: 'detected', latency: 1 },
    first: { reaction: 'missed' },
  };
  expect(await eventOf(...given)).toMatchObject({ reaction: 'detected', clocks });
  expect(await eventOf(...given, { clock: 'first' })).toMatchObject({ reaction: 'missed', clocks });
});

test('events that failed quality are left out only on request', async () => {
  const given = [[[5, 'Stop for the bus.', false]], csvOf(() => 5)];
  expect([
    (await eventOf(...given)).reaction,
    (await eventOf(...given, { qualityOnly: true })).reaction,
  ]).toEqual(['missed', 'excluded']);
});

test.each([
  ['there is no trace', { 'b.csv': csvOf(() => 5) }],
  [
    'the clocks do not overlap',
    csvOf(
      () => 5,
      timesTo(20).map((time) => time + 1000),
    ),
  ],
  ['the trace ends inside the window', csvOf(() => 5, timesTo(8))],
  [
    'the samples are too far apart',
    csvOf(
      () => 5,
      timesTo(20).filter((time) => time < 6 || time > 7),
    ),
  ],
])('it is no miss if %s', async (reason, files) =>
  expect(await eventOf(BRAKE, files)).toMatchObject({ reaction: 'no-data', reason }),
);

const times = timesTo(20);
const speeds = times.map(ramp(6.14, -0.5));
const distance = (time) => 10 * time - 0.25 * Math.max(0, time - 6.14) ** 2;
const parquet = (columns) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: [
        { name: 'timestamp', data: times.map((time) => BigInt(Math.round(time * 1e6))) },
        ...Object.entries(columns).map(([name, data]) => ({ name, data, type: 'DOUBLE' })),
      ],
    }),
  );
const along = (values, share) => values.map((value) => value * share);

test.each([
  [
    'a.egomotion.parquet',
    parquet({ x: speeds, y: speeds, vx: along(speeds, 0.6), vy: along(speeds, -0.8) }),
    {},
    1,
  ],
  [
    'a.egomotion.offline.parquet',
    parquet({ x: along(times.map(distance), 0.6), y: along(times.map(distance), 0.8) }),
    {},
    0.98,
  ],
  [
    'a_pose.json',
    times.map((time, index) => ({
      utime: 1.5e15 + Math.round(time * 1e6),
      pos: [0, 0, 0],
      vel: [speeds[index], 0, 0],
    })),
    { relative: true },
    1,
  ],
  [
    'a.csv',
    [
      'Time (ms);Speed (km/h)',
      ...times
        .map(
          (time, index) => `${Math.round(time * 1000)};${(speeds[index] * 3.6).toFixed(4).replace('.', ',')}`,
        )
        .reverse(),
    ].join('\n'),
    {},
    1,
  ],
  ['a.csv', csvOf(ramp(6.14, -0.5)).replace(/_\w+/g, ''), { timeUnit: 's', speedUnit: 'm/s' }, 1],
])('%s is read: %#', async (name, content, options, latency) =>
  expect(await eventOf(BRAKE, { [name]: content }, options)).toMatchObject({ reaction: 'detected', latency }),
);

test('times in seconds are not taken for microseconds', async () =>
  expect(
    await eventOf(
      [[5e-6, 'Stop for the bus.']],
      csvOf(() => 5),
    ),
  ).toMatchObject({ reaction: 'no-data' }));

test('units that a header does not state are asked for', async () => {
  const { errors } = await run(BRAKE, csvOf(() => 5).replace(/_\w+/g, ''));
  expect(errors[0]).toMatch(/a\.csv.*`timeUnit`.*`speedUnit`/);
});

test('a trace of speeds alone cannot show that the lane was kept', async () => {
  const said = [[5, 'Keep lane and accelerate.']];
  expect((await eventOf(said, csvOf(ramp(5, 1)))).trajectory).toMatchObject({
    verdict: 'unknown',
    reason: 'the trace has no positions',
  });
  expect((await eventOf(said, csvOf(ramp(5, -1)))).trajectory.verdict).toBe('mismatch');
});

test("the paper's Table 25 has 2 aligned scenes, 7 mismatched and 18 unknown", () => {
  // For each scene, its events that are aligned, mismatched, and unknown for each of the four reasons.
  const table = `000420 002100 112001 101101 011400 200002 301000 400302 300102 010100 301100 301002 111001 100002
    000401 300000 000201 300000 000201 004300 000200 100300 410000 230000 011101 000600 200200`;
  const verdicts = table
    .split(/\s+/)
    .map((row) =>
      worstOf(
        [...row].flatMap((count, column) =>
          new Array(Number(count)).fill(['aligned', 'mismatch'][column] ?? 'unknown'),
        ),
      ),
    );
  expect(
    ['aligned', 'mismatch', 'unknown'].map(
      (wanted) => verdicts.filter((verdict) => verdict === wanted).length,
    ),
  ).toEqual([2, 7, 18]);
});
