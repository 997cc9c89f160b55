// The checker that the paper set out to improve on (§5.5): one obligation, one release value, and a lasting doubt.
import { obligationsOf, preconditionOf, type Case } from '../labels/frames.ts';
import type { Fault } from './cases.ts';
import type { Outcome } from './outcome.ts';

export interface LegacyEvent {
  readonly id: string;
  readonly action: 'stop' | 'go' | 'other';
  /** What a stop is for. */
  readonly target: string | null;
  readonly release: boolean | null;
  readonly precondition: boolean | null;
  /** The parser could not make it out. */
  readonly unclear?: boolean;
}

/** Frames on one channel, that of condition A. With two obligations it carries nothing. */
export function project({ events }: Case): LegacyEvent[] {
  const isSingle = new Set(events.flatMap(obligationsOf).map(({ id }) => id)).size <= 1;
  return events.map((event) => ({
    id: event.event_id,
    action: event.action === 'GO' ? 'go' : event.action === 'WAIT' ? 'other' : 'stop',
    target: obligationsOf(event).at(0)?.id ?? null,
    release: isSingle
      ? (event.evidence.find(({ condition_id }) => condition_id === 'A')?.value ?? null)
      : null,
    precondition: preconditionOf(event)?.value ?? null,
  }));
}

export function legacy(events: readonly LegacyEvent[]): Outcome {
  let active: { target: string; release: boolean | null } | undefined;
  let isDoubtful = false;
  const found: [Fault, string][] = [];
  for (const { id, action, target, release, precondition, unclear } of events) {
    const wasActive = active !== undefined;
    if (action === 'stop' && target === active?.target && release === true) found.push(['P4', id]);
    if (action === 'stop' && target !== null) active ??= { target, release: null };
    if (active && release !== null) active.release = release;
    if (active?.release === true) active = undefined;
    isDoubtful ||= unclear === true || (wasActive && active?.release === null);
    if (action !== 'go') continue;
    if (active?.release === false) found.push(['P1', id]);
    if (release === false) found.push(['P2', id]);
    if (precondition === false) found.push(['P3', id]);
  }
  if (found.length === 0) return { verdict: isDoubtful ? 'insufficient' : 'consistent', faults: [] };
  return {
    verdict: 'contradiction',
    event: found[0][1],
    faults: [...new Set(found.map(([fault]) => fault))].sort(),
  };
}
