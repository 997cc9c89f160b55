// Did the car do what a sentence says? Each of its instructions is measured over the horizon.
import { worstOf, type Alignment, type Measured } from './alignment.ts';
import { Course } from './direction-rules.ts';
import type { DirectionInstruction, Instructions, SpeedInstruction } from './instructions.ts';
import type { LaneMap } from './lanes.ts';
import { chordsOf } from './path.ts';
import { judgeSpeed, SPEED_STEP } from './speed-rules.ts';
import { THRESHOLDS } from './thresholds.ts';
import type { Trace } from './trace.ts';

export interface Part extends Measured {
  /** One instruction, as in "turn left". */
  readonly says: string;
  readonly isImplied?: boolean;
}

export interface Comparison {
  readonly verdict: Alignment;
  /** Why it is unknown. */
  readonly reason?: string;
  /** The parts behind the verdict, as in "says turn left; turned 46° right". */
  readonly finding?: string;
  readonly parts?: readonly Part[];
  /** The paper's comparison has this in place of parts. */
  readonly observed?: ReturnType<Trace['speedTrend']>;
}

/** What the car did from one instant on. Either is missing where the trace cannot show it. */
export interface Movement {
  readonly speeds?: readonly number[];
  readonly course?: Course;
}

/** When a sentence begins to apply, and when it ends for the speed and for the direction, in microseconds. */
export interface Horizon {
  readonly start: number;
  readonly speedEnd: number;
  readonly directionEnd: number;
}

export function movementOf(
  trace: Trace,
  { start, speedEnd, directionEnd }: Horizon,
  lanes?: LaneMap,
): Movement {
  const until = (end: number) => trace.stretch(start, end, THRESHOLDS.shortest);
  const forSpeed = until(speedEnd);
  const forDirection = directionEnd === speedEnd ? forSpeed : until(directionEnd);
  const chords = forDirection?.points && chordsOf(forDirection.points, forDirection.seconds);
  return {
    speeds: forSpeed?.meanSpeeds(SPEED_STEP),
    course: chords && new Course(chords, lanes?.match(chords)),
  };
}

const wordsOf = (instruction: SpeedInstruction | DirectionInstruction) =>
  'side' in instruction && instruction.side
    ? `${instruction.action} ${instruction.side}`
    : instruction.action;

const NO_SPEED: Measured = {
  verdict: 'unknown',
  reason: `there is less than ${THRESHOLDS.shortest} s of motion after it`,
};
const NO_PATH: Measured = { verdict: 'unknown', reason: 'the trace has no positions' };

export function compare({ speed, direction }: Instructions, { speeds, course }: Movement): Comparison {
  const ofSpeed = speeds && judgeSpeed(speed, speeds);
  const parts: Part[] = speed.map((instruction, index) => ({
    says: wordsOf(instruction),
    ...(ofSpeed?.[index] ?? NO_SPEED),
  }));
  for (const instruction of direction) {
    const part = {
      says: wordsOf(instruction),
      isImplied: instruction.isImplied,
      ...(course?.judge(instruction, direction) ?? (speeds ? NO_PATH : NO_SPEED)),
    };
    if (!instruction.isImplied || part.verdict === 'mismatch') parts.push(part);
  }
  if (parts.length === 0) return { verdict: 'unknown', reason: 'no supported action' };
  const verdict = worstOf(parts.map((part) => part.verdict));
  const behind = parts.filter((part) => part.verdict === verdict);
  const finding = behind
    .flatMap(({ says, isImplied, measured }) =>
      measured ? `${isImplied ? 'implies' : 'says'} ${says}; ${measured}` : [],
    )
    .join(', and ');
  return { verdict, reason: behind[0].reason, finding: finding || undefined, parts };
}
