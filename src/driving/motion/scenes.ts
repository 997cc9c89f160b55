import type { Intake } from '../labels/cases.ts';
import type { CheckResult } from '../labels/check.ts';
import type { EventRow } from '../labels/rows.ts';
import type { Alignment } from './alignment.ts';
import type { MotionEvent } from './events.ts';
import type { Group } from './groups.ts';
import type { Plot } from './plot.ts';
import type { Motion } from './samples.ts';

export interface MotionScene {
  readonly id: string;
  /** The data's own id and the rollout's, where one clip makes several scenes. */
  readonly clip_id?: string;
  readonly rollout?: string;
  readonly trace: {
    readonly file: string;
    readonly speedFrom: Motion['speedFrom'];
    readonly lanes: boolean;
  } | null;
  /** Why none of its events could be compared. */
  readonly problem?: string;
  readonly trajectory: Alignment;
  readonly events: readonly MotionEvent[];
  readonly plot?: Plot;
}

/** What comparing a source with either kind of motion gives. */
export interface Compared {
  readonly intake: Intake;
  readonly scenes: MotionScene[];
  readonly groups: Group[];
  /** The events of the scenes that never reached the motion. */
  readonly notJudged: readonly EventRow[];
  /** The verdicts on the text alone, if they were needed. */
  readonly text?: CheckResult;
}

/** Mismatches, then missed reactions, then what could not be told, then the rest. */
function motionSeverityOf({ trajectory, events }: MotionScene): number {
  if (trajectory === 'mismatch') return 0;
  if (events.some(({ reaction }) => reaction === 'missed')) return 1;
  return trajectory === 'unknown' ? 2 : 3;
}

export const worstMotionFirst = (scenes: readonly MotionScene[]) =>
  scenes.toSorted((a, b) => motionSeverityOf(a) - motionSeverityOf(b));
