import { parse } from 'csv-parse/sync';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { readFileSync } from 'node:fs';
import { check, motion, reportRows } from 'stepsweep';
import { expect, test } from 'vitest';
import { reportWriter } from '../../src/cli/outputs.ts';
import { parquetPieces } from '../../src/driving/tables/write.ts';
import { Project } from '../support/project.ts';

const LABELS = `clip_id,timestamp,cot
-5,1700000000000002,Accelerate while the light is still red.
-5,1700000000000001,Stop for the red light.
007,1,Slow down for the pedestrian.
007,2,Accelerate.
007,3,=1+1
mute,-1,Lovely weather.
bus,1,Stop for the bus.
bus,2,Accelerate.
`;
const SLOWED = expect.stringMatching(/^Slowed for something/);
const EXPECTED = [
  ['-5', 1700000000000001n, true, 'consistent', null, 'contradiction'],
  [
    '-5',
    1700000000000002n,
    false,
    'contradiction',
    'Went while still waiting for: red light',
    'contradiction',
  ],
  ['007', 1n, true, 'consistent', null, 'insufficient'],
  ['007', 2n, true, 'insufficient', SLOWED, 'insufficient'],
  ['007', 3n, null, 'not judged', 'no recognised action', 'insufficient'],
  ['mute', -1n, null, 'not judged', 'no recognised action', 'not judged'],
  ['bus', 1n, true, 'consistent', null, 'insufficient'],
  ['bus', 2n, false, 'insufficient', 'Went with no word of release: bus', 'insufficient'],
];
const cellsOf = (row) => [
  row.clip_id,
  row.timestamp_us,
  row.keep,
  row.verdict,
  row.reason,
  row.scene_verdict,
];
const bufferOf = (pieces) => new Uint8Array(Buffer.concat([...pieces])).buffer;
const rowsIn = (path) => parquetReadObjects({ file: bufferOf([readFileSync(path)]) });
const labels = (text = LABELS) => new Project({ 'labels.csv': text });

test('Parquet has a row for each sentence, with exact keys and the text as it is', async () => {
  const project = labels();
  expect(project.run('check labels.csv --rows keep.parquet').status).toBe(1);
  const rows = await rowsIn(project.path('keep.parquet'));
  expect(rows.map(cellsOf)).toEqual(EXPECTED);
  expect(rows[4].text).toBe('=1+1');
});

test('CSV has the same keys, and no formula', () => {
  const { stdout, stderr } = labels().run('check labels.csv --rows');
  const rows = parse(stdout, { columns: true });
  expect(rows.map((row) => cellsOf(row).slice(0, 4))).toEqual(
    EXPECTED.map((cells) => cells.slice(0, 4).map((cell) => String(cell ?? ''))),
  );
  expect([rows[4].text, stderr]).toEqual(["'=1+1", '']);
});

test('an id that CSV must escape is reported, and one that only begins with a hyphen joins as it is', () => {
  const { stdout, stderr } = labels('clip_id,cot\n-1+A1,Keep lane.\n-a1_B-2,Keep lane.\n').run(
    'check labels.csv --rows',
  );
  expect(parse(stdout, { columns: true }).map(({ clip_id }) => clip_id)).toEqual(["'-1+A1", '-a1_B-2']);
  expect(stderr).toMatch(/^1 id, such as -1\+A1, had to be escaped/);
});

const jsonLines = (...records) =>
  records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record))).join('\n');
const said = (clip_id, timestamp, cot = 'Go.') => ({ clip_id, timestamp, cot });
const framed = (case_id, ...events) => ({ case_id, events });
const go = (timestamp_us) => ({ action: 'GO', timestamp_us });

test.each([
  [
    'a stray separator',
    'clip_id,timestamp,cot\na,1,Stop.\na,2,Go, now.\na,3,Go.\nb,9,Go.',
    [1, 2, 3],
    'more cells',
  ],
  ['a bad time', jsonLines(said('a', 1), said('a', 'soon'), said('b', 9)), [1, null], 'not a number'],
  ['a missing time', jsonLines(said('a', 1), said('a'), said('b', 9)), [1, null], 'order is unknown'],
  ['a number for text', jsonLines(said('a', 2, 7), said('a', 1), said('b', 9)), [1, 2], 'must be text'],
  [
    'a line cut short',
    jsonLines(said('a', 1), '{"clip_id": "a", "timestamp": 2.5, "cot": "G', said('b', 9)),
    [1, 2.5],
    'not valid JSON',
  ],
  [
    'a bad event in a list',
    jsonLines(
      { clip_id: 'a', events: [said('a', 1), said('a', 2, {}), said('a', 3)] },
      { clip_id: 'b', events: [said('b', 9)] },
    ),
    [1, 2, 3],
    'must be text',
  ],
  [
    'a bad frame',
    jsonLines(framed('a', go(1), { ...go(2), action: 'FLY' }), framed('b', go(9))),
    [1, 2],
    'is not one of',
  ],
])('the events of a scene with %s keep their rows', async (_, content, times, cause) => {
  const { rows, errors, scenes } = await check({ file: new Project().write('in', content), rows: true });
  expect([errors, scenes.map(({ id }) => id)]).toEqual([[expect.stringContaining(cause)], ['b']]);
  expect(rows.map(cellsOf)).toEqual([
    ...times.map((time) => ['a', time, null, 'not judged', errors[0], 'not judged']),
    ['b', 9, true, 'consistent', null, 'consistent'],
  ]);
});

test('so do the rollouts of a clip with a bad trajectory', async () => {
  const still = Array.from({ length: 4 }, () => [0, 0]);
  const rollout = (clip_id, trajectory) => ({ ...said(clip_id, 5, 'Stop.'), trajectory });
  const file = new Project().write(
    'in',
    jsonLines(rollout('a', [[0, 0]]), rollout('a', still), rollout('b', still)),
  );
  const { rows, errors } = await motion({ file, hz: 1, rows: true });
  expect(rows.map(({ clip_id, rollout, keep, reason }) => [clip_id, rollout, keep, reason])).toEqual([
    ['b', null, true, 'says stop; stood still'],
    ['a', '0', null, errors[0]],
    ['a', '1', null, errors[0]],
  ]);
});

test('no time is rounded', async () => {
  const project = labels('clip_id,time,cot\na,0.25,Keep lane.\n');
  const result = await check({ file: project.path('labels.csv'), rows: true });
  expect(await parquetReadObjects({ file: bufferOf(reportRows(result, 'parquet')) })).toMatchObject([
    { timestamp_us: 0.25 },
  ]);
  project.write('huge.json', [{ case_id: 'a', events: [{ action: 'GO', timestamp_us: 1.7e18 }] }]);
  expect(project.run('check huge.json --rows')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('too many digits'),
  });
});

test("frames give their clip and rollout, in the library's rows and its file", async () => {
  const events = [{ action: 'GO', rollout: 3 }];
  const file = new Project().write('frames.json', [{ case_id: 'a#3', clip_id: 'a', events }]);
  const result = await check({ file, rows: true });
  expect(result.rows).toMatchObject([{ clip_id: 'a', scene: 'a#3', rollout: '3', timestamp_us: null }]);
  expect(await parquetReadObjects({ file: bufferOf(reportRows(result, 'parquet')) })).toEqual(result.rows);
});

test('rows replace earlier rows, and no other file', async () => {
  const project = labels();
  const result = await check({ file: project.path('labels.csv'), rows: true });
  project.write(
    'data.parquet',
    new Uint8Array(parquetWriteBuffer({ columnData: [{ name: 'a', data: [1] }] })),
  );
  const writer = (rows, csv) => () => reportWriter({ rows: project.path(rows), csv }, false);
  for (const file of ['k.parquet', 'k.csv']) {
    project.write(
      file,
      Buffer.concat([...reportRows(result, file.slice(2))].map((piece) => Buffer.from(piece))),
    );
    expect(writer(file)).not.toThrow();
  }
  expect(writer('data.parquet')).toThrow('is no earlier report');
  expect(writer('x', `${project.dir}/./x`)).toThrow('name the same file');
  const statuses = ['k.parquet', 'labels.csv'].map(
    (file) => project.run(`check labels.csv --rows ${file}`).status,
  );
  expect(statuses).toEqual([1, 2]);
  expect(project.read('labels.csv')).toBe(LABELS);
});

test('a long table is written a group at a time', async () => {
  let taken = 0;
  function* rows() {
    while (taken < 60_000) yield { n: taken++ };
  }
  const pieces = parquetPieces({ columns: { n: 'integer' }, rows: rows() });
  const first = pieces.next().value;
  expect(taken).toBe(50_000);
  const file = bufferOf([first, ...pieces]);
  expect(parquetMetadata(file).num_rows).toBe(60_000n);
  expect(await parquetReadObjects({ file, rowStart: 59_999 })).toEqual([{ n: 59_999n }]);
});

test('slowing is a note, unless it fails', async () => {
  const project = labels();
  const { stdout } = project.run('check labels.csv');
  expect(stdout).toMatch(/^Slowed for something.*in 1 scene: 007\./m);
  expect(stdout.match(/^\S+(?=: (contradiction|insufficient) at)/gm)).toEqual(['-5', 'bus']);
  expect(project.run('check labels.csv --fail-on insufficient').stdout).toContain('007: insufficient at e1');
  const strict = await check({ file: project.path('labels.csv'), rows: true, failOn: 'insufficient' });
  expect(strict.rows[3]).toMatchObject({ keep: false, reason: SLOWED });
});
