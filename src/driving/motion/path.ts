// The shape of a path from above. Angles are in degrees, and positive angles and distances are to the left.
import { excursion, lastOf } from './series.ts';
import { THRESHOLDS } from './thresholds.ts';

export type Point = readonly [x: number, y: number];

/** A straight piece of a path. */
export interface Chord {
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
  /** Since the horizon began, at its end. */
  readonly seconds: number;
  /** From the first chord's, without wrapping round. */
  readonly heading: number;
}

export const DEGREES = 180 / Math.PI;

/** Over less than this many metres, noise in the positions would pass for steering. */
const LEAST_CHORD = 1.5;

/** `times` are in seconds. A car that stands still has no chords. */
export function chordsOf(points: readonly Point[], times: readonly number[]): Chord[] {
  const chords: Chord[] = [];
  let from = points[0];
  let heading = 0;
  let lastX = 0;
  let lastY = 0;
  for (let index = 1; index < points.length; index++) {
    const to = points[index];
    const x = to[0] - from[0];
    const y = to[1] - from[1];
    const length = Math.sqrt(x * x + y * y);
    if (length < LEAST_CHORD) continue;
    // Reversing is no turn, so the angle is that between lines.
    if (chords.length > 0) heading += Math.atan((lastX * y - lastY * x) / (lastX * x + lastY * y)) * DEGREES;
    chords.push({ from, to, length, seconds: times[index] - times[0], heading });
    from = to;
    lastX = x;
    lastY = y;
  }
  return chords;
}

/** How far the path has moved sideways at the start and after each chord, taking the road to be straight. */
export function shiftsOf(chords: readonly Pick<Chord, 'length' | 'heading'>[]): number[] {
  const shifts = [0];
  for (const { length, heading } of chords)
    shifts.push(lastOf(shifts) + length * Math.sin(heading / DEGREES));
  return shifts;
}

/** How far sideways the path strays from an arc of even curvature, which a manoeuvre does and a steady bend does not. */
export function wanderOf(chords: readonly Chord[]): number {
  let total = 0;
  const places = chords.map(({ length }) => (total += length) - length / 2);
  const mean = (value: (chord: Chord, place: number) => number) =>
    chords.reduce((sum, chord, index) => sum + chord.length * value(chord, places[index]), 0) / total;
  const middle = mean(({ heading }) => heading);
  const curvature = mean(({ heading }, place) => heading * (place - total / 2)) / (total ** 2 / 12);
  const residuals = chords.map((chord, index) => ({
    length: chord.length,
    heading: chord.heading - middle - curvature * (places[index] - total / 2),
  }));
  const shifts = shiftsOf(residuals);
  return excursion(shifts, 1) + excursion(shifts, -1);
}

/** The most that the heading changes each way within the length of a corner. */
export function sharpestTurns(chords: readonly Chord[]): { left: number; right: number } {
  let left = 0;
  let right = 0;
  for (let first = 0; first < chords.length; first++) {
    const { heading } = chords[first];
    for (let last = first + 1, length = 0; last < chords.length; last++) {
      if ((length += chords[last].length) > THRESHOLDS.cornerLength) break;
      const turn = chords[last].heading - heading;
      if (turn > left) left = turn;
      if (-turn > right) right = -turn;
    }
  }
  return { left, right };
}
