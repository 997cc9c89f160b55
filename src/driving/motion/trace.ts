// A speed over time, with the positions if there are any, and the questions that are asked of one.
import { countBelow } from '../../base/search.ts';
import type { Point } from './path.ts';
import { Stretch } from './stretch.ts';
import { THRESHOLDS } from './thresholds.ts';

export type Direction = 'slower' | 'faster';

export interface Detector {
  /** D: how long after the event the onset may come, in seconds. */
  readonly deadline: number;
  /** W: how long the change is watched, in seconds. */
  readonly window: number;
  /** δ: the least change of speed over the window, in m/s. */
  readonly delta: number;
  /** ρ: the least share of the window's increments that must go the right way. */
  readonly ratio: number;
}

export type Lack =
  'the trace starts after the event' | 'the trace ends inside the window' | 'the samples are too far apart';

export const MICROSECONDS = 1e6;
/** Both the speed that counts as standing still, and the change that counts as none, in m/s. */
export const STILL = THRESHOLDS.standstill;
/** Nothing is known of what the car did in a longer gap between two samples. */
export const LONGEST_GAP = 1.5 * MICROSECONDS;
/** Keeps 0.3 − 0.2 from falling short of 0.1. */
const ROUNDING = 1e-9;

const micros = (seconds: number) => Math.round(seconds * MICROSECONDS);

/** By central differences, which do not shift the speed in time. */
export function speedsAlong(points: readonly Point[], times: readonly number[]): number[] {
  const speeds: number[] = [];
  for (let index = 0; index < times.length; index++) {
    const before = Math.max(index - 1, 0);
    const after = Math.min(index + 1, times.length - 1);
    const x = points[after][0] - points[before][0];
    const y = points[after][1] - points[before][1];
    speeds.push((Math.sqrt(x * x + y * y) * MICROSECONDS) / (times[after] - times[before]));
  }
  return speeds;
}

/** How many of the increments before each sample have a sign. */
function countIncrements(speeds: readonly number[], sign: number): number[] {
  const counts = [0];
  for (let index = 1; index < speeds.length; index++)
    counts.push(counts[index - 1] + Number(sign * (speeds[index] - speeds[index - 1]) > ROUNDING));
  return counts;
}

export class Trace {
  readonly #increments: Record<Direction, number[] | undefined> = { slower: undefined, faster: undefined };

  /** Times are in microseconds, strictly ascending. There are at least two. Short typed arrays are slow to make. */
  constructor(
    readonly times: readonly number[],
    readonly speeds: readonly number[],
    readonly points?: readonly Point[],
  ) {}

  get first(): number {
    return this.times[0];
  }

  get last(): number {
    return this.times[this.times.length - 1];
  }

  /** The sample nearest to a time, unless the trace has none near it. */
  nearest(time: number): number | undefined {
    const { times } = this;
    const after = Math.min(Math.max(countBelow(times, time), 1), times.length - 1);
    const index = time - times[after - 1] <= times[after] - time ? after - 1 : after;
    const reach = Math.min(times[after] - times[after - 1], MICROSECONDS / 2);
    return Math.abs(times[index] - time) <= reach ? index : undefined;
  }

  /** The latency of the reaction to an event, in seconds; null if there was none; or why that cannot be told. */
  onset(
    time: number,
    direction: Direction,
    { deadline, window, delta, ratio }: Detector,
  ): number | null | Lack {
    const { times, speeds } = this;
    if (time < this.first && this.nearest(time) === undefined) return 'the trace starts after the event';
    const latest = time + micros(deadline);
    const width = micros(window);
    const sign = direction === 'faster' ? 1 : -1;
    const increments = (this.#increments[direction] ??= countIncrements(speeds, sign));
    const start = countBelow(times, time);
    let isSparse = start < times.length && times[start] - time > width;
    for (let from = start, to = start; from < times.length && times[from] <= latest; from++) {
      while (to + 1 < times.length && times[to + 1] <= times[from] + width) to++;
      isSparse ||= to === from;
      const isEnough = to > from && sign * (speeds[to] - speeds[from]) >= delta - ROUNDING;
      if (isEnough && increments[to] - increments[from] >= ratio * (to - from) - ROUNDING)
        return (times[from] - time) / MICROSECONDS;
    }
    if (this.last < latest + width) return 'the trace ends inside the window';
    return isSparse ? 'the samples are too far apart' : null;
  }

  /** The samples from one time to another or to the first gap, if they cover at least some seconds. */
  stretch(start: number, end: number, least: number): Stretch | undefined {
    const { times } = this;
    const from = this.nearest(start);
    if (from === undefined) return undefined;
    const seconds = [0];
    let to = from + 1;
    for (; to < times.length && times[to - 1] < end && times[to] - times[to - 1] <= LONGEST_GAP; to++)
      seconds.push((times[to] - times[from]) / MICROSECONDS);
    return times[to - 1] - Math.min(start, times[from]) >= micros(least)
      ? new Stretch(seconds, this.speeds.slice(from, to), this.points?.slice(from, to))
      : undefined;
  }

  /** How the speed went from an event to some seconds later. */
  speedTrend(time: number, seconds: number): Direction | 'maintained' | 'stopped' | 'unclear' {
    const end = time + micros(seconds);
    const [from, to] = [this.nearest(time), this.nearest(end)];
    if (from === undefined || to === undefined || from === to || this.last < end) return 'unclear';
    let [lowest, highest, rise, fall] = [Infinity, -Infinity, 0, 0];
    for (const speed of this.speeds.slice(from, to + 1)) {
      [lowest, highest] = [Math.min(lowest, speed), Math.max(highest, speed)];
      [rise, fall] = [Math.max(rise, speed - lowest), Math.max(fall, highest - speed)];
    }
    if (Math.min(rise, fall) > STILL + ROUNDING) return 'unclear';
    const change = this.speeds[to] - this.speeds[from];
    if (Math.abs(change) > STILL + ROUNDING) return change < 0 ? 'slower' : 'faster';
    return this.speeds[to] <= STILL ? 'stopped' : 'maintained';
  }
}
