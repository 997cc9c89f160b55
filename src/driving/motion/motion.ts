import * as v from 'valibot';
import type { Intake } from '../labels/cases.ts';
import { checkEach, type CheckResult } from '../labels/check.ts';
import { sourceOptions, type SourceOptions } from '../options.ts';
import { keepIfBadInput } from '../../base/errors.ts';
import { validate } from '../../base/json.ts';
import { demandsOf, type Demand } from './demands.ts';
import { openEgo, type Found } from './ego.ts';
import { GRID, reactionTo, sensitivityOf, type Reaction, type Sensitivity } from './reaction.ts';
import type { Units } from './samples.ts';
import { MICROSECONDS, STILL, type Detector, type Trace } from './trace.ts';
import { compareCourse, sceneAlignment, type Alignment, type Comparison } from './trajectory.ts';

export interface MotionSettings extends Detector, Units {
  /** Whether a repeated sentence is timed afresh, the default, or from its first occurrence. */
  readonly clock: 'afresh' | 'first';
  /** Leave out the events that failed `quality_pass`, as the paper does. */
  readonly qualityOnly: boolean;
  /** The events' times count from the first sample of their trace, and not on its clock. */
  readonly relative: boolean;
}

export interface MotionOptions extends SourceOptions, Partial<MotionSettings> {
  /** A file of motion, or a folder of them that are named after their scenes. */
  readonly ego: string;
  /** Keep what `reportHtml` needs. */
  readonly details?: boolean;
}

export interface MotionEvent extends Reaction {
  readonly id: string;
  /** On the trace's clock. */
  readonly seconds: number | null;
  readonly text: string | null;
  readonly wants: Demand['wants'];
  /** For a repeated sentence: the event that first said it, and the reaction by either clock. */
  readonly clocks?: { readonly repeats: string; readonly afresh: Reaction; readonly first: Reaction };
  readonly sensitivity?: Sensitivity;
  readonly trajectory: Comparison;
}

export interface MotionScene {
  readonly id: string;
  readonly trace: Omit<Found, 'trace'> | null;
  /** Why none of its events could be compared. */
  readonly problem?: string;
  readonly trajectory: Alignment;
  readonly events: readonly MotionEvent[];
  readonly plot?: readonly (readonly [seconds: number, speed: number])[];
}

export interface MotionResult extends Readonly<Intake> {
  readonly settings: MotionSettings & { readonly still: number; readonly grid: typeof GRID };
  readonly reactions: Readonly<Record<Reaction['reaction'], number>>;
  /** Scenes by their trajectory verdict. */
  readonly trajectories: Readonly<Record<Alignment, number>>;
  readonly scenes: readonly MotionScene[];
  /** With `details`: the verdicts on the text alone. */
  readonly text?: CheckResult;
}

const within = (least: number, most: number, fallback: number) => {
  const message = `must be a number from ${least} to ${most}`;
  return v.optional(
    v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message)),
    fallback,
  );
};
const settingsSchema = v.object({
  deadline: within(0, 3600, 3),
  window: within(0.001, 3600, 0.5),
  delta: within(0, 100, 0.1),
  ratio: within(0, 1, 0.7),
  clock: v.optional(v.picklist(['afresh', 'first']), 'afresh'),
  qualityOnly: v.optional(v.boolean(), false),
  relative: v.optional(v.boolean(), false),
  timeUnit: v.optional(v.picklist(['s', 'ms', 'us', 'ns'])),
  speedUnit: v.optional(v.picklist(['m/s', 'km/h', 'mph'])),
});
const optionsSchema = v.strictObject({
  ...sourceOptions,
  ...settingsSchema.entries,
  ego: v.string(),
  details: v.optional(v.boolean(), false),
});

const EXCLUSIONS = {
  compound: 'compound',
  maintained: 'no direction',
  'no direction': 'no direction',
  'not parsed': 'not parsed',
};

/** `trace` is the scene's, or else why there is none to use. */
function eventsOf(
  demands: readonly Demand[],
  trace: Trace | string,
  shift: number,
  settings: MotionSettings,
): MotionEvent[] {
  return demands.map((demand) => {
    const { id, text, wants, repeats } = demand;
    const time = demand.time === undefined ? undefined : demand.time + shift;
    const observed =
      typeof trace === 'string' || time === undefined ? undefined : trace.course(time, settings.deadline);
    const base = {
      id,
      seconds: time === undefined ? null : time / MICROSECONDS,
      text,
      wants,
      trajectory: compareCourse(demand, observed),
    };
    const without = (reaction: Reaction['reaction'], reason: string): MotionEvent => ({
      ...base,
      reaction,
      latency: null,
      reason,
    });
    if (settings.qualityOnly && demand.failedQuality) return without('excluded', 'failed quality');
    if (wants !== 'slower' && wants !== 'faster') return without('excluded', EXCLUSIONS[wants]);
    if (typeof trace === 'string' || time === undefined)
      return without('no-data', typeof trace === 'string' ? trace : 'the event has no time');

    const original = repeats === undefined ? undefined : demands[repeats];
    const since = { afresh: time, first: original?.time === undefined ? time : original.time + shift };
    const by = (clock: keyof typeof since) => reactionTo(trace, since[clock], wants, settings);
    const chosen = by(settings.clock);
    const isTimed = chosen.reaction === 'detected' || chosen.reaction === 'missed';
    return {
      ...base,
      ...chosen,
      clocks: original && { repeats: original.id, afresh: by('afresh'), first: by('first') },
      sensitivity: isTimed
        ? sensitivityOf(trace, since[settings.clock], wants, settings, chosen.reaction === 'missed')
        : undefined,
    };
  });
}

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

function sceneOf(
  id: string,
  demands: readonly Demand[],
  found: Found | string,
  settings: MotionSettings,
  details: boolean,
): MotionScene {
  const trace = typeof found === 'string' ? undefined : found.trace;
  const shift = settings.relative && trace ? trace.first : 0;
  const problem = typeof found === 'string' ? found : problemOf(demands, found.trace, shift);
  const events = eventsOf(demands, problem?.split(':')[0] ?? trace ?? '', shift, settings);
  return {
    id,
    trace: typeof found === 'string' ? null : { file: found.file, speedFrom: found.speedFrom },
    problem,
    trajectory: sceneAlignment(events.map(({ trajectory }) => trajectory.verdict)),
    events,
    plot: details ? trace?.outline() : undefined,
  };
}

/** Compares each sentence with the recorded speed. A reaction is never evidence of a release. */
export async function motion(options: MotionOptions): Promise<MotionResult> {
  const given = validate(optionsSchema, options, 'motion');
  const settings = v.parse(settingsSchema, given);
  const demands = new Map<string, Demand[]>();
  const text = await checkEach({ ...given, rules: 'default', failOn: 'contradiction' }, (found, cases) =>
    demands.set(
      found.case_id,
      demandsOf(found, (sentence) => cases.read(sentence)),
    ),
  );
  const { extracted, events, noText, noAction, unread, noTarget, unjudged } = text;
  const errors = [...text.errors];
  const traceOf = await openEgo(given.ego, [...demands.keys()], settings);
  const scenes: MotionScene[] = [];
  const reactions = { detected: 0, 'already-satisfied': 0, missed: 0, excluded: 0, 'no-data': 0 };
  const trajectories = { aligned: 0, mismatch: 0, unknown: 0 };
  for (const [id, list] of demands) {
    const found = await traceOf(id).catch(
      (error: unknown) => (keepIfBadInput(errors, error), 'its trace could not be read'),
    );
    const scene = sceneOf(id, list, found ?? 'there is no trace', settings, given.details);
    scenes.push(scene);
    trajectories[scene.trajectory]++;
    for (const { reaction } of scene.events) reactions[reaction]++;
  }
  if (scenes.every(({ problem }) => problem))
    errors.push(`${given.ego}: no scene could be compared; in ${scenes[0].id}, ${scenes[0].problem ?? ''}`);
  const intake = { extracted, events, noText, noAction, unread, noTarget, unjudged, errors };
  return {
    settings: { ...settings, still: STILL, grid: GRID },
    reactions,
    trajectories,
    ...intake,
    scenes,
    text: given.details ? text : undefined,
  };
}
