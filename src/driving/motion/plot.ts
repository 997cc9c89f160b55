// What a page needs to draw a trace: few points, but every stop, peak and gap.
import simplify from 'simplify-js';
import type { LaneMap } from './lanes.ts';
import type { Point } from './path.ts';
import { LONGEST_GAP, MICROSECONDS, type Trace } from './trace.ts';

export interface Plot {
  /** Seconds on the sentences' clock, and metres a second. A gap in the samples begins a new line. */
  readonly speeds: readonly (readonly Point[])[];
  /** From above, in metres, with the seconds at each point. */
  readonly paths: readonly (readonly (readonly [x: number, y: number, seconds: number])[])[];
  readonly lanes: readonly (readonly Point[])[];
}

/** How far a line may be drawn from its samples, in metres or in metres a second. */
const TOLERANCE = 0.05;
const MOST_POINTS = 1000;
/** Stretches the time axis, so that only differences of speed count as distance. */
const TIME_SCALE = 1000;

const rounded = (value: number) => Math.round(value * 100) / 100;

/** By Douglas and Peucker's method, with a coarser tolerance where noise would keep too many points. */
function thinned<Vertex extends { x: number; y: number }>(line: Vertex[], most: number): Vertex[] {
  let kept = line;
  for (let tolerance = TOLERANCE; kept === line || kept.length > Math.max(most, 2); tolerance *= 2) {
    if (line.length <= 2) break;
    kept = simplify(line, tolerance, true) as Vertex[];
  }
  return kept;
}

/** The indices of each unbroken run of samples. */
function runsOf(times: Float64Array): number[][] {
  const runs: number[][] = [];
  for (const [index, time] of times.entries())
    if (index > 0 && time - times[index - 1] <= LONGEST_GAP) runs[runs.length - 1].push(index);
    else runs.push([index]);
  return runs;
}

/** `shift` is how far the trace's clock is ahead of the sentences'. */
export function plotOf({ times, speeds, points }: Trace, shift: number, lanes: LaneMap | undefined): Plot {
  const secondsAt = (index: number) => (times[index] - shift) / MICROSECONDS;
  const lines = (vertexAt: (index: number) => { x: number; y: number; index: number }) =>
    runsOf(times).map((run) => thinned(run.map(vertexAt), (MOST_POINTS * run.length) / times.length));
  return {
    speeds: lines((index) => ({
      x: (secondsAt(index) - secondsAt(0)) * TIME_SCALE,
      y: speeds[index],
      index,
    })).map((line) => line.map(({ y, index }) => [rounded(secondsAt(index)), rounded(y)])),
    paths: !points
      ? []
      : lines((index) => ({ x: points[index][0], y: points[index][1], index })).map((line) =>
          line.map(({ x, y, index }) => [rounded(x), rounded(y), rounded(secondsAt(index))] as const),
        ),
    lanes: (points && lanes ? lanes.near(points) : []).map((line) =>
      thinned(
        line.map(([x, y]) => ({ x, y })),
        MOST_POINTS,
      ).map(({ x, y }) => [rounded(x), rounded(y)]),
    ),
  };
}

export function joined(plots: readonly Plot[]): Plot | undefined {
  if (plots.length < 2) return plots.at(0);
  return {
    speeds: plots.flatMap(({ speeds }) => speeds),
    paths: plots.flatMap(({ paths }) => paths),
    lanes: plots.flatMap(({ lanes }) => lanes),
  };
}
