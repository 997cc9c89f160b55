// Whether to keep each event by its motion, and why, keyed as the data set has it.
import type { EventRow } from '../labels/rows.ts';
import type { Alignment } from './alignment.ts';
import type { Comparison } from './comparison.ts';
import type { Group } from './groups.ts';
import type { MotionScene } from './scenes.ts';
import { describeFinding } from './words.ts';

export interface MotionRow extends Omit<EventRow, 'verdict' | 'scene_verdict'> {
  readonly verdict: Alignment;
  readonly scene_verdict: Alignment;
  /** How the rollouts of its instant disagree, if they do. */
  readonly disagreement: string | null;
}

const KEEP = { aligned: true, mismatch: false, unknown: null };

/** `notJudged` are the sentences of scenes that never reached the motion. */
export function motionRows(
  scenes: readonly MotionScene[],
  groups: readonly Group[],
  notJudged: readonly EventRow[],
): MotionRow[] {
  const disagreements = new Map(
    groups
      .filter(({ disagreements }) => disagreements.length > 0)
      .map((group) => [`${group.timestamp_us} ${group.clip_id}`, group.disagreements.join('; ')]),
  );
  const reasons = new Map<Comparison, string | undefined>();
  const compared = scenes.flatMap(({ id, clip_id = id, rollout = null, trajectory, events }) =>
    events.map(({ id: event, timestamp_us, text, trajectory: comparison }): MotionRow => ({
      clip_id,
      timestamp_us,
      rollout,
      scene: id,
      event,
      text,
      keep: KEEP[comparison.verdict],
      verdict: comparison.verdict,
      reason: reasons.getOrInsertComputed(comparison, describeFinding) ?? null,
      scene_verdict: trajectory,
      disagreement: disagreements.get(`${timestamp_us} ${clip_id}`) ?? null,
    })),
  );
  const unread = notJudged.map((row): MotionRow => ({
    ...row,
    verdict: 'unknown',
    scene_verdict: 'unknown',
    disagreement: null,
  }));
  return compared.concat(unread);
}
