// The boundary model's rules as searches over the history. See docs/rules.md, "Oracles".
import type { BoundaryEvent, BoundaryState } from '../enumerators/boundary.ts';
import type { Location, Parameters, Truth } from '../enumerators/driving.ts';
import { NEVER, latestCreation, latestKnownObservation, observedTrue } from './history.ts';
import { verdictOf } from './verdict.ts';

export { label, labels } from './verdict.ts';

type History = readonly BoundaryEvent[];

function linked(history: History, at: number, slot: number): boolean {
  for (let event = at; event >= 0; event--) {
    // Within one event the creation is later than the boundary, so it decides.
    if (history[event].creates === slot) return true;
    const boundary = history[event].boundary;
    if (boundary !== null) return boundary[slot] === 'PERSISTENT' || boundary[slot] === 'MOMENTARY';
  }
  return false;
}

/** The earliest event whose observation has not been discarded by a creation or a boundary. */
function evidenceHorizon(history: History, at: number, slot: number): number {
  for (let event = at; event > 0; event--) {
    const boundary = history[event].boundary;
    if (history[event].creates === slot || (boundary !== null && boundary[slot] !== 'PERSISTENT'))
      return event;
  }
  return 0;
}

function evidence(history: History, at: number, slot: number): Truth {
  const seen = latestKnownObservation(history, evidenceHorizon(history, at, slot), at, slot);
  // Unlinking moves the horizon, so if this observation was made unlinked, so was every one before it.
  return seen !== NEVER && linked(history, seen, slot) ? history[seen].observed[slot] : null;
}

function endedAfter(history: History, created: number, at: number, slot: number): boolean {
  for (let event = created + 1; event <= at; event++) {
    const boundary = history[event].boundary;
    if (boundary !== null && boundary[slot] === 'ENDED') return true;
  }
  return false;
}

/** The last event, no later than `at`, of the scene that holds `from`. */
function sceneEnd(history: History, from: number, at: number): number {
  for (let event = from; event < at; event++) {
    if (history[event + 1].boundary !== null) return event;
  }
  return at;
}

/** A creation discards older evidence, so only a true observation made while linked can release it. */
function releasedSince(history: History, created: number, at: number, slot: number): boolean {
  // After the latest creation only a boundary changes the link; asking once a scene keeps this linear.
  for (let from = created; from <= at;) {
    const to = sceneEnd(history, from, at);
    if (linked(history, from, slot) && observedTrue(history, from, to, slot)) return true;
    from = to + 1;
  }
  return false;
}

function active(history: History, at: number, slot: number): boolean {
  const created = latestCreation(history, at, slot);
  if (created === NEVER) return false;
  return !endedAfter(history, created, at, slot) && !releasedSince(history, created, at, slot);
}

function knownUnmet(history: History, at: number, slot: number): boolean {
  return linked(history, at, slot) && evidence(history, at, slot) === false && active(history, at, slot);
}

function lacksEvidence(history: History, at: number, slot: number): boolean {
  return (!linked(history, at, slot) || evidence(history, at, slot) === null) && active(history, at, slot);
}

/** The least (event, slot) at which a GO meets the problem. */
function firstGoOn(
  history: History,
  slots: number,
  problem: (history: History, at: number, slot: number) => boolean,
): Location | null {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action !== 'GO') continue;
    for (let slot = 0; slot < slots; slot++) {
      if (problem(history, event, slot)) return { event, slot };
    }
  }
  return null;
}

/** The state expected after the last event of a non-empty history. */
export function expected(history: readonly BoundaryEvent[], parameters: Parameters): BoundaryState {
  const last = history.length - 1;
  const slots = parameters.obligations;
  const activeBySlot = new Array<boolean>(slots);
  const evidenceBySlot = new Array<Truth>(slots);
  const linkedBySlot = new Array<boolean>(slots);
  for (let slot = 0; slot < slots; slot++) {
    activeBySlot[slot] = active(history, last, slot);
    evidenceBySlot[slot] = evidence(history, last, slot);
    linkedBySlot[slot] = linked(history, last, slot);
  }
  const firstContradiction = firstGoOn(history, slots, knownUnmet);
  const firstInsufficient = firstGoOn(history, slots, lacksEvidence);
  return {
    active: activeBySlot,
    evidence: evidenceBySlot,
    linked: linkedBySlot,
    contradiction: firstContradiction !== null,
    insufficient: firstInsufficient !== null,
    firstContradiction,
    firstInsufficient,
    verdict: verdictOf(firstContradiction, firstInsufficient),
  };
}
