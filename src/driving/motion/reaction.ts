// The paper's P5: did the speed begin to change, in the direction asked for, in time?
import { STILL, type Detector, type Direction, type Lack, type Trace } from './trace.ts';

export interface Reaction {
  readonly reaction: 'detected' | 'already-satisfied' | 'missed' | 'excluded' | 'no-data';
  /** In seconds, if it was detected. */
  readonly latency: number | null;
  /** Why it is excluded, or what data it lacks. */
  readonly reason?: string;
}

export interface Sensitivity {
  /** `unknown` where the data are too few to tell under some setting. */
  readonly detected: 'always' | 'sometimes' | 'never' | 'unknown';
  /** Under how many of the grid's 27 settings it was detected. */
  readonly settings: number;
  /** For a miss: the same count at deadlines of 1 to 5 s. */
  readonly byDeadline?: readonly number[];
}

export const GRID = {
  window: [0.25, 0.5, 1],
  delta: [0.05, 0.1, 0.2],
  ratio: [0.5, 0.7, 0.9],
  deadline: [1, 2, 3, 4, 5],
};
const SETTINGS = GRID.window.flatMap((window) =>
  GRID.delta.flatMap((delta) => GRID.ratio.map((ratio) => ({ window, delta, ratio }))),
);

export function reactionTo(trace: Trace, time: number, direction: Direction, detector: Detector): Reaction {
  const nearest = trace.nearest(time);
  if (direction === 'slower' && nearest !== undefined && trace.speeds[nearest] <= STILL)
    return { reaction: 'already-satisfied', latency: null };
  const onset = trace.onset(time, direction, detector);
  if (typeof onset === 'string') return { reaction: 'no-data', latency: null, reason: onset };
  return { reaction: onset === null ? 'missed' : 'detected', latency: onset };
}

export function sensitivityOf(
  trace: Trace,
  time: number,
  direction: Direction,
  { deadline }: Detector,
  isMiss: boolean,
): Sensitivity {
  const onsets = (seconds: number) =>
    SETTINGS.map(({ window, delta, ratio }) =>
      trace.onset(time, direction, { deadline: seconds, window, delta, ratio }),
    );
  const count = (found: readonly (number | null | Lack)[], latest = Infinity) =>
    found.filter((onset) => typeof onset === 'number' && onset <= latest).length;
  const found = onsets(deadline);
  const [settings, misses] = [count(found), found.filter((onset) => onset === null).length];
  const detected =
    settings === found.length
      ? 'always'
      : misses === found.length
        ? 'never'
        : settings > 0 && misses > 0
          ? 'sometimes'
          : 'unknown';
  const atLength = isMiss ? onsets(Math.max(...GRID.deadline)) : undefined;
  return {
    detected,
    settings,
    byDeadline: atLength && GRID.deadline.map((seconds) => count(atLength, seconds)),
  };
}
