// A model's sentences against the trajectories that it gave with them. Each is judged while its record is in hand.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { failureAfter, requireShort, type Intake } from '../labels/cases.ts';
import { checkEach } from '../labels/check.ts';
import type { Attach, Clip } from '../labels/clips.ts';
import { GEOMETRY_FILE } from '../labels/files.ts';
import { mostlyMisread } from '../labels/misreading.ts';
import { unjudgedRows } from '../labels/rows.ts';
import { keysOfClip } from '../labels/skipped.ts';
import type { Source } from '../labels/source.ts';
import type { Entry } from '../tables/entry.ts';
import { worstOf } from './alignment.ts';
import { movementOf } from './comparison.ts';
import { demandOf } from './demands.ts';
import { eventOf, type MotionEvent } from './events.ts';
import { groupsOf, leaningOf, type Leaning, type Member } from './groups.ts';
import { interned } from './interned.ts';
import { openLanes, readLanes } from './lane-files.ts';
import type { LaneMap } from './lanes.ts';
import { joined, plotOf, type Plot } from './plot.ts';
import type { Compared, MotionScene } from './scenes.ts';
import type { MotionJob } from './settings.ts';
import { OptionError, TrajectoryReader } from './trajectories.ts';

interface Rollout {
  readonly event: MotionEvent;
  readonly leaning: Leaning;
  readonly trace: MotionScene['trace'];
  readonly plot?: Plot;
}

const NO_PLOT: Plot = { speeds: [], paths: [], lanes: [], places: [null] };
const NO_TRAJECTORY = 'it has no trajectory';

/** AlpaSim keeps a rollout's map beside its record. */
function lanesBeside({ file, place }: Entry): LaneMap | undefined {
  const path = place === file ? join(dirname(file), GEOMETRY_FILE) : undefined;
  return path && existsSync(path) ? readLanes(path) : undefined;
}

function rolloutJudge(trajectories: TrajectoryReader, job: MotionJob): Attach<Rollout> {
  const givenLanes = job.lanes === undefined ? undefined : openLanes(job.lanes);
  return (row, entry, sentence) => {
    const { clip, text, time, index, count } = sentence;
    requireShort(text, entry.place);
    const demand = demandOf(sentence);
    const trajectory = trajectories.read(row, entry.place, index, count);
    if (!trajectory)
      return {
        event: eventOf(demand, NO_TRAJECTORY, job),
        leaning: leaningOf(demand.instructions, {}),
        trace: null,
      };
    const { trace, isTimed, isInCarFrame } = trajectory;
    // Poses from before the sentence are its history.
    const start =
      isTimed && time !== undefined && time > trace.first && time < trace.last ? time : trace.first;
    const lanes = givenLanes ? givenLanes(clip) : isInCarFrame ? undefined : lanesBeside(entry);
    const movement = movementOf(trace, { start, speedEnd: Infinity, directionEnd: Infinity }, lanes);
    return {
      event: eventOf(demand, { trace, time: start, movement }, job),
      leaning: leaningOf(demand.instructions, movement),
      trace: interned({
        file: entry.file,
        speedFrom: 'positions',
        lanes: movement.course?.hasLanes ?? false,
      }),
      plot: job.details ? plotOf(trace, start - (time ?? 0), [start], lanes) : undefined,
    };
  };
}

function sceneOf({ id, clipId, sentences }: Clip<Rollout>, members: Member[]): MotionScene {
  const rollouts = sentences.flatMap(({ attached }) => attached ?? []);
  const events = rollouts.map(({ event }, index) => (index === 0 ? event : { ...event, id: `e${index}` }));
  if (clipId !== undefined)
    for (const { event, leaning } of rollouts)
      members.push({ clip: clipId, scene: id, time: event.timestamp_us, leaning });
  const trace = rollouts.find((rollout) => rollout.trace)?.trace ?? null;
  return {
    id,
    clip_id: clipId,
    rollout: sentences[0].rollout,
    trace,
    problem: trace ? undefined : NO_TRAJECTORY,
    trajectory: worstOf(events.map(({ trajectory }) => trajectory.verdict)),
    events,
    plot: rollouts.some(({ plot }) => plot) ? joined(rollouts.map(({ plot }) => plot ?? NO_PLOT)) : undefined,
  };
}

export async function compareWithOwn(source: Source, job: MotionJob): Promise<Compared> {
  const trajectories = new TrajectoryReader(job);
  const errors: string[] = [];
  const read = await source.clips(errors, rolloutJudge(trajectories, job)).catch((error: unknown) => {
    throw error instanceof OptionError ? badInput(`${source.name}: ${error.message}`) : error;
  });
  const members: Member[] = [];
  const scenes = read.clips
    .filter(({ sentences, error }) => sentences.length > 0 && !error)
    .map((clip) => sceneOf(clip, members));
  if (scenes.length === 0)
    throw failureAfter(
      errors,
      `${source.name}: nothing could be compared${errors.length > 0 ? '' : ': it holds no sentence'}`,
    );
  if (!trajectories.hasFoundAny)
    throw badInput(
      job.trajectoryColumn
        ? `${source.name}: there is no column ${job.trajectoryColumn}`
        : `${source.name}: its records hold no trajectory; give the recorded motion with --ego, or name a column with --trajectory-column`,
    );
  const unread = scenes.flatMap(({ id, events }) =>
    events.flatMap((event) =>
      event.wants === 'not parsed' ? { scene: id, event: event.id, text: event.text ?? '' } : [],
    ),
  );
  const events = scenes.reduce((sum, scene) => sum + scene.events.length, 0);
  errors.unshift(
    ...mostlyMisread(
      source.name,
      unread.map(({ text }) => text),
      events,
    ),
  );
  const intake: Intake = {
    extracted: false,
    events,
    noText: read.noText,
    noAction: unread.length,
    unread: unread.map(({ scene, event }) => ({ scene, event })),
    noTarget: 0,
    unjudged: read.clips.flatMap(({ id, sentences, error }) =>
      sentences.length > 0 || error ? [] : { id, cause: 'no text' as const },
    ),
    errors,
  };
  const again = { name: source.name, frames: undefined, clips: () => Promise.resolve(read) } as Source;
  return {
    intake,
    scenes,
    groups: groupsOf(members),
    notJudged: read.clips.flatMap((clip) => (clip.error ? unjudgedRows(keysOfClip(clip), clip.error) : [])),
    text: job.details ? await checkEach(again, job) : undefined,
  };
}
