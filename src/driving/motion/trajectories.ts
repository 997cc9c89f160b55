// Reads the trajectory that a model's output holds, whichever shape it is in.
import { badInput } from '../../base/errors.ts';
import { remembering } from '../../base/memo.ts';
import { namesTrajectory } from '../labels/columns.ts';
import { findColumn, isEmpty, keyOf, numberIn } from '../tables/cells.ts';
import { isRow, type Row } from '../tables/entry.ts';
import { findPath, opened, valueAt, type Path } from '../tables/paths.ts';
import { microsecondsIn, timeUnitIn, type TimeUnit } from '../tables/times.ts';
import type { Point } from './path.ts';
import { MICROSECONDS, speedsAlong, Trace } from './trace.ts';

export interface TrajectoryOptions {
  readonly trajectoryColumn?: string;
  readonly hz?: number;
  readonly timeUnit?: TimeUnit;
}

export interface Trajectory {
  readonly trace: Trace;
  /** Whether its times are its own, and not counted from a rate. */
  readonly isTimed: boolean;
  readonly isInCarFrame: boolean;
}

/** A cause that lies in the options, and so would be the same for every record. */
export class OptionError extends Error {}

const USUAL_NAMES = ['trajectory_poses', 'trajectory', 'waypoints', 'trajectory_xy_rig_frame'];
const INNER_NAMES = ['waypoints', 'points', 'poses', 'xyz', 'xy', 'positions', 'trajectory'];
const RATE_NAMES = ['hz', 'rate_hz', 'frequency_hz', 'fps'];
const TIME = /^(timestamp|time|t)(s|ms|us|ns|sec|seconds)?$/;
/** m/s. Past it, the times or the positions are in another unit. */
const IMPOSSIBLE_SPEED = 150;

function candidatesIn(row: Row, depth = 0): Path[] {
  return Object.entries(row).flatMap(([key, value]) => {
    if (/hist|past/i.test(key)) return [];
    if (namesTrajectory(key) && typeof opened(value) === 'object') return [[key]];
    return isRow(value) && depth < 3 ? candidatesIn(value, depth + 1).map((path) => [key, ...path]) : [];
  });
}

function pathIn(row: Row, column: string | undefined): Path | undefined {
  if (column) return findPath(row, column);
  const candidates = candidatesIn(row);
  const names = candidates.map((path) => path.join('.'));
  const usual = findColumn(names, USUAL_NAMES);
  if (usual !== undefined) return candidates[names.indexOf(usual)];
  if (candidates.length < 2) return candidates.at(0);
  throw new OptionError(`name the trajectory with --trajectory-column, from among ${names.join(', ')}`);
}

function under(row: Row, names: readonly string[]): unknown {
  const key = findColumn(Object.keys(row), names);
  return key === undefined ? undefined : opened(row[key]);
}

/** A model gives a batch of trajectories, which may be one deep or more. */
function pathsOf(list: readonly unknown[]): (readonly unknown[])[] {
  const [first] = list;
  const isBatch = Array.isArray(first) && (Array.isArray(first[0]) || isRow(first[0]));
  return isBatch ? list.flatMap((inner) => (Array.isArray(inner) ? pathsOf(inner) : [[inner]])) : [list];
}

/** The poses of an object that has a list for each coordinate. */
function transposed(columns: Row): Row[] | undefined {
  const lists = Object.entries(columns).filter((entry): entry is [string, unknown[]] =>
    Array.isArray(entry[1]),
  );
  return lists
    .at(0)?.[1]
    .map((_, index) => Object.fromEntries(lists.map(([key, list]) => [key, list[index]])));
}

interface PoseKeys {
  readonly x: string | number;
  readonly y: string | number;
  readonly time?: string;
  /** That which the name of the time states. */
  readonly unit?: TimeUnit;
}

const keysNamed = remembering((names): Partial<PoseKeys> => {
  const keys = names.split('\0');
  const [x, y] = ['x', 'y'].map((axis) => findColumn(keys, [axis, `r${axis}`, `${axis}_m`]));
  const time = keys.find((key) => TIME.test(keyOf(key)));
  return { x, y, time, unit: timeUnitIn(time ?? '') };
});

/** Where a pose has its coordinates. A third number in a list is a height or a heading, and is not needed. */
function keysOf(pose: unknown, place: string): PoseKeys {
  if (Array.isArray(pose)) return { x: 0, y: 1 };
  const keys = keysNamed(Object.keys(isRow(pose) ? pose : {}).join('\0'));
  if (!keys.x || !keys.y) throw badInput(`${place}: each pose must be [x, y], or an object with x and y`);
  return keys as PoseKeys;
}

type Pose = Readonly<Record<string | number, unknown>> | null | undefined;

function pointsOf(poses: readonly Pose[], { x, y }: PoseKeys, place: string): Point[] {
  const points: Point[] = [];
  const field = () => `${place}, pose ${points.length}`;
  for (const pose of poses) points.push([numberIn(pose?.[x], field), numberIn(pose?.[y], field)]);
  return points;
}

function timesOf(poses: readonly Pose[], key: string, unit: TimeUnit, place: string): number[] {
  const times: number[] = [];
  const field = () => `${place}, pose ${times.length}`;
  for (const pose of poses) times.push(microsecondsIn(pose?.[key], unit, field));
  return times;
}

/** Waypoints in the car's frame begin one step ahead of it. */
function beginsAhead([[x, y], [nextX, nextY]]: readonly Point[]): boolean {
  const [first, second] = [Math.hypot(x, y), Math.hypot(nextX - x, nextY - y)];
  return first > second / 2 && first < 2 * second + 1;
}

const isAscending = (times: readonly number[]) =>
  times.every((time, index) => index === 0 || time > times[index - 1]);

export class TrajectoryReader {
  /** Where the last record had its trajectory. */
  #path: Path | undefined;

  constructor(private readonly options: TrajectoryOptions) {}

  get hasFoundAny(): boolean {
    return this.#path !== undefined;
  }

  /** That of one of the `count` sentences of a record, if the record has any. */
  read(row: Row, record: string, index: number, count: number): Trajectory | undefined {
    const isAsBefore = this.#path && valueAt(row, this.#path) !== undefined;
    const path = isAsBefore ? this.#path : pathIn(row, this.options.trajectoryColumn);
    if (!path) return undefined;
    this.#path = path;
    const value = opened(valueAt(row, path));
    if (isEmpty(value)) return undefined;
    const place = `${record}: ${path.join('.')}`;
    const list = isRow(value) ? (under(value, INNER_NAMES) ?? transposed(value)) : value;
    if (!Array.isArray(list)) throw badInput(`${place}: must be a list of poses`);
    const paths = pathsOf(list);
    if (paths.length > 1 && paths.length !== count)
      throw badInput(`${place}: there are ${paths.length} trajectories, but the sentences number ${count}`);
    const holders = [value, valueAt(row, path.slice(0, -1)), row].filter(isRow);
    const poses = paths[paths.length > 1 ? index : 0];
    return poses.length === 0 ? undefined : this.#trajectoryOf(poses as Pose[], holders, place);
  }

  #trajectoryOf(poses: readonly Pose[], holders: readonly Row[], place: string): Trajectory {
    if (poses.length < 2) throw badInput(`${place}: a trajectory needs at least two poses`);
    const keys = keysOf(poses[0], place);
    let points = pointsOf(poses, keys, place);
    let times: number[];
    const { time } = keys;
    if (time === undefined) {
      const step = MICROSECONDS / this.#rateIn(holders, place);
      if (beginsAhead(points)) points.unshift([0, 0]);
      times = points.map((_, index) => Math.round(index * step));
    } else {
      const unit = keys.unit ?? this.options.timeUnit ?? (keyOf(time) === 'timestamp' ? 'us' : undefined);
      if (!unit)
        throw new OptionError(`the poses' ${time} does not state its unit; give --time-unit s, ms, us or ns`);
      const written = (times = timesOf(poses, time, unit, place));
      if (!isAscending(times)) {
        const order = [...written.keys()].sort((a, b) => written[a] - written[b]);
        points = order.map((index) => points[index]);
        times = order.map((index) => written[index]);
        if (!isAscending(times)) throw badInput(`${place}: two poses have one time`);
      }
    }
    const speeds = speedsAlong(points, times);
    const impossible = speeds.find((speed) => speed > IMPOSSIBLE_SPEED);
    if (impossible)
      throw badInput(
        `${place}: it reaches ${impossible.toFixed(0)} m/s; are its times right, and its positions metres?`,
      );
    return {
      trace: new Trace(times, speeds, points),
      isTimed: time !== undefined,
      isInCarFrame: keys.x === 'rx',
    };
  }

  #rateIn(holders: readonly Row[], place: string): number {
    const { hz } = this.options;
    const written = holders.map((holder) => under(holder, RATE_NAMES)).find((rate) => !isEmpty(rate));
    const rate = written === undefined ? hz : numberIn(written, () => `${place}: hz`);
    if (rate === undefined)
      throw new OptionError('the poses have no times; give their rate with --hz, as in --hz 2');
    if (rate !== (hz ?? rate)) throw new OptionError(`a record says ${rate} Hz, and --hz says otherwise`);
    if (rate <= 0) throw badInput(`${place}: hz: must be above 0`);
    return rate;
  }
}
