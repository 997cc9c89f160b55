// Generated inputs, of any size. Each function gives the path of what it wrote.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { inProject, scratch } from './measure.ts';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function lines(name: string, count: number, lineAt: (index: number) => string): string {
  const path = join(scratch, name);
  writeFileSync(path, '');
  for (let from = 0; from < count; from += 1000)
    appendFileSync(
      path,
      range(Math.min(1000, count - from))
        .map((index) => `${lineAt(from + index)}\n`)
        .join(''),
    );
  return path;
}

const stop = (id: string) => ({
  action: 'STOP',
  text: 'Stop until the cyclist has passed.',
  obligation: { id, target: 'cyclist', condition_id: id, quote: 'Stop until the cyclist has passed' },
  source_spans: [{ start: 0, end: 4, quote: 'Stop', role: 'action' }],
});
const news = (condition_id: string, value: boolean) => ({
  action: 'WAIT',
  text: 'There is news of the cyclist.',
  evidence: [{ condition_id, value, quote: 'news of the cyclist' }],
});
const GO = { action: 'GO', text: 'Proceed.' };
const caseOf = (id: number, events: readonly object[]) =>
  JSON.stringify({
    case_id: `case-${id}`,
    events: events.map((event, index) => ({ event_id: `e${index}`, timestamp_us: index * 1e6, ...event })),
  });

/** Cases of five events, two in three of which have a problem. */
export const frames = (events: number) =>
  lines('frames.jsonl', events / 5, (id) =>
    caseOf(id, [stop('A'), stop('B'), news('A', true), news(id % 3 ? 'B' : 'C', id % 3 === 1), GO]),
  );

export const oneScene = (obligations: number) =>
  lines('scene.jsonl', 1, () =>
    caseOf(0, [
      ...range(obligations).map((id) => stop(`${id}`)),
      ...range(obligations / 2).map((id) => news(`${id}`, true)),
      GO,
    ]),
  );

const WORDING = readFileSync(inProject('test/fixtures/scenes/held-out.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .flatMap((line) => (JSON.parse(line) as { sentences: string[] }).sentences);

/** Scenes of five sentences, no two of which are alike, so that none is read from a cache. */
export const sentences = (count: number) =>
  lines('sentences.csv', count + 1, (line) =>
    line === 0
      ? 'clip_id,timestamp,cot'
      : `clip-${Math.floor((line - 1) / 5)},${((line - 1) % 5) * 3e6},"${WORDING[line % WORDING.length]} (${line})"`,
  );

/** A trace of 20 s at 50 Hz for each scene of `sentences`. */
export function traces(scenes: number): string {
  const folder = join(scratch, `ego-${scenes}`);
  mkdirSync(folder, { recursive: true });
  for (const scene of range(scenes)) {
    const wave = (phase: number) =>
      range(1001).map((sample) => 6 + 3 * Math.sin(sample / 150 + scene + phase));
    const others = 'qx qy qz qw x y z vx vy vz ax ay az curvature'
      .split(' ')
      .map((name, phase) => ({ name, data: wave(phase) }));
    const columnData = [
      { name: 'timestamp', data: range(1001).map((sample) => BigInt(sample * 20_000)) },
      ...others,
    ];
    writeFileSync(
      join(folder, `clip-${scene}.egomotion.parquet`),
      new Uint8Array(parquetWriteBuffer({ columnData })),
    );
  }
  return folder;
}

export const ratings = (items: number) =>
  lines('ratings.csv', items + 1, (item) =>
    item === 0
      ? 'item,a,b,c,d'
      : [item, ...[2, 3, 5, 7].map((rater) => `label ${(item % rater) % 3}`)].join(),
  );

const PLANS = [
  'Keep distance to the lead vehicle',
  'Nudge left to pass the parked van',
  'Change lanes to the right, then match speed with traffic',
  'Stop for the red light',
  'Turn left at the junction',
];

/** A model's outputs as JSON Lines: four to an instant, each of 65 poses, and no two sentences alike. */
export const rollouts = (count: number) =>
  lines('rollouts.jsonl', count, (index) => {
    const [speed, curvature] = [3 + (index % 23), ((index % 19) - 9.5) / 1000];
    const poses = range(65).map((step) => {
      const angle = (curvature * speed * step) / 10;
      const [x, y] = [Math.sin(angle), 1 - Math.cos(angle)].map((side) => (side / curvature).toFixed(3));
      return `{"timestamp_us":${4_799_084_604_060 + step * 1e5},"x":${x},"y":${y},"z":0.199}`;
    });
    const text = `['${PLANS[index % PLANS.length]} (${index})']`;
    return `{"clip_id":"clip-${index >> 2}","time_now_us":4799084604060,"chain_of_thought":"${text}","trajectory_poses":[${poses.join()}]}`;
  });
