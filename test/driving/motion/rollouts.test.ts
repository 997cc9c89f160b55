import { parquetWriteBuffer } from 'hyparquet-writer';
import { motion, reportRows } from 'stepsweep';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.ts';
import { driver } from '../../support/roads.ts';

const drive = driver('rollouts');
const START = 5_100_000;
const posesOf = (points) =>
  points.map(([x, y], index) => ({ timestamp_us: START + index * 1e5, x, y, z: 0 }));
/** In the car's frame, from one step ahead of it: 8 m/s on an arc that ends at some angle. */
const arc = (degrees, count, hz) =>
  Array.from({ length: count }, (_, index) => {
    const [angle, radius] = [
      ((degrees * Math.PI) / 180) * ((index + 1) / count),
      (8 * count * 180) / hz / degrees / Math.PI,
    ];
    return [radius * Math.sin(angle), radius * (1 - Math.cos(angle)), angle];
  });
const run = (files, options = {}) => {
  const project = new Project(files);
  const paths = Object.fromEntries(
    ['file', 'lanes', 'ego'].flatMap((key) => (options[key] ? [[key, project.path(options[key])]] : [])),
  );
  return motion({ file: project.path(Object.keys(files)[0]), ...options, ...paths });
};
const findings = ({ scenes }) =>
  scenes.map(({ trajectory, events }) => `${trajectory}: ${events[0].trajectory.finding}`);
const TURN = 'Turn left at the junction.';
const RIGHT = arc(-90, 64, 10);

test.each([
  [
    'evaluation records',
    {
      'a.json': [
        { scene_id: 'a', ground_truth_trace: TURN, ground_truth_action: { waypoints: RIGHT, hz: 10 } },
      ],
    },
    {},
  ],
  [
    'a NAVSIM run',
    { 'a.json': { results: [{ token: 'a', cot: TURN, trajectory: arc(-90, 8, 2) }] } },
    { hz: 2 },
  ],
  ['a batch of one', { 'a.json': [{ clip_id: 'a', cot: [[TURN]], pred_xyz: [[RIGHT]] }] }, { hz: 10 }],
  ['CSV', { 'a.csv': `clip_id,cot,trajectory\na,${TURN},"${JSON.stringify(RIGHT)}"` }, { hz: 10 }],
  [
    'a list for each coordinate',
    {
      'a.json': [
        {
          clip_id: 'a',
          cot: TURN,
          trajectory: {
            time_s: RIGHT.map((_, index) => index / 10),
            x: RIGHT.map(([x]) => x),
            y: RIGHT.map(([, y]) => y),
          },
        },
      ],
    },
    {},
  ],
  [
    'poses out of order',
    { 'a.json': [{ clip_id: 'a', cot: TURN, trajectory_poses: posesOf(RIGHT).reverse() }] },
    {},
  ],
  [
    'dotted paths',
    { 'a.json': [{ meta: { id: 'a' }, out: [{ why: TURN, plan: RIGHT }] }] },
    { hz: 10, idColumn: 'meta.id', textColumn: 'out.0.why', trajectoryColumn: 'out.0.plan' },
  ],
  [
    'Parquet',
    {
      'a.parquet': new Uint8Array(
        parquetWriteBuffer({
          columnData: [
            { name: 'clip_id', data: ['a'] },
            { name: 'cot', data: [TURN] },
            { name: 'trajectory', data: [RIGHT], type: 'JSON' },
          ],
        }),
      ),
    },
    { hz: 10 },
  ],
])('%s are read as they are', async (_, files, options) => {
  const result = await run(files, options);
  expect(result.errors).toEqual([]);
  expect(findings(result)).toEqual([
    expect.stringMatching(/^mismatch: says turn left; turned [78]\d° right$/),
  ]);
});

const CHANGE = 'Change lanes to the left.';
const bend = Array.from({ length: 50 }, () => drive('keep lane', true)).find(
  ({ points: [a, b, ...rest] }) => {
    const [x, y] = rest.at(-1);
    return (
      ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / Math.hypot(b[0] - a[0], b[1] - a[1]) > 10
    );
  },
);
const record = {
  clip_id: 'a',
  time_now_us: START,
  chain_of_thought: `['${CHANGE}']`,
  trajectory_poses: posesOf(bend.points),
};
const geometry = {
  map_linestrings: [
    { type: 'road_edge', coords: bend.points },
    ...bend.lanes.map((coords) => ({ type: 'road_lane_center', coords })),
  ],
};
const geoJson = (lines) => ({
  type: 'FeatureCollection',
  features: lines.map((coordinates) => ({
    type: 'Feature',
    properties: null,
    geometry: { type: 'LineString', coordinates },
  })),
});

test('a bend to the left is no lane change: unknown without lanes, and a mismatch with them', async () => {
  const verdicts = await Promise.all([
    run({ 'all/a/metadata.json': record }, { file: 'all' }),
    run({ 'all/a/metadata.json': record, 'all/a/trajectory_plot_geometry.json': geometry }, { file: 'all' }),
    run({ 'a.json': [record], 'map.geojson': geoJson(bend.lanes) }, { lanes: 'map.geojson' }),
    run({ 'a.json': [record], 'maps/a.geojson': geoJson(bend.lanes) }, { lanes: 'maps' }),
  ]);
  expect(verdicts.map(({ scenes }) => scenes[0].trajectory)).toEqual([
    'unknown',
    'mismatch',
    'mismatch',
    'mismatch',
  ]);
});

test('lanes in another frame, or in degrees, are an error', async () => {
  const moved = (change) => ({
    'a.json': [record],
    'map.json': geoJson(bend.lanes.map((line) => line.map((point) => point.map(change)))),
  });
  expect(
    (
      await run(
        moved((value) => value + 1e4),
        { lanes: 'map.json' },
      )
    ).errors,
  ).toEqual([expect.stringMatching(/map\.json: no path has a lane/)]);
  await expect(
    run(
      moved((value) => value / 1e5),
      { lanes: 'map.json' },
    ),
  ).rejects.toThrow(/map\.json.*degrees/);
});

test.each([
  [{ cot: TURN, trajectory: RIGHT }, {}, /no times; give their rate with `hz`/],
  [{ cot: TURN, trajectory: RIGHT, hz: 10 }, { hz: 2 }, /says 10 Hz/],
  [{ cot: TURN }, {}, /no trajectory; give the recorded motion with `ego`/],
  [{ cot: TURN, trajectory: RIGHT }, { trajectoryColumn: 'plan' }, /there is no column plan/],
  [
    { cot: TURN, gt_trajectory: RIGHT, pred_trajectory: RIGHT },
    {},
    /`trajectoryColumn`, from among gt_trajectory, pred_trajectory/,
  ],
  [
    {
      cot: TURN,
      trajectory: [
        [0, 0],
        [1, null],
      ],
    },
    { hz: 2 },
    /scene a: trajectory, pose 1: missing|line \d+: trajectory, pose 1: missing/,
  ],
  [
    { cot: TURN, trajectory: RIGHT.map(([x, y], index) => ({ timestamp: index / 10, x, y })) },
    {},
    /m\/s; are its times right/,
  ],
])('what cannot be told is asked for: %#', (fields, options, message) =>
  expect(run({ 'a.json': [{ clip_id: 'a', ...fields }] }, options)).rejects.toThrow(message),
);

test('rollouts of one instant are judged apart, grouped, and given a row each', async () => {
  const rollout = (clip_id, cot, degrees) => ({
    clip_id,
    t0_us: START,
    cot,
    trajectory: degrees && arc(degrees, 64, 10),
  });
  const records = [
    rollout('a', TURN, 90),
    rollout('a', 'Turn right at the junction.', -90),
    rollout('a', TURN, -90),
    rollout('b', TURN, 90),
    rollout('b', TURN, 80),
    rollout('c', TURN, null),
  ];
  const result = await run({ 'a.json': records }, { hz: 10, rows: true });
  expect(result.groups).toEqual([
    {
      clip_id: 'a',
      timestamp_us: START,
      scenes: ['a#0', 'a#1', 'a#2'],
      disagreements: ['2 say left, and 1 says right', '1 goes left, and 2 go right'],
    },
    { clip_id: 'b', timestamp_us: START, scenes: ['b#0', 'b#1'], disagreements: [] },
  ]);
  expect(result.rows.map(({ clip_id, rollout, keep }) => [clip_id, rollout, keep])).toEqual([
    ['a', '0', true],
    ['a', '1', true],
    ['a', '2', false],
    ['b', '0', true],
    ['b', '1', true],
    ['c', null, null],
  ]);
  expect([...reportRows(result)].join('')).toMatch(
    /\na,5100000,2,a#2,e0,Turn left at the junction.,false,mismatch,"says turn left; turned \d+° right"/,
  );
});

test('recorded positions show a turn, and a later sentence ends the horizon of an earlier one', async () => {
  const path = [...Array.from({ length: 50 }, (_, index) => [(index - 49) * 0.8, 0]), ...RIGHT];
  const files = {
    'labels.csv': `clip_id,time_s,cot\na,0.5,Keep lane.\na,4.9,${TURN}`,
    'a.csv': ['time_s,speed_mps,x,y', ...path.map(([x, y], index) => `${index / 10},8,${x},${y}`)].join('\n'),
  };
  const { scenes } = await run(files, { ego: 'a.csv' });
  expect(scenes[0].events.map(({ trajectory }) => trajectory.verdict)).toEqual(['aligned', 'mismatch']);
  const stuck = await run(
    { ...files, 'a.csv': files['a.csv'].replace(/,8,.*/g, ',8,0,0') },
    { ego: 'a.csv' },
  );
  expect(stuck.scenes[0].events[1].trajectory).toMatchObject({
    verdict: 'unknown',
    reason: 'the trace has no positions',
  });
});
