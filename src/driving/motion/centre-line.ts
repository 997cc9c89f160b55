// A lane's centre line as segments, in short runs with a box round each, so that most need not be looked at.
import type { Point } from './path.ts';

export type Line = readonly Point[];

export interface Segment {
  readonly x: number;
  readonly y: number;
  /** Its direction, as a unit vector. */
  readonly ux: number;
  readonly uy: number;
  readonly length: number;
}

export type Box = readonly [left: number, bottom: number, right: number, top: number];

export interface Run {
  readonly line: CentreLine;
  readonly box: Box;
  readonly segments: readonly Segment[];
}

const RUN_SEGMENTS = 8;
/** In metres: more than any error of rounding. */
const SLACK = 0.001;

export function boxAround(points: readonly Point[], margin = 0): Box {
  let left = Infinity;
  let bottom = Infinity;
  let right = -Infinity;
  let top = -Infinity;
  for (const point of points) {
    left = Math.min(left, point[0]);
    bottom = Math.min(bottom, point[1]);
    right = Math.max(right, point[0]);
    top = Math.max(top, point[1]);
  }
  return [left - margin, bottom - margin, right + margin, top + margin];
}

/** False only if all of a run is further than `reach` from a point. */
export function mayReach({ box }: Run, x: number, y: number, reach: number): boolean {
  const margin = reach + SLACK;
  return x >= box[0] - margin && x <= box[2] + margin && y >= box[1] - margin && y <= box[3] + margin;
}

export const distanceAlong = (segment: Segment, x: number, y: number) =>
  (x - segment.x) * segment.ux + (y - segment.y) * segment.uy;

/** To the left. */
export const distanceAcross = (segment: Segment, x: number, y: number) =>
  segment.ux * (y - segment.y) - segment.uy * (x - segment.x);

/** How far past either end of a segment a place along it is. */
export const distanceBeyond = (segment: Segment, along: number) =>
  Math.max(-along, along - segment.length, 0);

function squaredDistance(segment: Segment, x: number, y: number): number {
  const along = distanceAlong(segment, x, y);
  const across = distanceAcross(segment, x, y);
  const beyond = distanceBeyond(segment, along);
  return across * across + beyond * beyond;
}

function segmentsOf(points: Line): Segment[] {
  const segments: Segment[] = [];
  for (let index = 1; index < points.length; index++) {
    const x = points[index - 1][0];
    const y = points[index - 1][1];
    const dx = points[index][0] - x;
    const dy = points[index][1] - y;
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length > 0) segments.push({ x, y, ux: dx / length, uy: dy / length, length });
  }
  return segments;
}

export class CentreLine {
  readonly runs: Run[] = [];

  constructor(points: Line) {
    for (let start = 0; start < points.length - 1; start += RUN_SEGMENTS) {
      const part = points.slice(start, start + RUN_SEGMENTS + 1);
      const segments = segmentsOf(part);
      if (segments.length > 0) this.runs.push({ line: this, box: boxAround(part), segments });
    }
  }

  /** How far left of the line a point is, unless it lies past one of its ends. `near` is any segment close to it. */
  offsetOf(point: Point, near: Segment): number | undefined {
    const { runs } = this;
    const x = point[0];
    const y = point[1];
    const reach = Math.sqrt(squaredDistance(near, x, y));
    let nearest = near;
    let least = Infinity;
    for (const run of runs) {
      if (!mayReach(run, x, y, reach)) continue;
      for (const segment of run.segments) {
        const squared = squaredDistance(segment, x, y);
        if (squared >= least) continue;
        least = squared;
        nearest = segment;
      }
    }
    const along = distanceAlong(nearest, x, y);
    const isPastEnd =
      along < 0
        ? nearest === runs[0].segments[0]
        : along > nearest.length && nearest === runs[runs.length - 1].segments.at(-1);
    return isPastEnd ? undefined : distanceAcross(nearest, x, y);
  }
}
