import { parquetWriteBuffer } from 'hyparquet-writer';
import { parse } from 'csv-parse/sync';
import { check, reportCsv, sample } from 'stepsweep';
import { expect, test } from 'vitest';
import { packagedText, Project } from '../support/project.ts';

// Out of order, as files are.
const ROWS = [
  { clip_id: 'a', event_start_timestamp: 2_000_000, cot: 'Accelerate, as the road is clear.' },
  { clip_id: 'b', event_start_timestamp: 1_000_000, cot: 'Keep lane.' },
  { clip_id: 'a', event_start_timestamp: 500_000, cot: 'Stop for the bus.' },
];
const csv = (header, separator = ',', time = (us) => us) =>
  [
    header,
    ...ROWS.map((row) => [row.clip_id, time(row.event_start_timestamp), `"${row.cot}"`].join(separator)),
  ].join('\r\n');
const parquet = (columns) =>
  new Uint8Array(
    parquetWriteBuffer({ columnData: Object.entries(columns).map(([name, data]) => ({ name, data })) }),
  );
const nested = (key) =>
  parquet({
    events: [
      ...['a', 'b'].map((id) =>
        JSON.stringify(
          ROWS.filter(({ clip_id }) => clip_id === id).map(({ cot, event_start_timestamp }) => ({
            event_start_timestamp,
            [key]: cot,
          })),
        ),
      ),
      null,
    ],
    clip_id: ['a', 'b', 'empty'],
  });
const keyframe = ({ event_start_timestamp, cot }) =>
  `event_start_timestamp: ${event_start_timestamp}\nfinal_content:\n  ego_behavior_schema:\n    effect_on_ego_behavior: "${cot}"\n`;
const keyframes = (wrap) =>
  Object.fromEntries(
    ROWS.map((row) => [`in/${row.clip_id}/cot_${row.event_start_timestamp}.yaml`, wrap(keyframe(row))]),
  );

test.each([
  ['JSON', { in: ROWS }, 0],
  ['JSON Lines', { in: ROWS.map((row) => JSON.stringify(row)).join('\n') }, 0],
  ['CSV', { in: csv('clip_id,event_start_timestamp,cot') }, 0],
  [
    'CSV from a spreadsheet',
    {
      in: `\ufeffLabels, week 3;;\r\n;;\r\n${csv('Clip ID;Time (s);CoT', ';', (us) => `${us / 1e6}`.replace('.', ','))}\r\n;;`,
    },
    0,
  ],
  ['Parquet with cot', { in: nested('cot') }, 1],
  ['Parquet with coc', { in: nested('coc') }, 1],
  [
    'Parquet intervals',
    {
      in: parquet({
        clipid: ['a', 'b', 'a', 'a'],
        start_us: [...ROWS.map((row) => BigInt(row.event_start_timestamp)), 0n],
        cot: [...ROWS.map(({ cot }) => cot), '<NOMINAL>'],
      }),
    },
    1,
  ],
  ['YAML', keyframes((text) => text), 0],
  ['YAML with a wrapper', keyframes((text) => `results:\n${text.replace(/^/gm, '  ')}`), 0],
])('%s', async (_, files, noText) => {
  const result = await check({ file: new Project(files).path('in') });
  expect(result).toMatchObject({ errors: [], events: 3, noText });
  expect(result.scenes).toMatchObject([
    { id: 'a', verdict: 'insufficient', first: { event: 'e1' } },
    { id: 'b', verdict: 'consistent' },
  ]);
});

test('plain text on standard input is one scene, and what has no action is counted', () => {
  const input = 'Stop for the bus.\n\nThe bus is still there.\r\nGo.\n';
  expect(new Project().run('check - --json', { input })).toMatchObject({
    status: 1,
    json: { noAction: 1, scenes: [{ verdict: 'contradiction' }] },
  });
});

test('other columns are named with options, and never guessed', async () => {
  const project = new Project({ 'in.csv': csv('video,frame_time,caption') });
  expect(project.run('check in.csv')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--text-column'),
  });
  const named = { file: project.path('in.csv'), textColumn: 'caption' };
  await expect(check(named)).rejects.toThrow('`idColumn`');
  await expect(check({ ...named, idColumn: 'video' })).rejects.toThrow('`timeColumn`');
  const { json } = project.run(
    'check in.csv --text-column caption --id-column video --time-column frame_time --json',
  );
  expect(json.tally).toEqual({ contradiction: 0, insufficient: 1, consistent: 1 });
});

test('the exit status follows expectations, contradictions and --fail-on', async () => {
  const project = new Project({ 'frames.json': packagedText('examples/frames.json'), 'in.json': ROWS });
  expect((await check({ file: project.path('in.json') })).ok).toBe(true);
  expect(
    ['check frames.json', 'check in.json --fail-on insufficient'].map((words) => project.run(words).status),
  ).toEqual([0, 1]);
  project.edit('frames.json', '"issue_event_id": "e1"', '"issue_event_id": "e0"');
  expect(project.run('check frames.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('event: expected e0, found e1'),
  });
});

const stop = { action: 'STOP', text: 'Stop.', obligation: { id: 'A' } };

const BAD_CASES = [
  [[{ action: 'FLY' }], 'events[0].action: "FLY" is not one of'],
  [
    [{ ...stop, source_spans: [{ start: 0, end: 3, quote: 'Stop', role: 'action' }] }],
    'event e0: source_spans[0]',
  ],
  [
    [{ ...stop, evidence: [true, false].map((value) => ({ condition_id: 'A', value })) }],
    'event e0: evidence',
  ],
  [[stop, { ...stop, obligation: { id: 'A', condition_id: 'B' } }], 'event e1: obligation.condition_id'],
  [[stop, { action: 'GO', boundary: { A: { status: 'ENDED' } } }], 'event e1: boundary'],
];

test('each bad case is named, and the others are still judged', () => {
  const project = new Project({
    'frames.json': [
      ...BAD_CASES.map(([events], index) => ({ case_id: `bad${index}`, events })),
      { case_id: 'good', events: [stop] },
    ],
  });
  const { status, stderr, json } = project.run('check frames.json --json');
  expect([status, json.ok, json.scenes.map(({ id }) => id)]).toEqual([2, false, ['good']]);
  expect(stderr.trimEnd().split('\n')).toEqual(
    BAD_CASES.map(([, message], index) =>
      expect.stringMatching(`frames.json, line \\d+, case bad${index}.*${RegExp.escape(message)}`),
    ),
  );
});

test.each([
  [''],
  ['[]'],
  ['Nice weather today.'],
  ['[{"clip_id": "a", "events": null}]'],
  ['clip_id,cot\na,\n'],
])('a file with nothing to judge is an error: %j', (content) =>
  expect(check({ file: new Project().write('in', content) })).rejects.toMatchObject({
    status: 2,
    message: expect.stringContaining('nothing could be judged'),
  }),
);

test('formulas and escapes stay text', async () => {
  const rows = ['=1+1 \x1b[31m Stop. Stop for the \u202e bus \x9b', '@SUM(A1). Go \x1b]0;x\x07'].map(
    (cot) => ({ clip_id: '=cmd|\x1b[2J', cot }),
  );
  const project = new Project({ 'in.json': rows });
  for (const words of [
    'check in.json --csv out.csv',
    'check in.json --json',
    'check in.json --csv',
    'extract in.json',
  ])
    expect(project.run(words).stdout, words).toMatch(/^[\n -~]+$/);
  await sample({ file: project.path('in.json'), out: project.path('review') });
  const cells = ['out.csv', 'review/key.csv', 'review/sheet.csv'].flatMap((name) =>
    parse(project.read(name)).flat(),
  );
  expect(cells).toContain("'=cmd|\\u001b[2J");
  expect(cells.filter((cell) => /^[=@+-]/.test(cell))).toEqual([]);
});

test('a report replaces an earlier report, and nothing else; frames replace nothing', async () => {
  const project = new Project({ 'in.csv': csv('clip_id,timestamp,cot') });
  project.write('out.csv', [...reportCsv(await check({ file: project.path('in.csv') }))].join(''));
  const statuses = [
    'check in.csv --csv out.csv',
    'check in.csv --csv in.csv',
    'extract in.csv --out out.csv',
  ];
  expect(statuses.map((words) => project.run(words).status)).toEqual([0, 2, 2]);
  expect(project.read('in.csv')).toBe(csv('clip_id,timestamp,cot'));
});

test.each([
  'clip_id,text\na,Stop for the bus.\na,The bus is still there, but go.\nb,Keep lane.',
  '{"clip_id": "a", "text": "Stop for the bus."}\n{"clip_id": "a", "text": "Go.\n{"clip_id": "b", "text": "Keep lane."}',
])('a scene that has lost a row is not judged on the rest: %#', async (content) => {
  const { ok, errors, scenes } = await check({ file: new Project().write('in', content) });
  expect([ok, errors.length, scenes.map(({ id }) => id)]).toEqual([false, 1, ['b']]);
});
