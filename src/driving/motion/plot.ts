// What a page needs to draw a trace: few points, but every stop, peak and gap.
import simplify from 'simplify-js';
import type { LaneMap } from './lanes.ts';
import type { Point } from './path.ts';
import { LONGEST_GAP, MICROSECONDS, type Trace } from './trace.ts';

export interface Plot {
  /** Seconds on the sentences' clock, and metres a second. A gap in the samples begins a new line. */
  readonly speeds: readonly (readonly Point[])[];
  /** From above, in metres. */
  readonly paths: readonly (readonly Point[])[];
  readonly lanes: readonly (readonly Point[])[];
  /** Where the car was at each event. */
  readonly places: readonly (Point | null)[];
}

/** How far a line may be drawn from its samples, in metres or in metres a second. */
const TOLERANCE = 0.05;
const MOST_POINTS = 1000;
/** Stretches the time axis, so that only differences of speed count as distance. */
const TIME_SCALE = 1000;

export const rounded = (value: number) => Math.round(value * 100) / 100;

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
function runsOf(times: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const [index, time] of times.entries())
    if (index > 0 && time - times[index - 1] <= LONGEST_GAP) runs[runs.length - 1].push(index);
    else runs.push([index]);
  return runs;
}

/** `shift` is how far the trace's clock is ahead of the sentences', and `moments` are their times on the trace's. */
export function plotOf(
  trace: Trace,
  shift: number,
  moments: readonly number[],
  lanes: LaneMap | undefined,
): Plot {
  const { times, speeds, points } = trace;
  const runs = runsOf(times);
  const allowed = (run: readonly number[]) => (MOST_POINTS * run.length) / times.length;
  const drawn = (line: readonly Point[], most: number) =>
    thinned(
      line.map(([x, y]) => ({ x, y })),
      most,
    ).map(({ x, y }): Point => [rounded(x), rounded(y)]);
  return {
    speeds: runs.map((run) =>
      thinned(
        run.map((index) => ({
          x: ((times[index] - times[0]) / MICROSECONDS) * TIME_SCALE,
          y: speeds[index],
          index,
        })),
        allowed(run),
      ).map(({ y, index }) => [rounded((times[index] - shift) / MICROSECONDS), rounded(y)]),
    ),
    paths: points
      ? runs.map((run) =>
          drawn(
            run.map((index) => points[index]),
            allowed(run),
          ),
        )
      : [],
    lanes: (points && lanes ? lanes.near(points) : []).map((line) => drawn(line, MOST_POINTS)),
    places: moments.map((time) => {
      const point = points?.[trace.nearest(time) ?? -1];
      return point ? [rounded(point[0]), rounded(point[1])] : null;
    }),
  };
}

export function joined(plots: readonly Plot[]): Plot {
  return {
    speeds: plots.flatMap(({ speeds }) => speeds),
    paths: plots.flatMap(({ paths }) => paths),
    lanes: plots.flatMap(({ lanes }) => lanes),
    places: plots.flatMap(({ places }) => places),
  };
}
