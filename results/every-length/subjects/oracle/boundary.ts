// The boundary model's rules as searches over the history. See docs/rules.md, "Oracles".
// No search hands an index to another: a loop bounded by one multiplies the size of the compiled circuit.
import type { BoundaryEvent, BoundaryState } from '../enumerators/boundary.ts';
import type { Location, Parameters, Truth } from '../enumerators/driving.ts';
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

function evidence(history: History, at: number, slot: number): Truth {
  for (let event = at; event >= 0; event--) {
    const { observed, creates, boundary } = history[event];
    // Unlinking resets the evidence, so nothing older than an unlinked observation counts either.
    if (observed[slot] !== null) return linked(history, event, slot) ? observed[slot] : null;
    if (creates === slot || (boundary !== null && boundary[slot] !== 'PERSISTENT')) return null;
  }
  return null;
}

function active(history: History, at: number, slot: number): boolean {
  for (let event = at; event >= 0; event--) {
    const { observed, creates, boundary } = history[event];
    // A creation resets the evidence, so only a true observation made while linked can release it.
    if (observed[slot] === true && linked(history, event, slot)) return false;
    if (creates === slot) return true;
    if (boundary !== null && boundary[slot] === 'ENDED') return false;
  }
  return false;
}

/** The least (event, slot) at which a GO meets an active slot with this evidence. Unlinked counts as unknown. */
function firstGoOn(history: History, slots: number, value: false | null): Location | null {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action !== 'GO') continue;
    for (let slot = 0; slot < slots; slot++) {
      const known = linked(history, event, slot) ? evidence(history, event, slot) : null;
      if (known === value && active(history, event, slot)) return { event, slot };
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
  const firstContradiction = firstGoOn(history, slots, false);
  const firstInsufficient = firstGoOn(history, slots, null);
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
