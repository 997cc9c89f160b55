// Sentences against the motion that was recorded for their scenes.
import { keepIfBadInput } from '../../base/errors.ts';
import { checkEach } from '../labels/check.ts';
import type { Case } from '../labels/frames.ts';
import type { Source } from '../labels/source.ts';
import { worstOf } from './alignment.ts';
import { movementOf, type Horizon } from './comparison.ts';
import { demandsOf, type Demand } from './demands.ts';
import { openEgo, type FoundTrace } from './ego.ts';
import { eventOf } from './events.ts';
import { groupsOf, leaningOf, type Member } from './groups.ts';
import { paceOf } from './instructions.ts';
import { openLanes } from './lane-files.ts';
import type { LaneMap } from './lanes.ts';
import { plotOf } from './plot.ts';
import type { Compared, MotionScene } from './scenes.ts';
import type { MotionJob } from './settings.ts';
import { MICROSECONDS, type Trace } from './trace.ts';

function problemOf(demands: readonly Demand[], trace: Trace, shift: number): string | undefined {
  const [first, last] = [demands[0].time, demands[demands.length - 1].time];
  if (first === undefined || last === undefined) return 'the events have no times';
  if (last > 0 && last < 20_000)
    return "the events' times are too small to be microseconds: end their column's name with its unit, as in time_s";
  if (first + shift <= trace.last && last + shift >= trace.first) return undefined;
  const span = (from: number, to: number) =>
    `${(from / MICROSECONDS).toFixed(1)} to ${(to / MICROSECONDS).toFixed(1)} s`;
  const hint =
    shift === 0 && trace.first > last ? '; give --relative if the events count from its first sample' : '';
  return `the clocks do not overlap: the events run from ${span(first, last)}, and the trace from ${span(trace.first, trace.last)}${hint}`;
}

/** For each event, the time of the next that asks for something else. One that asks for nothing changes nothing. */
function supersededAt(asked: readonly (string | undefined)[], times: readonly number[]): number[] {
  const ends: number[] = [];
  let next: { asked: string; time: number; end: number } | undefined;
  for (let index = asked.length - 1; index >= 0; index--) {
    const own = asked[index];
    ends[index] = !next ? Infinity : next.asked === own ? next.end : next.time;
    if (own !== undefined) next = { asked: own, time: times[index], end: ends[index] };
  }
  return ends;
}

/** A sentence applies until the horizon or until another replaces it, but always has until the deadline to act. */
function horizonsOf(demands: readonly Demand[], shift: number, { horizon, deadline }: MotionJob): Horizon[] {
  const times = demands.map(({ time = 0 }) => time + shift);
  const [speedEnds, directionEnds] = [
    demands.map(({ instructions: { speed } }) => speed.map((part) => paceOf(part) ?? 'steady').join()),
    demands.map(({ instructions: { direction } }) =>
      direction.map(({ action, side }) => [action, side]).join(),
    ),
  ].map((asked) =>
    supersededAt(
      asked.map((words) => words || undefined),
      times,
    ),
  );
  return times.map((start, index) => {
    const within = (end: number) =>
      Math.min(start + horizon * MICROSECONDS, Math.max(end, start + deadline * MICROSECONDS));
    return { start, speedEnd: within(speedEnds[index]), directionEnd: within(directionEnds[index]) };
  });
}

interface SceneDemands extends Pick<MotionScene, 'id' | 'clip_id' | 'rollout'> {
  readonly demands: readonly Demand[];
}

function sceneDemandsOf({ case_id, clip_id, events }: Case, demands: readonly Demand[]): SceneDemands {
  // Labels overlap, so one that says nothing of direction may lie within another's turn.
  const explicit = demands.map((demand) => {
    const { speed, direction } = demand.instructions;
    return { ...demand, instructions: { speed, direction: direction.filter(({ isImplied }) => !isImplied) } };
  });
  return {
    id: case_id,
    clip_id: clip_id ?? undefined,
    rollout: events[0].rollout ?? undefined,
    demands: explicit,
  };
}

function sceneOf(
  { demands, ...names }: SceneDemands,
  found: FoundTrace | string,
  lanes: LaneMap | undefined,
  job: MotionJob,
  members: Member[],
): MotionScene {
  const trace = typeof found === 'string' ? undefined : found.trace;
  const shift = job.relative && trace ? trace.first : 0;
  const problem = typeof found === 'string' ? found : problemOf(demands, found.trace, shift);
  const horizons = horizonsOf(demands, shift, job);
  const events = demands.map((demand, index) => {
    const { clip_id: clip, id: scene } = names;
    if (clip)
      members.push({ clip, scene, time: demand.time ?? null, leaning: leaningOf(demand.instructions, {}) });
    if (problem !== undefined || !trace) return eventOf(demand, problem?.split(':')[0] ?? '', job);
    const horizon = horizons[index];
    return eventOf(demand, { trace, time: horizon.start, movement: movementOf(trace, horizon, lanes) }, job);
  });
  const hasLanes = trace?.points !== undefined && lanes !== undefined && lanes.near(trace.points).length > 0;
  return {
    ...names,
    trace:
      typeof found === 'string' ? null : { file: found.file, speedFrom: found.speedFrom, lanes: hasLanes },
    problem,
    trajectory: worstOf(events.map(({ trajectory }) => trajectory.verdict)),
    events,
    plot:
      job.details && trace && !problem
        ? plotOf(
            trace,
            shift,
            horizons.map(({ start }) => start),
            lanes,
          )
        : undefined,
  };
}

export async function compareWithRecorded(source: Source, ego: string, job: MotionJob): Promise<Compared> {
  const lanesOf = job.lanes === undefined ? undefined : openLanes(job.lanes);
  const demanded: SceneDemands[] = [];
  const text = await checkEach(source, job, (found, cases) =>
    demanded.push(sceneDemandsOf(found, demandsOf(found, cases.read))),
  );
  const { extracted, events, noText, noAction, unread, partlyRead, noTarget, unjudged } = text;
  const errors = [...text.errors];
  const clipOf = ({ id, clip_id }: SceneDemands) => clip_id ?? id;
  const traceOf = await openEgo(ego, [...new Set(demanded.map(clipOf))], job);
  const scenes: MotionScene[] = [];
  const members: Member[] = [];
  for (const scene of demanded) {
    let found, lanes;
    try {
      found = (await traceOf(clipOf(scene))) ?? 'there is no trace';
      lanes = lanesOf?.(clipOf(scene));
    } catch (error) {
      keepIfBadInput(errors, error);
      found = found === undefined ? 'its trace could not be read' : 'its lanes could not be read';
    }
    scenes.push(sceneOf(scene, found, lanes, job, members));
    job.onProgress?.(scenes.length, demanded.length);
  }
  const intake = { extracted, events, noText, noAction, unread, partlyRead, noTarget, unjudged, errors };
  return { intake, scenes, groups: groupsOf(members), text, notJudged: text.notJudged ?? [] };
}
