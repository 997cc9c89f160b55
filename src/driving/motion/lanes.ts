// Map matching: how a path moves against the lane centre lines beside it.
import Flatbush from 'flatbush';
import { DEGREES, type Chord, type Point } from './path.ts';
import { THRESHOLDS } from './thresholds.ts';

export type Line = readonly Point[];

export interface LaneMatch {
  /** How far left of its lane's centre the path began. */
  readonly offset: number;
  /** How far it has moved across the lanes, at the start and after each chord for as long as there are lanes. */
  readonly shifts: readonly number[];
  /** Whether it had no choice of direction: it met no junction, and never left the lanes. */
  readonly isOnlyRoad: boolean;
}

const { halfLane, corner } = THRESHOLDS;

/** In metres: a line further off than this says nothing of where the car is. */
const REACH = 4 * halfLane;
/** The sine of the angle past which a line is crossed and not followed. */
const CROSSING = Math.sin(corner / DEGREES);
/** In choosing the line that is followed, an angle counts as the gap that it opens over this many metres. */
const LOOK_AHEAD = 10;

interface Segment {
  readonly x: number;
  readonly y: number;
  /** Its direction, as a unit vector. */
  readonly ux: number;
  readonly uy: number;
  readonly length: number;
  /** All the segments of its line. */
  readonly line: readonly Segment[];
}

type Box = [left: number, bottom: number, right: number, top: number];

function boxAround(points: readonly Point[], margin: number): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    box[0] = Math.min(box[0], x - margin);
    box[1] = Math.min(box[1], y - margin);
    box[2] = Math.max(box[2], x + margin);
    box[3] = Math.max(box[3], y + margin);
  }
  return box;
}

function segmentsOf(lines: readonly Line[]): Segment[] {
  return lines.flatMap((points) => {
    const line: Segment[] = [];
    for (let index = 1; index < points.length; index++) {
      const [x, y] = [points[index - 1][0], points[index - 1][1]];
      const [dx, dy] = [points[index][0] - x, points[index][1] - y];
      const length = Math.sqrt(dx * dx + dy * dy);
      if (length > 0) line.push({ x, y, ux: dx / length, uy: dy / length, length, line });
    }
    return line;
  });
}

/** How far left of a line a point is, unless it lies past one of the line's ends. */
function offsetFrom(line: readonly Segment[], [x, y]: Point): number | undefined {
  let [least, offset]: [number, number | undefined] = [Infinity, undefined];
  for (const segment of line) {
    const along = (x - segment.x) * segment.ux + (y - segment.y) * segment.uy;
    const across = segment.ux * (y - segment.y) - segment.uy * (x - segment.x);
    const squared = across ** 2 + Math.max(-along, along - segment.length, 0) ** 2;
    if (squared >= least) continue;
    const isPastEnd = along < 0 ? segment === line[0] : along > segment.length && segment === line.at(-1);
    [least, offset] = [squared, isPastEnd ? undefined : across];
  }
  return offset;
}

/** How a chord moves across the line that it follows best, and whether another close by leads elsewhere. */
function follow({ from, to, length }: Chord, segments: readonly Segment[]) {
  const [ux, uy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [x, y] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  let best: { cost: number; sine: number; offset: number; way: number; line: readonly Segment[] } | undefined;
  let isJunction = false;
  for (const segment of segments) {
    const along = (x - segment.x) * segment.ux + (y - segment.y) * segment.uy;
    if (along < -halfLane || along > segment.length + halfLane) continue;
    const across = segment.ux * (y - segment.y) - segment.uy * (x - segment.x);
    if (Math.abs(across) > REACH) continue;
    // An oncoming lane shows the road's direction too.
    const way = segment.ux * ux + segment.uy * uy < 0 ? -1 : 1;
    const sine = way * (segment.ux * uy - segment.uy * ux);
    if (Math.abs(sine) > CROSSING) {
      isJunction ||= Math.abs(across) < 2 * halfLane;
      continue;
    }
    const beyond = Math.max(-along, along - segment.length, 0);
    const cost = Math.abs(across) + LOOK_AHEAD * (Math.abs(sine) + beyond) + (way < 0 ? halfLane : 0);
    if (cost < (best?.cost ?? Infinity)) best = { cost, sine, offset: way * across, way, line: segment.line };
  }
  if (!best) return undefined;
  // Angles to the segments of a coarse curve add up to a drift, so they serve only where the line ends.
  const [before, after] = [offsetFrom(best.line, from), offsetFrom(best.line, to)];
  const shift =
    before === undefined || after === undefined ? best.sine * length : best.way * (after - before);
  return { shift, offset: best.offset, isJunction };
}

export class LaneMap {
  readonly #index: Flatbush | undefined;

  constructor(private readonly lines: readonly Line[]) {
    if (lines.length === 0) return;
    this.#index = new Flatbush(lines.length);
    for (const line of lines) this.#index.add(...boxAround(line, 0));
    this.#index.finish();
  }

  near(points: readonly Point[]): Line[] {
    return (this.#index?.search(...boxAround(points, REACH)) ?? [])
      .sort((a, b) => a - b)
      .map((line) => this.lines[line]);
  }

  /** There is no match unless at least half of the path has a lane beside it. */
  match(chords: readonly Chord[]): LaneMatch | undefined {
    if (chords.length === 0) return undefined;
    const segments = segmentsOf(this.near([chords[0].from, ...chords.map(({ to }) => to)]));
    const followed = chords.map((chord) => follow(chord, segments));
    const matched = followed.filter((found) => found !== undefined);
    if (matched.length < chords.length / 2) return undefined;
    let shift = 0;
    return {
      offset: matched[0].offset,
      shifts: [0, ...followed.map((found) => (shift += found?.shift ?? 0))],
      isOnlyRoad: followed.every((found) => found?.isJunction === false),
    };
  }
}
