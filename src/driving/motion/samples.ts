// Reads the speeds in a file of motion, whichever columns it has them in.
import { badInput } from '../../base/errors.ts';
import {
  findColumn,
  isEmpty,
  keyOf,
  microsecondsIn,
  numberIn,
  timeUnitIn,
  type TimeUnit,
} from '../tables/cells.ts';
import { isRow, type Row } from '../tables/entry.ts';
import { readInput } from '../tables/input.ts';
import { readTable } from '../tables/records.ts';
import { MICROSECONDS, Trace } from './trace.ts';

/** How many metres a second each unit is. */
const SPEED_UNITS = { 'm/s': 1, 'km/h': 1 / 3.6, mph: 0.44704 };
export type SpeedUnit = keyof typeof SPEED_UNITS;

export interface Units {
  /** The unit of the times, where their column's name does not state it. */
  readonly timeUnit?: TimeUnit;
  /** The unit of the speeds, where their column's name does not state it. */
  readonly speedUnit?: SpeedUnit;
}

const TIME = /^(timestamp|utime|time|elapsed|seconds|secs?$|t(s|ms|us|ns|sec)?$)/;
const SPEED = /^(ego|vehicle)?(speed|velocity|spd|v(ms|mps|kmh|kph|mph)?$|mps$|kmh$|kph$|mph$)/;
const SCENE_NAMES = ['clip_id', 'scene_id', 'case_id', 'clip', 'scene'];

function speedUnitIn(name: string): SpeedUnit | undefined {
  const key = keyOf(name);
  if (/(kmh|kph|kmph|kmhr|kmperh(our)?)$/.test(key)) return 'km/h';
  if (/(mph|milesperhour)$/.test(key)) return 'mph';
  return /(ms|ms1|mps|msec|mpers|met(er|re)spersecond)$/.test(key) && !/([ck]|[^a-z]m)m\W?p?s\W?$/i.test(name)
    ? 'm/s'
    : undefined;
}

/** The columns of a file. Its speed comes from the first of a speed, a velocity and a position that it has. */
function columnsAmong(names: readonly string[]) {
  const pair = (a: string, b: string) => {
    const found = [findColumn(names, [a]), findColumn(names, [b])].filter((name) => name !== undefined);
    return found.length === 2 ? found : undefined;
  };
  const one = (name: string | undefined) => (name === undefined ? undefined : [name]);
  const speed = one(names.find((name) => SPEED.test(keyOf(name))));
  const velocity = speed ?? pair('vx', 'vy') ?? one(findColumn(names, ['vel']));
  const values = velocity ?? pair('x', 'y') ?? one(findColumn(names, ['pos']));
  const time = names.find((name) => TIME.test(keyOf(name)));
  return time && values
    ? {
        time,
        values,
        isSpeed: speed !== undefined,
        isPosition: !velocity,
        scene: findColumn(names, SCENE_NAMES),
      }
    : undefined;
}

type Columns = NonNullable<ReturnType<typeof columnsAmong>>;

/** The datasets' own layouts are in microseconds and metres. Any other file must say what it is in. */
function scalesOf({ time, values, isSpeed }: Columns, name: string, given: Units) {
  const ask = (column: string, option: string) =>
    badInput(`${name}: the column ${column} does not state its unit; give ${option}`);
  const isDatasetLayout = !isSpeed && keyOf(time) === 'timestamp';
  const timeUnit = timeUnitIn(time) ?? given.timeUnit ?? (isDatasetLayout ? 'us' : undefined);
  const speedUnit = isSpeed ? (speedUnitIn(values[0]) ?? given.speedUnit) : 'm/s';
  const missing = [
    ...(timeUnit ? [] : [[time, '--time-unit s, ms, us or ns']]),
    ...(speedUnit ? [] : [[values[0], '--speed-unit m/s, km/h or mph']]),
  ];
  if (!timeUnit || !speedUnit)
    throw ask(
      missing.map(([column]) => column).join(' or '),
      missing.map(([, option]) => option).join(', and '),
    );
  if (timeUnit !== (given.timeUnit ?? timeUnit) || (isSpeed && speedUnit !== (given.speedUnit ?? speedUnit)))
    throw badInput(`${name}: its header says ${timeUnit} and ${speedUnit}, and the options say otherwise`);
  return { timeUnit, scale: SPEED_UNITS[speedUnit] };
}

type Sample = readonly [time: number, x: number, y: number];

function traceOf(samples: Sample[], isPosition: boolean, place: string): Trace {
  samples.sort((a, b) => a[0] - b[0]);
  const kept = samples.filter(([time, x, y], index) => {
    const before = index > 0 ? samples[index - 1] : undefined;
    if (before?.[0] !== time) return true;
    if (before[1] === x && before[2] === y) return false;
    throw badInput(
      `${place}: two different samples have the time ${time / MICROSECONDS} s; is the unit right, and is this one scene?`,
    );
  });
  if (kept.length < 2) throw badInput(`${place}: a trace needs at least two samples`);
  const speedAt = ([, x, y]: Sample, index: number) => {
    if (!isPosition) return Math.hypot(x, y);
    // A central difference, which does not shift the speed in time.
    const [before, after] = [kept[Math.max(index - 1, 0)], kept[Math.min(index + 1, kept.length - 1)]];
    return (Math.hypot(after[1] - before[1], after[2] - before[2]) * MICROSECONDS) / (after[0] - before[0]);
  };
  return new Trace(new Float64Array(kept.map(([time]) => time)), new Float64Array(kept.map(speedAt)));
}

export interface Motion {
  /** By scene, or under '' where the file names none. One that is bad does not lose the others. */
  readonly traces: ReadonlyMap<string, () => Trace>;
  readonly speedFrom: 'speed' | 'velocity' | 'positions';
}

export async function readMotion(path: string, units: Units): Promise<Motion> {
  const input = readInput(path);
  const lacking = () =>
    badInput(`${input.name}: needs a column of times, and one of speeds, or vx and vy, or x and y`);
  const table = await readTable(input, {
    isHeader: (cells) => columnsAmong(cells) !== undefined,
    choose(names) {
      const found = columnsAmong(names);
      if (!found) throw lacking();
      return [found.time, ...found.values, ...(found.scene ? [found.scene] : [])];
    },
  });
  if (!table) throw lacking();
  const byScene = new Map<string, Sample[]>();
  let layout: (Columns & ReturnType<typeof scalesOf>) | undefined;
  for (const { place, read } of table.records) {
    const row = read() as Row;
    if (!isRow(row)) throw badInput(`${place}: a sample must be an object`);
    if (!layout) {
      const columns = columnsAmong(Object.keys(row));
      if (!columns) throw lacking();
      layout = { ...columns, ...scalesOf(columns, input.name, units) };
    }
    const { time, values, scene, timeUnit, scale } = layout;
    const given = row[values[0]];
    const [x, y = 0]: unknown[] = values.length > 1 ? [given, row[values[1]]] : [given].flat();
    // A dropout leaves a gap, which is never taken for a missed reaction.
    if (isEmpty(x) || Number.isNaN(x) || Number.isNaN(y) || (typeof x === 'string' && /^\s*nan\s*$/i.test(x)))
      continue;
    const field = () => `${place}: ${values.join(', ')}`;
    const id = scene ? String(row[scene]).trim() : '';
    const samples = byScene.get(id) ?? [];
    if (samples.length === 0) byScene.set(id, samples);
    samples.push([
      microsecondsIn(row[time], timeUnit, () => `${place}: ${time}`),
      numberIn(x, field) * scale,
      numberIn(y, field),
    ]);
  }
  if (!layout || byScene.size === 0) throw badInput(`${input.name}: it holds no sample`);
  const { isPosition, isSpeed } = layout;
  const traces = [...byScene].map(
    ([id, samples]) =>
      [id, () => traceOf(samples, isPosition, id ? `${input.name}, scene ${id}` : input.name)] as const,
  );
  return { traces: new Map(traces), speedFrom: isSpeed ? 'speed' : isPosition ? 'positions' : 'velocity' };
}
