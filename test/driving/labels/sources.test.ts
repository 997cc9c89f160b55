import { parquetWriteBuffer } from 'hyparquet-writer';
import { afterEach, expect, test, vi } from 'vitest';
import { badInput } from '../../../src/base/errors.ts';
import { check } from '../../../src/driving/labels/check.ts';
import { sentencesIn } from '../../../src/driving/labels/logged.ts';
import { openSource } from '../../../src/driving/labels/source.ts';
import { findPath, valueAt } from '../../../src/driving/tables/paths.ts';
import { microsecondsIn } from '../../../src/driving/tables/times.ts';
import { Project } from '../../support/project.ts';

const [STOP, GO, KEEP] = ['Stop for the tram.', 'Speed up.', 'Keep lane.'];
const trajectory = [
  [0, 0, 0],
  [1, 0, 0],
];
const lookUp = (record, name) => valueAt(record, findPath(record, name));
const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const parquet = (columns, options = {}) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      ...options,
    }),
  );
const schemaOf = (...columns) => [
  { name: 'root', num_children: columns.length + 1 },
  ...[{ name: 'cot', type: 'BYTE_ARRAY', converted_type: 'UTF8' }, ...columns].map((column) => ({
    repetition_type: 'OPTIONAL',
    ...column,
  })),
];

/** Reads the first of some files, or the folder that it is in. */
async function read(files, { attach, onProgress, ...options } = {}) {
  const file = new Project(files).path(Object.keys(files)[0].split('/')[0]);
  const errors = [];
  const source = await openSource({ file, ...options }, { onProgress, trajectories: attach !== undefined });
  const { clips: all, noText } = await source.clips(errors, attach);
  const clips = all.filter(({ error }) => !error);
  const sentences = clips.flatMap((clip) => clip.sentences);
  const scenes = Object.fromEntries(
    clips.map(({ id, sentences }) => [id, sentences.map(({ text }) => text)]),
  );
  return { clips, scenes, sentences, times: sentences.map(({ time }) => time), noText, errors };
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  [`['${STOP}']`, [STOP]],
  [[[STOP]], [STOP]],
  [`[['${STOP}'\n  '${GO}']]`, [STOP, GO]],
  [`array([['${STOP}']], dtype='<U18')`, [STOP]],
  [`[np.str_('${STOP}'), None, "${GO}"]`, [STOP, '', GO]],
  [`('${STOP}',)`, [STOP]],
  [String.raw`['Pass the tram\'s stop\u2011line\n']`, ["Pass the tram's stop\u2011line"]],
  ["'Pass the tram's stop'", ["Pass the tram's stop"]],
  [`['${STOP}`, [STOP]],
  [`Drive.<|cot_start|> ${STOP}<|cot_end|><|traj_future_start|>17`, [STOP]],
  [`["<|cot_start|>**Stop** for the _tram_.<|cot_end|>"]`, [STOP]],
  [`- ***Stop*** for the \`tram\`.`, [STOP]],
  [`1. ${STOP}`, [STOP]],
  ['[]', []],
  [`\u001b[32m<b>${STOP}</b>\u001b[0m`, [STOP]],
  [[7], undefined],
])('the logged form %j is unwrapped', (logged, bare) => {
  expect(sentencesIn(logged)).toEqual(bare);
});

test.each([
  '"Stop" is on the sign, not "Go"',
  '[left] Stop (gently)',
  'Keep lane_2 and lane_3 at 2 * 3 * 4 m',
  '1.5 m to go',
])('%s is bare already', (text) => {
  expect(sentencesIn(text)).toEqual([text]);
});

test('a table of sentences beside other records is not passed over, unless it is a report of ours', async () => {
  const project = new Project({
    'data/a.json': { clip_id: 'a', text: 'Stop for the red light' },
    'data/speeds.csv': 'clip_id,speed\na,3\n',
  });
  const file = project.path('data');
  expect(project.run('check data --rows data/keep.csv').status).toBe(0);
  expect((await check({ file })).scenes).toHaveLength(1);
  project.write('data/more.csv', 'clip_id,text\nb,Stop for the cyclist\n');
  await expect(check({ file })).rejects.toThrow('both in a.json and in more.csv');
});

test('rows that were written into a folder are not read as more of its records', async () => {
  const project = new Project({ 'data/a.json': { clip_id: 'a', text: 'Stop for the red light' } });
  const file = project.path('data');
  const before = await check({ file, rows: true });
  expect(project.run('check data --rows data/keep.parquet').status).toBe(0);
  expect((await check({ file, rows: true })).rows).toEqual(before.rows);
  project.write('data/joined.csv', 'clip_id,text,keep,verdict\nb,Stop for the cyclist,true,consistent\n');
  await expect(check({ file })).rejects.toThrow('both in a.json and in joined.csv');
});

test('a folder of rollouts is read at any depth, without the files beside them', async () => {
  const rollout = (time_now_us, text) => ({
    clip_id: 'a',
    time_now_us,
    chain_of_thought: `['${text}']`,
    trajectory_poses: [{ x: 0 }],
  });
  const progress = [];
  const { scenes, sentences, errors } = await read(
    {
      'run/x/deep/metadata.json': rollout(2, GO),
      'run/y/metadata.json': rollout(1, STOP),
      'run/y/notes.json': { clip_id: 'b', text: KEEP },
      'run/z/metadata.json': '{"clip_id": "c", "chain_of',
      'run/config.yaml': 'seed: 1',
    },
    { attach: (_, { file }) => file.split(/[/\\]/).at(-2), onProgress: (...step) => progress.push(step) },
  );
  expect(scenes).toEqual({ a: [STOP, GO] });
  expect(sentences.map(({ attached }) => attached)).toEqual(['y', 'deep']);
  expect(errors).toEqual([expect.stringMatching(/z.metadata\.json.*not valid JSON/)]);
  expect(progress.at(-1)).toEqual([3, 3]);
});

test.each([
  [
    'files that name no scene',
    {
      'd/a.json': { cot: STOP, trajectory, seed: 1 },
      'd/b.json': { cot: GO, trajectory, seed: 2 },
      'd/summary.json': { mean: 1 },
    },
  ],
  [
    'shards',
    {
      'd/0.jsonl': lines({ token: 'a', cot: STOP }),
      'd/1.parquet': parquet({ token: ['b'], cot: [GO] }),
      'd/metadata.json': { version: 1 },
    },
  ],
  [
    'partitions',
    {
      'd/clip_id=a/0.parquet': parquet({ cot: [STOP] }),
      'd/clip_id=%62/0.parquet': parquet({ cot: [GO] }),
      'd/_SUCCESS': '',
    },
  ],
  ...['results', 'rows', 'traces', 'annotations'].map((key) => [
    key,
    {
      'f.json': {
        models: [{ name: 'm' }],
        [key]: [
          { token: 'a', cot: STOP },
          { scene_id: 'b', ground_truth_trace: GO },
        ],
        seeds: [1],
      },
    },
  ]),
  ['pandas by column', { 'f.json': { clip: { 0: 'a', 4: 'b' }, cot: { 0: STOP, 4: GO } } }],
  ['pandas by index', { 'f.json': { 0: { clip: 'a', cot: STOP }, 1: { clip: 'b', cot: GO } } }],
  [
    'pandas split',
    {
      'f.json': {
        columns: ['clip', 'cot'],
        index: [0, 1],
        data: [
          ['a', STOP],
          ['b', GO],
        ],
      },
    },
  ],
  ['an index of names', { 'f.parquet': parquet({ cot: [STOP, GO], __index_level_0__: ['a', 'b'] }) }],
])('%s are read', async (_, files) => {
  const { scenes, errors } = await read(files);
  expect([scenes, errors]).toEqual([{ a: [STOP], b: [GO] }, []]);
});

test('a record with one list is no wrapper', async () => {
  expect((await read({ 'f.json': { token: 'a', cot: STOP, results: [{ cot: GO }] } })).scenes).toEqual({
    a: [STOP],
  });
});

test('columns are named by dotted paths', async () => {
  const row = (t_s, out) => ({ meta: { name: 'a', t_s }, out });
  const { scenes, times, noText } = await read(
    { 'f.jsonl': lines(row(3, []), row(2, [{ said: GO }]), row(1, [{ said: STOP }])) },
    { textColumn: 'out.0.said', idColumn: 'meta.name', timeColumn: 'meta.t_s' },
  );
  expect([scenes, times, noText]).toEqual([{ a: [STOP, GO] }, [1e6, 2e6], 1]);
  expect(lookUp({ a: { b: 1 }, 'a.b': 2 }, 'a.b')).toBe(2);
  expect(lookUp({ a: { b: 1 }, ab: 2 }, 'a.b')).toBe(1);
  expect(lookUp({ a: '{"b": [3]}' }, 'a.b.0')).toBe(3);
  expect(findPath({ a: {} }, 'a.constructor')).toBeUndefined();
});

const APART = { 'a#0': [STOP], 'a#1': [GO] };
test.each([
  [
    'a rollout column',
    [
      { t: 1, rollout: 0, cot: STOP },
      { t: 1, rollout: 1, cot: GO },
      { t: 2, rollout: 0, cot: KEEP },
    ],
    { 'a#0': [STOP, KEEP], 'a#1': [GO] },
  ],
  [
    'samples of one instant',
    [
      { t: 1, sample_idx: 0, cot: STOP },
      { t: 1, sample_idx: 1, cot: GO },
    ],
    APART,
  ],
  [
    'samples that are instants',
    [
      { t: 1, sample_idx: 0, cot: STOP },
      { t: 2, sample_idx: 1, cot: GO },
    ],
    { a: [STOP, GO] },
  ],
  [
    'trajectories of one instant',
    [
      { t0_us: 1, trajectory, cot: STOP },
      { t0_us: 1, trajectory, cot: GO },
    ],
    APART,
  ],
  [
    'trajectories with no time',
    [
      { trajectory, cot: STOP },
      { trajectory, cot: GO },
    ],
    APART,
  ],
  [
    'trajectories of two instants',
    [
      { t0_relative: 2, trajectory, cot: GO },
      { t0_relative: 1, trajectory, cot: STOP },
    ],
    { a: [STOP, GO] },
  ],
  ['a list', [{ cot: [STOP, GO] }], APART],
  ['a list that repeats one sentence', [{ cot: [STOP, STOP] }], { a: [STOP] }],
  [
    'labels of one instant',
    [
      { t: 1, cot: STOP },
      { t: 1, cot: GO },
    ],
    { a: [STOP, GO] },
  ],
])('only alternatives are set apart: %s', async (_, rows, expected) => {
  const { scenes } = await read({ 'f.jsonl': lines(...rows.map((row) => ({ clip_id: 'a', ...row }))) });
  expect(scenes).toEqual(expected);
});

test("an alternative keeps its clip and its place, and takes no other clip's id", async () => {
  const files = { 'f.jsonl': lines({ clip: 'a', cot: [STOP, null, GO] }, { clip: 'a#0', cot: KEEP }) };
  const { clips } = await read(files, { attach: (_, __, { index }) => index });
  expect(clips.map(({ id, clipId, sentences: [{ attached }] }) => [id, clipId, attached])).toEqual([
    ['a#0#', 'a', 0],
    ['a#1', 'a', 2],
    ['a#0', undefined, 0],
  ]);
});

test("what cannot be attached is that record's error", async () => {
  const attach = ({ clip }, { place }) => {
    if (clip === 'b') throw badInput(`${place}: no poses`);
  };
  const { scenes, errors } = await read(
    { 'f.jsonl': lines({ clip: 'a', cot: STOP }, { clip: 'b', cot: GO }) },
    { attach },
  );
  expect([scenes, errors]).toEqual([{ a: [STOP] }, [expect.stringMatching(/line 2: no poses$/)]]);
});

// Escapes and brackets in strings fall on every side of a chunk's end.
const MANY = Array.from({ length: 90 }, (_, clip) => ({
  clip,
  cot: STOP,
  note: '\\"]é,'.repeat(13_001 + clip),
}));
test.each([
  ['lines', () => `\ufeff${lines(...MANY)}`],
  ['an array', () => JSON.stringify(MANY, null, 1)],
  ['a usual wrapper', () => JSON.stringify({ seeds: [1], results: MANY, after: [{}] })],
  ['another wrapper', () => JSON.stringify({ made: MANY, count: 90 })],
])('large JSON is read in chunks: %s', async (_, text) => {
  const progress = [];
  const { sentences, errors } = await read(
    { 'f.json': text() },
    { attach: ({ note }) => note.length, onProgress: (done, total) => progress.push(done / total) },
  );
  expect([sentences.map(({ attached }) => attached), errors]).toEqual([
    MANY.map(({ note }) => note.length),
    [],
  ]);
  expect([progress[0] < 0.1, progress.at(-1)]).toEqual([true, 1]);
});

test('a large wrapper that is cut short says so', async () => {
  const { errors } = await read({ 'f.json': JSON.stringify({ results: MANY }).slice(0, -1) });
  expect(errors).toEqual([expect.stringContaining('cut short')]);
});

test('ids past 2^53 stay apart, and rounded ones are refused', async () => {
  const ids = [2n ** 62n + 1n, 2n ** 62n + 2n];
  const apart = { [ids[0]]: [STOP], [ids[1]]: [GO] };
  const rows = [`{"clip": ${ids[0]}, "cot": "${STOP}"}`, `{"clip": ${ids[1]}.0, "cot": "${GO}"}`];
  const decimal = {
    name: 'clip',
    type: 'FIXED_LEN_BYTE_ARRAY',
    type_length: 16,
    converted_type: 'DECIMAL',
    precision: 38,
    scale: 0,
  };
  for (const content of [
    rows.join('\n'),
    `{"rows": [${rows.join()}]}`,
    parquet({ cot: [STOP, GO], clip: ids }, { schema: schemaOf(decimal) }),
  ])
    expect((await read({ f: content })).scenes).toEqual(apart);
  const { errors } = await read({
    f: parquet({ cot: [STOP], clip: [2 ** 62] }, { schema: schemaOf({ name: 'clip', type: 'DOUBLE' }) }),
  });
  expect(errors).toEqual([expect.stringContaining('has been rounded')]);
});

test("pandas' row numbers name no scene", async () => {
  const { scenes } = await read({ 'f.parquet': parquet({ cot: [STOP, GO], __index_level_0__: [0n, 5n] }) });
  expect(scenes).toEqual({ f: [STOP, GO] });
});

/** pyarrow's schema for cot: string, timestamp: duration[ns], a: duration[ms] and b: duration[s]. */
const ARROW_SCHEMA =
  '//////gAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAQAAACgAAAAWAAAADAAAAAEAAAAgP///wAAARIQAAAAFAAAAAQAAAAAAAAAAQAAAGIAAACu////AAAAAKj///8AAAESEAAAABQAAAAEAAAAAAAAAAEAAABhAAAAmP///8z///8AAAESEAAAACAAAAAEAAAAAAAAAAkAAAB0aW1lc3RhbXAABgAIAAYABgAAAAAAAwAQABQACAAGAAcADAAAABAAEAAAAAAAAQUQAAAAGAAAAAQAAAAAAAAAAwAAAGNvdAAEAAQABAAAAA==';

test.each([
  ['timestamp', 3_000_000_000n],
  ['a', 3000n],
  ['b', 3n],
])('the duration %s has the unit of its Arrow type', async (timeColumn, count) => {
  const kvMetadata = [{ key: 'ARROW:schema', value: ARROW_SCHEMA }];
  const file = parquet({ cot: [STOP, GO], [timeColumn]: [0n, count] }, { kvMetadata });
  expect((await read({ file }, { timeColumn })).times).toEqual([0, 3e6]);
});

test('a Parquet timestamp keeps its microseconds, whatever its name', async () => {
  const schema = schemaOf({ name: 'time_s', type: 'INT64', converted_type: 'TIMESTAMP_MICROS' });
  const file = parquet(
    { cot: [GO, STOP], time_s: [1_600_000_000_000_020n, 1_600_000_000_000_010n] },
    { schema, rowGroupSize: 1 },
  );
  expect((await read({ file })).times).toEqual([1_600_000_000_000_010, 1_600_000_000_000_020]);
});

test.each([
  ['1970-01-02 00:00:01.000250', 86_401_000_250],
  ['1970-01-02T09:00:01+09:00', 86_401_000_000],
  ['1970-01-02 0:01 UTC', 86_460_000_000],
  ['1 days 00:00:01.5', 86_401_500_000],
])('%s is the same time in any zone', (text, time) => {
  vi.stubEnv('TZ', 'America/Lima');
  expect(microsecondsIn(text, 's', () => 'time')).toBe(time);
});

test('NaN is no value, and a column of intervals is no obstacle', async () => {
  const schema = schemaOf(
    { name: 'clip', type: 'INT32' },
    { name: 'quality_pass', type: 'DOUBLE' },
    { name: 'lag', type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12, converted_type: 'INTERVAL' },
  );
  const file = parquet(
    { cot: [STOP, GO], clip: [1, 1], quality_pass: [NaN, 0], lag: [new Uint8Array(12), null] },
    { schema },
  );
  expect((await read({ file })).sentences.map(({ qualityPass }) => qualityPass)).toEqual([undefined, false]);
});

test('frames saved as Parquet are frames', async () => {
  const events = [
    { timestamp_us: 2n, action: 'GO', obligation: null },
    { timestamp_us: 1n, action: 'STOP', obligation: { id: 7n } },
  ];
  const node = (name, more) => ({ name, repetition_type: 'OPTIONAL', ...more });
  const schema = [
    { name: 'root', num_children: 2 },
    node('case_id', { type: 'INT64' }),
    node('events', { converted_type: 'LIST', num_children: 1 }),
    node('list', { repetition_type: 'REPEATED', num_children: 1 }),
    node('element', { num_children: 3 }),
    node('timestamp_us', { type: 'INT64' }),
    node('action', { type: 'BYTE_ARRAY', converted_type: 'UTF8' }),
    node('obligation', { num_children: 1 }),
    node('id', { type: 'INT64' }),
  ];
  const text = JSON.stringify(events, (_, value) => (typeof value === 'bigint' ? Number(value) : value));
  for (const content of [
    parquet({ case_id: [5n], events: [events] }, { schema }),
    parquet({ case_id: [5n], events: [text] }),
  ]) {
    const { extracted, errors, tally } = await check({ file: new Project().write('f.parquet', content) });
    expect([extracted, errors, tally.insufficient]).toEqual([false, [], 1]);
  }
});

test("Python's NaN is a missing value, outside strings", async () => {
  const { sentences } = await read(
    { 'f.json': '{"cot": "NaN ahead", "x": [NaN, -Infinity]}' },
    { attach: ({ x }) => x },
  );
  expect(sentences).toMatchObject([{ text: 'NaN ahead', attached: [null, null] }]);
});

test.each(['PLAIN', 'RLE_DICTIONARY'])(
  'nested Parquet rows in %s are whole across pages and row groups',
  async (encoding) => {
    const poses = Array.from({ length: 300 }, (_, row) =>
      row % 11 === 0
        ? null
        : Array.from({ length: row % 7 }, (_, pose) => (pose === 3 ? null : (row % 40) + pose / 8)),
    );
    const schema = [
      { name: 'root', num_children: 2 },
      { name: 'cot', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'REQUIRED' },
      { name: 'poses', converted_type: 'LIST', num_children: 1, repetition_type: 'OPTIONAL' },
      { name: 'list', num_children: 1, repetition_type: 'REPEATED' },
      { name: 'element', type: 'DOUBLE', repetition_type: 'OPTIONAL' },
    ];
    const cot = poses.map((_, row) => `Stop ${row}`);
    const file = parquet(
      {},
      {
        columnData: [
          { name: 'cot', data: cot },
          { name: 'poses', data: poses, encoding },
        ],
        schema,
        pageSize: 200,
        rowGroupSize: 170,
      },
    );
    const { sentences } = await read({ file }, { attach: (row) => row.poses ?? null });
    expect(sentences.map(({ text, attached }) => [text, attached])).toEqual(
      cot.map((text, row) => [text, poses[row]]),
    );
  },
);
