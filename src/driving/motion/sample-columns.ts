// Which columns of a file of motion hold its times, speeds and positions, and in what units.
import { badInput } from '../../base/errors.ts';
import { findColumn, keyOf } from '../tables/cells.ts';
import { timeUnitIn, type TimeUnit } from '../tables/times.ts';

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
export function columnsAmong(names: readonly string[]) {
  const pair = (a: string, b: string) => {
    const found = [findColumn(names, [a]), findColumn(names, [b])].filter((name) => name !== undefined);
    return found.length === 2 ? found : undefined;
  };
  const one = (name: string | undefined) => (name === undefined ? undefined : [name]);
  const speed = one(names.find((name) => SPEED.test(keyOf(name))));
  const velocity = speed ?? pair('vx', 'vy') ?? one(findColumn(names, ['vel']));
  const position = pair('x', 'y') ?? pair('x_m', 'y_m') ?? one(findColumn(names, ['pos']));
  const values = velocity ?? position;
  const time = names.find((name) => TIME.test(keyOf(name)));
  return time && values
    ? {
        time,
        values,
        position,
        isSpeed: speed !== undefined,
        isPosition: !velocity,
        scene: findColumn(names, SCENE_NAMES),
      }
    : undefined;
}

export type SampleColumns = NonNullable<ReturnType<typeof columnsAmong>>;

/** The datasets' own layouts are in microseconds and metres. Any other file must say what it is in. */
export function scalesOf({ time, values, isSpeed }: SampleColumns, name: string, given: Units) {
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
