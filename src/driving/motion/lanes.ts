// Map matching: how a path moves against the lane centre lines beside it.
import Flatbush from 'flatbush';
import {
  boxAround,
  CentreLine,
  distanceAcross,
  distanceAlong,
  distanceBeyond,
  mayReach,
  type Line,
  type Run,
  type Segment,
} from './centre-line.ts';
import { DEGREES, type Chord, type Point } from './path.ts';
import { THRESHOLDS } from './thresholds.ts';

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

/** No segment further than this from a chord's middle is followed. */
const FURTHEST = Math.hypot(REACH, halfLane);

/** How a chord moves across the line that it follows best, and whether another close by leads elsewhere. */
function follow({ from, to, length }: Chord, runs: readonly Run[]) {
  const ux = (to[0] - from[0]) / length;
  const uy = (to[1] - from[1]) / length;
  const x = (from[0] + to[0]) / 2;
  const y = (from[1] + to[1]) / 2;
  let best: { line: CentreLine; segment: Segment; sine: number; offset: number; way: number } | undefined;
  let least = Infinity;
  let isJunction = false;
  for (const run of runs) {
    if (!mayReach(run, x, y, FURTHEST)) continue;
    for (const segment of run.segments) {
      const along = distanceAlong(segment, x, y);
      if (along < -halfLane || along > segment.length + halfLane) continue;
      const across = distanceAcross(segment, x, y);
      if (Math.abs(across) > REACH) continue;
      // An oncoming lane shows the road's direction too.
      const way = segment.ux * ux + segment.uy * uy < 0 ? -1 : 1;
      const sine = way * (segment.ux * uy - segment.uy * ux);
      if (Math.abs(sine) > CROSSING) {
        isJunction ||= Math.abs(across) < 2 * halfLane;
        continue;
      }
      const beyond = distanceBeyond(segment, along);
      const cost = Math.abs(across) + LOOK_AHEAD * (Math.abs(sine) + beyond) + (way < 0 ? halfLane : 0);
      if (cost >= least) continue;
      least = cost;
      best = { line: run.line, segment, sine, offset: way * across, way };
    }
  }
  if (!best) return undefined;
  // Angles to the segments of a coarse curve add up to a drift, so they serve only where the line ends.
  const before = best.line.offsetOf(from, best.segment);
  const after = best.line.offsetOf(to, best.segment);
  const shift =
    before === undefined || after === undefined ? best.sine * length : best.way * (after - before);
  return { shift, offset: best.offset, isJunction };
}

export class LaneMap {
  readonly #index: Flatbush | undefined;
  /** Those of the lines that a path has come near. */
  readonly #centreLines = new Map<Line, CentreLine>();

  constructor(private readonly lines: readonly Line[]) {
    if (lines.length === 0) return;
    this.#index = new Flatbush(lines.length);
    for (const line of lines) this.#index.add(...boxAround(line));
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
    const runs = this.near([chords[0].from, ...chords.map(({ to }) => to)]).flatMap(
      (line) => this.#centreLines.getOrInsertComputed(line, () => new CentreLine(line)).runs,
    );
    const followed = chords.map((chord) => follow(chord, runs));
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
