// One sentence against its motion: the paper's reaction, and the comparison of what was said with what was done.
import { compare, type Comparison, type Movement } from './comparison.ts';
import type { Demand } from './demands.ts';
import { interned } from './interned.ts';
import { compareAsThePaper } from './paper-comparison.ts';
import { reactionTo, sensitivityOf, type Reaction, type Sensitivity } from './reaction.ts';
import type { MotionSettings } from './settings.ts';
import { MICROSECONDS, type Trace } from './trace.ts';

export interface MotionEvent extends Reaction {
  readonly id: string;
  /** As the source has it. */
  readonly timestamp_us: number | null;
  /** On the trace's clock. */
  readonly seconds: number | null;
  readonly text: string | null;
  readonly wants: Demand['wants'];
  /** For a repeated sentence: the event that first said it, and the reaction by either clock. */
  readonly clocks?: { readonly repeats: string; readonly afresh: Reaction; readonly first: Reaction };
  readonly sensitivity?: Sensitivity;
  readonly trajectory: Comparison;
}

/** What there is to compare a sentence with. */
export interface Observed {
  readonly trace: Trace;
  /** The sentence's time on the trace's clock. */
  readonly time: number;
  readonly movement: Movement;
}

const EXCLUSIONS = {
  compound: 'compound',
  maintained: 'no direction',
  'no direction': 'no direction',
  'not parsed': 'not parsed',
};

function comparisonOf(demand: Demand, observed: Observed | string, settings: MotionSettings): Comparison {
  const isLacking = typeof observed === 'string';
  if (settings.comparison === 'paper')
    return compareAsThePaper(
      demand,
      isLacking ? undefined : observed.trace.speedTrend(observed.time, settings.deadline),
    );
  const { speed, direction } = demand.instructions;
  if (speed.length + direction.length === 0)
    return {
      verdict: 'unknown',
      reason: demand.wants === 'not parsed' ? 'not parsed' : 'no supported action',
    };
  return isLacking
    ? { verdict: 'unknown', reason: observed }
    : compare(demand.instructions, observed.movement);
}

function timedReaction(
  demand: Demand,
  observed: Observed | string,
  settings: MotionSettings,
): Reaction & Pick<MotionEvent, 'clocks' | 'sensitivity'> {
  const { wants, repeats } = demand;
  if (settings.qualityOnly && demand.failedQuality)
    return { reaction: 'excluded', latency: null, reason: 'failed quality' };
  if (wants !== 'slower' && wants !== 'faster')
    return { reaction: 'excluded', latency: null, reason: EXCLUSIONS[wants] };
  if (typeof observed === 'string') return { reaction: 'no-data', latency: null, reason: observed };

  const { trace, time } = observed;
  const since = { afresh: time, first: time - ((demand.time ?? 0) - (repeats?.time ?? demand.time ?? 0)) };
  const by = (clock: keyof typeof since) => reactionTo(trace, since[clock], wants, settings);
  const chosen = by(settings.clock);
  const isTimed = chosen.reaction === 'detected' || chosen.reaction === 'missed';
  return {
    ...chosen,
    clocks: repeats && { repeats: repeats.id, afresh: by('afresh'), first: by('first') },
    sensitivity: isTimed
      ? sensitivityOf(trace, since[settings.clock], wants, settings, chosen.reaction === 'missed')
      : undefined,
  };
}

/** `observed` may instead say why there is nothing to compare with. */
export function eventOf(demand: Demand, observed: Observed | string, settings: MotionSettings): MotionEvent {
  const time = typeof observed === 'string' ? demand.time : observed.time;
  const { reaction, latency, reason, clocks, sensitivity } = timedReaction(demand, observed, settings);
  return {
    id: demand.id,
    timestamp_us: demand.time ?? null,
    seconds: time === undefined ? null : time / MICROSECONDS,
    text: demand.text,
    wants: demand.wants,
    trajectory: interned(comparisonOf(demand, observed, settings)),
    reaction,
    latency,
    reason,
    clocks,
    sensitivity: sensitivity && interned(sensitivity),
  };
}
