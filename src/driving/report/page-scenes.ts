// A scene as the page shows it: its text's verdict and its motion's together, on one clock.
import type { CheckedScene } from '../labels/check.ts';
import { onlySlowed, SLOWING_NOTE } from '../labels/problems.ts';
import type { ShownEvent } from '../labels/timeline.ts';
import type { MotionEvent } from '../motion/events.ts';
import type { Group } from '../motion/groups.ts';
import { rounded } from '../motion/plot.ts';
import type { MotionScene } from '../motion/scenes.ts';
import type { MotionSettings } from '../motion/settings.ts';
import { describeFinding, describeOutcome } from '../motion/words.ts';
import type { PageEvent, PageFinding, PageScene } from './page-data.ts';
import { LABELS, WORST_FIRST, type Tag } from './tags.ts';
import { groupProblems, some, type PhraseName } from './words.ts';

/** All that is known of one scene. One with no `text` had no verdict. */
export interface SceneResults {
  readonly id: string;
  readonly events: readonly ShownEvent[];
  readonly text?: CheckedScene;
  /** The events of which nothing was understood. */
  readonly unread?: ReadonlySet<string>;
  readonly motion?: MotionScene;
  /** Those in which its rollouts disagree. */
  readonly groups: readonly Group[];
  /** A model's plan is judged as a whole, so a late reaction in one is no flag. */
  readonly isRecorded: boolean;
}

const PHRASE_LABELS: Readonly<Record<PhraseName, string>> = {
  obligation: 'Had to wait',
  evidence: 'Last word on it',
  nearest: 'Other news, which releases nothing',
  go: 'Went',
};

/** Past this many seconds a clock is not the clip's own, and times are shown from the scene's start. */
const LONGEST_CLIP = 10_000;

export function tagsOf({ text, unread, motion, groups, isRecorded }: SceneResults): Tag[] {
  const has = (reaction: MotionEvent['reaction']) =>
    isRecorded && motion?.events.some((event) => event.reaction === reaction);
  const tags = [
    !text
      ? 'unjudged'
      : onlySlowed(text)
        ? 'slowing'
        : text.verdict === 'consistent' && unread
          ? undefined
          : text.verdict,
    text?.expectation?.met === false && 'unexpected',
    unread && 'unread',
    !motion?.problem && motion?.trajectory,
    groups.length > 0 && 'disagreement',
    has('missed') && 'missed',
    (motion?.problem ?? has('no-data')) && 'no-data',
  ];
  return WORST_FIRST.filter((tag) => tags.includes(tag));
}

function textFindings(scene: CheckedScene): PageFinding[] {
  return groupProblems(scene).map(({ kind, isSlowing, title, events, phrases }) => ({
    id: isSlowing ? undefined : `${scene.id} ${events[0]}: ${title}`,
    tag: isSlowing ? 'slowing' : kind,
    title: `${isSlowing ? SLOWING_NOTE : title}, at ${some(events)}`,
    phrases: phrases.map(({ name, event, quote }) => {
      const isUnmet = name === 'evidence' && kind === 'contradiction';
      const role = isUnmet ? 'unmet' : name === 'go' || name === 'obligation' ? name : '';
      return [isUnmet ? 'Still unmet' : PHRASE_LABELS[name], role, event, quote];
    }),
  }));
}

function motionFindings({ id, motion, groups, isRecorded }: SceneResults): PageFinding[] {
  const flag = (tag: Tag, place: string, title: string): PageFinding => ({
    id: `${place}: ${LABELS[tag]}`,
    tag,
    title,
    phrases: [],
  });
  return [
    ...(motion?.events ?? []).flatMap(({ id: event, trajectory, reaction }) => {
      if (trajectory.verdict === 'mismatch')
        return flag('mismatch', `${id} ${event}`, `${event} ${trajectory.finding ?? ''}`);
      return isRecorded && reaction === 'missed'
        ? flag('missed', `${id} ${event}`, `The speed did not answer ${event} by the deadline`)
        : [];
    }),
    // A group is one flag, which its first scene holds.
    ...groups.map(({ clip_id, timestamp_us, scenes, disagreements }) => {
      const place = timestamp_us === null ? clip_id : `${clip_id} ${timestamp_us}`;
      const finding = flag(
        'disagreement',
        place,
        `Of the rollouts ${some(scenes)}: ${disagreements.join('; ')}`,
      );
      return scenes[0] === id ? finding : { ...finding, id: undefined };
    }),
  ];
}

/** Two flags on one event may have the same words. */
function withDistinctIds(findings: readonly PageFinding[]): PageFinding[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    if (finding.id === undefined) return finding;
    const count = (counts.get(finding.id) ?? 0) + 1;
    counts.set(finding.id, count);
    return count === 1 ? finding : { ...finding, id: `${finding.id} (${count})` };
  });
}

function eventsOf(
  { events, text, unread, motion, isRecorded }: SceneResults,
  origin: number,
  settings?: MotionSettings,
): PageEvent[] {
  const failed = new Set(text?.failedQuality);
  const times = new Map(events.map(({ id, seconds = 0 }) => [id, rounded(seconds - origin)]));
  function reactionOf({ id, reaction, latency, clocks }: MotionEvent): PageEvent['reaction'] {
    if (!settings || (reaction !== 'detected' && reaction !== 'missed')) return undefined;
    const from = times.get(settings.clock === 'first' && clocks ? clocks.repeats : id) ?? 0;
    return {
      from,
      deadline: rounded(from + settings.deadline),
      onset: latency === null ? undefined : rounded(from + latency),
    };
  }
  return events.map(({ id, seconds, actions, pieces }, index) => {
    const moved = motion?.problem ? undefined : motion?.events.at(index);
    const isUnread = !text || unread?.has(id);
    const reaction = moved && reactionOf(moved);
    const notes = [
      failed.has(id) && "Failed the data set's quality check.",
      moved && `Motion: ${describeFinding(moved.trajectory) ?? moved.trajectory.verdict}.`,
      isRecorded &&
        moved &&
        moved.reaction !== 'excluded' &&
        `Reaction ${describeOutcome(moved)}${settings?.clock === 'first' && moved.clocks ? `, counted from ${moved.clocks.repeats}` : ''}.`,
    ].filter((note) => typeof note === 'string');
    return {
      id,
      seconds: seconds === undefined && !motion?.plot ? undefined : times.get(id),
      reading: isUnread ? 'not understood' : actions.join(', '),
      pieces,
      tone: moved?.trajectory.verdict === 'mismatch' ? 'mismatch' : isUnread ? 'unread' : undefined,
      notes: notes.length > 0 ? notes : undefined,
      reaction,
    };
  });
}

export function pageSceneOf(
  results: SceneResults,
  tags: readonly Tag[],
  settings?: MotionSettings,
): PageScene {
  const { id, events, text, motion } = results;
  const plot = motion?.plot;
  const start = Math.min(events.at(0)?.seconds ?? 0, plot?.speeds[0][0][0] ?? Infinity);
  const origin = start > LONGEST_CLIP ? start : 0;
  return {
    id,
    tags,
    notes: [
      ...(text?.expectation?.differences ?? []),
      ...(events.length === 0 ? ['It has no text.'] : []),
      ...(motion?.problem ? [`Not compared with motion, because ${motion.problem}.`] : []),
      ...(origin > 0 ? [`Times count from ${origin.toFixed(2)} s on the data's clock.`] : []),
    ],
    events: eventsOf(results, origin, settings),
    findings: withDistinctIds([...motionFindings(results), ...(text ? textFindings(text) : [])]),
    obligations: (text?.detail?.lanes ?? []).map(({ obligation, target, marks }) => ({
      name:
        obligation === null
          ? 'A precondition for going'
          : `Waiting for ${target ?? `obligation ${obligation}`}`,
      marks,
    })),
    plot: plot && {
      ...plot,
      speeds: plot.speeds.map((line) => line.map(([seconds, speed]) => [rounded(seconds - origin), speed])),
    },
  };
}
