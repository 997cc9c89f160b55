/** Every quantity that the comparison of a sentence with a path rests on. docs/manoeuvres.md gives the rules. */
export const THRESHOLDS = {
  /** m/s: at or below it, the car stands still. */
  standstill: 0.5,
  /** m/s: the least change that is slowing down or speeding up. */
  speedChange: 1,
  /** A kept speed strays by no more than this share of itself, or twice `speedChange` if that is more. */
  speedDrift: 0.15,
  /** m/s: the most that a car gains while it keeps its distance to another. */
  followingGain: 5,
  /** s: a car that is still braking counts as stopping if it would stand still this soon. */
  stoppingTime: 5,
  /** m: half a lane's width, past which the car is in another lane. */
  halfLane: 1.75,
  /** m: half a car's width. Until it is this much further, it is astride two lanes. */
  halfCar: 0.9,
  /** m: the least sideways movement that is a nudge. */
  nudge: 0.3,
  /** Degrees within `cornerLength`: a corner, as against a bend. Half of it is a turn that has begun. */
  corner: 40,
  /** m */
  cornerLength: 30,
  /** s: the least stretch of motion from which anything is concluded. */
  shortest: 2,
} as const;
