// Did the speed do as an instruction says?
import { NOT_YET, type Measured } from './alignment.ts';
import type { SpeedInstruction } from './instructions.ts';
import { excursion, extreme, lastOf, swing, type Sign } from './series.ts';
import { THRESHOLDS } from './thresholds.ts';

/** The length of the spans over which speeds are averaged, in seconds. */
export const SPEED_STEP = 0.5;

const { standstill, speedChange, speedDrift, followingGain, stoppingTime, shortest } = THRESHOLDS;
const FIRST_STEPS = shortest / SPEED_STEP;

const shown = (speed: number) => speed.toFixed(1);

/** "slowed from 9.0 to 4.4 m/s". */
function describe(from: number, to: number): string {
  if (Math.max(from, to) <= standstill) return 'stood still';
  if (Math.abs(to - from) < standstill) return `held ${shown(from)} m/s`;
  return `${to < from ? 'slowed' : 'sped up'} from ${shown(from)} to ${shown(to)} m/s`;
}

const overall = (speeds: readonly number[]) => describe(speeds[0], lastOf(speeds));
const verdictOf = (isMet: boolean) => (isMet ? 'aligned' : 'mismatch');

/** A car that only pulls away from a standstill has not stopped. */
function standsStill(speeds: readonly number[]): boolean {
  return speeds.some((speed, step) => speed <= standstill && step >= FIRST_STEPS / 2);
}

function stops(speeds: readonly number[], isGentle = false): Measured {
  if (standsStill(speeds))
    return {
      verdict: 'aligned',
      measured: speeds[0] <= standstill ? 'stood still' : `stopped from ${shown(speeds[0])} m/s`,
    };
  const end = lastOf(speeds);
  // The last mean is over a shorter span, and would make the braking look weaker.
  const recent = speeds.slice(-FIRST_STEPS - 2, -1);
  const braking = (recent[0] - lastOf(recent)) / ((recent.length - 1) * SPEED_STEP);
  const seconds = braking > 0 ? end / braking : Infinity;
  const outlook = seconds < 60 && end < speeds[0] ? `, ${seconds.toFixed(0)} s from a stop at that rate` : '';
  return {
    verdict: verdictOf(seconds <= stoppingTime * (isGentle ? 2 : 1) && end < speeds[0]),
    measured: overall(speeds) + outlook,
  };
}

function keepsGoing(speeds: readonly number[]): boolean {
  const end = lastOf(speeds);
  return (
    end > standstill && (end > speeds[0] / 2 || stops(speeds.slice(-FIRST_STEPS - 2)).verdict === 'mismatch')
  );
}

function changes(
  speeds: readonly number[],
  sign: Sign,
  { isGentle }: SpeedInstruction,
  isFirst: boolean,
): Measured {
  const change = (isFirst ? excursion : swing)(speeds, sign);
  // At a walking pace there is not a whole metre a second to lose.
  const needed = Math.min(
    speedChange * (isGentle ? 0.5 : 1),
    sign < 0 ? Math.max(speeds[0] / 2, standstill) : Infinity,
  );
  if (change < needed) return { verdict: 'mismatch', measured: overall(speeds) };
  const measured = isFirst
    ? describe(speeds[0], speeds[0] + sign * change)
    : `${sign < 0 ? 'slowed' : 'sped up'} by ${shown(change)} m/s`;
  return { verdict: 'aligned', measured };
}

function gainsAtMost(speeds: readonly number[], most: number): Measured {
  const gain = excursion(speeds, 1);
  return gain > most
    ? { verdict: 'mismatch', measured: describe(speeds[0], speeds[0] + gain) }
    : { verdict: 'aligned', measured: overall(speeds) };
}

function measure(
  instruction: SpeedInstruction,
  speeds: readonly number[],
  isFirst: boolean,
  isLast: boolean,
): Measured {
  // What is to be kept need only be kept until the next instruction, which may come soon.
  const kept =
    !isFirst || instruction.isLater
      ? speeds.slice(-FIRST_STEPS)
      : isLast
        ? speeds
        : speeds.slice(0, FIRST_STEPS);
  const drift = Math.max(2 * speedChange, speedDrift * kept[0]);
  switch (instruction.action) {
    case 'stop':
      return stops(speeds, instruction.isGentle);
    case 'yield':
    case 'slow':
      return standsStill(speeds) ? stops(speeds) : changes(speeds, -1, instruction, isFirst);
    case 'speed up':
      return changes(speeds, 1, instruction, isFirst);
    case 'wait':
      return gainsAtMost(kept, drift);
    case 'follow':
      // A queue that moves off gains its whole speed.
      return gainsAtMost(kept, kept[0] <= standstill ? Infinity : followingGain);
    case 'keep speed': {
      const strayed = extreme(kept.map((speed) => speed - kept[0]));
      return {
        verdict: verdictOf(Math.abs(strayed) <= drift),
        measured: describe(kept[0], kept[0] + strayed),
      };
    }
    case 'go':
      return {
        verdict: verdictOf(isLast ? keepsGoing(speeds) : excursion(speeds, 1) + speeds[0] > standstill),
        measured: overall(speeds),
      };
  }
}

/** `speeds` are means over each `SPEED_STEP` of the horizon. */
export function judgeSpeed(instructions: readonly SpeedInstruction[], speeds: readonly number[]): Measured[] {
  return instructions.map((instruction, index) => {
    const result = measure(instruction, speeds, index === 0, index === instructions.length - 1);
    const mayComeLater = instruction.isLater && result.verdict === 'mismatch';
    return mayComeLater ? { ...result, verdict: 'unknown', reason: NOT_YET } : result;
  });
}
