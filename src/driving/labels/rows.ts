// Whether to keep each event, and why, keyed as the data set has it.
import type { Case, Event } from './frames.ts';
import { SLOWING_NOTE, titleOf, type Problem, type SceneResult, type Verdict } from './problems.ts';
import type { EventKeys, SceneKeys } from './skipped.ts';

export interface EventRow {
  readonly clip_id: string;
  readonly timestamp_us: number | null;
  readonly rollout: string | null;
  /** The names that the other reports use. */
  readonly scene: string;
  readonly event: string;
  readonly text: string | null;
  /** Null if the event was not judged. */
  readonly keep: boolean | null;
  readonly verdict: Verdict | 'not judged';
  readonly reason: string | null;
  readonly scene_verdict: Verdict | 'not judged';
}

type Decision = Pick<EventRow, 'keep' | 'verdict' | 'reason'>;

const NO_PROBLEM: Decision = { keep: true, verdict: 'consistent', reason: null };
const notJudged = (reason: string): Decision => ({ keep: null, verdict: 'not judged', reason });

/** One GO can have a problem for each of thousands of obligations. */
const MOST_REASONS = 5;

function decide(problems: readonly Problem[], keepsSlowing: boolean): Decision {
  const contradictions = problems.filter(({ kind }) => kind === 'contradiction');
  const verdict = contradictions.length > 0 ? 'contradiction' : 'insufficient';
  const causes = contradictions.length > 0 ? contradictions : problems.filter(({ slowing }) => !slowing);
  if (causes.length === 0) return { keep: keepsSlowing, verdict, reason: SLOWING_NOTE };
  const titles = [...new Set(causes.map(titleOf))];
  const more = titles.length > MOST_REASONS ? '; …' : '';
  return { keep: false, verdict, reason: titles.slice(0, MOST_REASONS).join('; ') + more };
}

function rowOf(
  { case_id, clip_id }: SceneKeys,
  { event_id, timestamp_us, rollout, text }: EventKeys,
  { keep, verdict, reason }: Decision,
  scene_verdict: EventRow['scene_verdict'],
): EventRow {
  return {
    clip_id: clip_id ?? case_id,
    timestamp_us: timestamp_us ?? null,
    rollout: rollout ?? null,
    scene: case_id,
    event: event_id,
    text: text ?? null,
    keep,
    verdict,
    reason,
    scene_verdict,
  };
}

/** A problem belongs to its GO. `unrecognised` says why some events cannot be passed. */
export function judgedRows(
  found: Case,
  scene: SceneResult,
  unrecognised: ReadonlyMap<Event, string>,
  keepsSlowing: boolean,
): EventRow[] {
  const byEvent = Map.groupBy(scene.problems, ({ event }) => event);
  return found.events.map((event) => {
    const problems = byEvent.get(event.event_id);
    const cause = unrecognised.get(event);
    const otherwise = cause ? notJudged(cause) : NO_PROBLEM;
    return rowOf(found, event, problems ? decide(problems, keepsSlowing) : otherwise, scene.verdict);
  });
}

export const unjudgedRows = (scene: SceneKeys, cause: string): EventRow[] =>
  scene.events.map((event) => rowOf(scene, event, notJudged(cause), 'not judged'));
