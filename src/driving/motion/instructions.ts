// What a sentence may ask of the car's speed, and of its direction.
import type { Direction } from './trace.ts';

export type Side = 'left' | 'right';
/** `wait` is for a gap in moving traffic, and `go` asks only that the car moves. */
export type SpeedAction = 'stop' | 'yield' | 'slow' | 'wait' | 'keep speed' | 'follow' | 'go' | 'speed up';
export type DirectionAction = 'keep lane' | 'nudge' | 'change lane' | 'turn';

interface Timed {
  /** It comes after another instruction, and so perhaps after the horizon. */
  readonly isLater: boolean;
}

export interface SpeedInstruction extends Timed {
  readonly action: SpeedAction;
  /** "Slightly" asks for half the change, and "slow to a stop" gives twice the time. */
  readonly isGentle?: boolean;
}

export interface DirectionInstruction extends Timed {
  readonly action: DirectionAction;
  readonly side?: Side;
  /**
   * It is not asked for, and counts only if the car does the contrary. A speed or a distance is kept in one's lane,
   * and a car that waits for a gap on its left does not move right.
   */
  readonly isImplied?: boolean;
  /** The sentence says that the road bends, so a corner in the path may be the road's. */
  readonly isOnBend?: boolean;
}

export interface Instructions {
  readonly speed: readonly SpeedInstruction[];
  readonly direction: readonly DirectionInstruction[];
}

const PACES: Partial<Record<SpeedAction, Direction>> = {
  stop: 'slower',
  yield: 'slower',
  slow: 'slower',
  'speed up': 'faster',
};

export const paceOf = ({ action }: SpeedInstruction) => PACES[action];
