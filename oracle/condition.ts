// The condition model's rules as searches over the history. See docs/rules.md, "Oracles".
import type { ConditionEvent, ConditionState } from '../enumerators/condition.ts';
import type { Location, Parameters, Truth } from '../enumerators/driving.ts';
import { NEVER, latestCreation, latestKnownObservation, observedTrue } from './history.ts';
import { verdictOf } from './verdict.ts';

export { label, labels } from './verdict.ts';

type History = readonly ConditionEvent[];

function precondition(history: History, at: number): Truth {
  for (let event = at; event >= 0; event--) {
    if (history[event].precondition !== null) return history[event].precondition;
  }
  return null;
}

function evidence(history: History, at: number, slot: number): Truth {
  const seen = latestKnownObservation(history, 0, at, slot);
  return seen === NEVER ? null : history[seen].observed[slot];
}

function active(history: History, at: number, slot: number): boolean {
  const created = latestCreation(history, at, slot);
  if (created === NEVER) return false;
  // Evidence not already true at the creation can become true only through a true observation.
  return evidence(history, created, slot) !== true && !observedTrue(history, created + 1, at, slot);
}

function firstGoOnFalsePrecondition(history: History): Location | null {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action === 'GO' && precondition(history, event) === false) {
      return { event, slot: 'precondition' };
    }
  }
  return null;
}

/** The least (event, slot) at which a GO meets an active obligation with the given evidence. */
function firstGoOnEvidence(history: History, slots: number, value: Truth): Location | null {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action !== 'GO') continue;
    for (let slot = 0; slot < slots; slot++) {
      if (evidence(history, event, slot) === value && active(history, event, slot)) return { event, slot };
    }
  }
  return null;
}

/** A tie goes to the precondition, which is judged before the slots. */
function earlier(ofPrecondition: Location | null, ofSlot: Location | null): Location | null {
  if (ofPrecondition === null) return ofSlot;
  return ofSlot !== null && ofSlot.event < ofPrecondition.event ? ofSlot : ofPrecondition;
}

/** The state expected after the last event of a non-empty history. */
export function expected(history: readonly ConditionEvent[], parameters: Parameters): ConditionState {
  const last = history.length - 1;
  const slots = parameters.obligations;
  const activeBySlot = new Array<boolean>(slots);
  const evidenceBySlot = new Array<Truth>(slots);
  for (let slot = 0; slot < slots; slot++) {
    activeBySlot[slot] = active(history, last, slot);
    evidenceBySlot[slot] = evidence(history, last, slot);
  }
  const firstFalsePrecondition = firstGoOnFalsePrecondition(history);
  const firstHeldObligation = firstGoOnEvidence(history, slots, false);
  const firstContradiction = earlier(firstFalsePrecondition, firstHeldObligation);
  const firstInsufficient = firstGoOnEvidence(history, slots, null);
  return {
    active: activeBySlot,
    evidence: evidenceBySlot,
    precondition: precondition(history, last),
    heldObligation: firstHeldObligation !== null,
    falsePrecondition: firstFalsePrecondition !== null,
    contradiction: firstContradiction !== null,
    insufficient: firstInsufficient !== null,
    firstContradiction,
    firstInsufficient,
    verdict: verdictOf(firstContradiction, firstInsufficient),
  };
}
