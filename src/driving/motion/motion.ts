import * as v from 'valibot';
import { settingsOf } from '../../engine/options.ts';
import type { Intake } from '../labels/cases.ts';
import type { CheckResult } from '../labels/check.ts';
import { openSource } from '../labels/source.ts';
import { motionOptions, motionSettings, type MotionOptions } from '../options.ts';
import type { Alignment } from './alignment.ts';
import type { Group } from './groups.ts';
import { GRID, type Reaction } from './reaction.ts';
import { compareWithRecorded } from './recorded.ts';
import { compareWithOwn } from './rollouts.ts';
import { motionRows, type MotionRow } from './rows.ts';
import type { MotionScene } from './scenes.ts';
import type { MotionSettings } from './settings.ts';
import { THRESHOLDS } from './thresholds.ts';

export interface MotionResult extends Readonly<Intake> {
  readonly source: string;
  readonly ego?: string;
  readonly lanes?: string;
  readonly settings: MotionSettings & {
    readonly still: number;
    readonly grid: typeof GRID;
    readonly thresholds: typeof THRESHOLDS;
  };
  readonly reactions: Readonly<Record<Reaction['reaction'], number>>;
  /** Scenes by their trajectory verdict. */
  readonly trajectories: Readonly<Record<Alignment, number>>;
  /** The instants that have several rollouts. */
  readonly groups: readonly Group[];
  readonly scenes: readonly MotionScene[];
  /** With `details`: the verdicts on the text alone. */
  readonly text?: CheckResult;
  /** With `rows`: keep or drop for each event. */
  readonly rows?: readonly MotionRow[];
}

/** Compares each sentence with its own trajectory, or with recorded motion. A reaction is never evidence of a release. */
export async function motion(options: MotionOptions): Promise<MotionResult> {
  const job = settingsOf(motionOptions, options, 'motion');
  const { ego, lanes, onProgress } = job;
  const source = await openSource(job, ego === undefined ? { trajectories: true, onProgress } : {});
  const { intake, scenes, groups, notJudged, text } = await (ego === undefined
    ? compareWithOwn(source, job)
    : compareWithRecorded(source, ego, job));
  const reactions = { detected: 0, 'already-satisfied': 0, missed: 0, excluded: 0, 'no-data': 0 };
  const trajectories = { aligned: 0, mismatch: 0, unknown: 0 };
  for (const scene of scenes) {
    trajectories[scene.trajectory]++;
    for (const { reaction } of scene.events) reactions[reaction]++;
  }
  if (scenes.every(({ problem }) => problem))
    intake.errors.push(
      `${ego ?? source.name}: no scene could be compared; in ${scenes[0].id}, ${scenes[0].problem ?? ''}`,
    );
  else if (lanes !== undefined && !scenes.some(({ trace }) => trace?.lanes))
    intake.errors.push(
      `${lanes}: no path has a lane centre line beside it; they must be in the frame of the poses`,
    );
  return {
    source: source.name,
    ego,
    lanes,
    settings: {
      ...v.parse(v.object(motionSettings), job),
      still: THRESHOLDS.standstill,
      grid: GRID,
      thresholds: THRESHOLDS,
    },
    reactions,
    trajectories,
    ...intake,
    groups,
    scenes,
    text: job.details ? text : undefined,
    rows: job.rows ? motionRows(scenes, groups, notJudged) : undefined,
  };
}
