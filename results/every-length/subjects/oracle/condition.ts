// The condition model's rules as searches over the history. See docs/rules.md, "Oracles".
// No search hands an index to another: a loop bounded by one multiplies the size of the compiled circuit.
import type { ConditionEvent, ConditionState } from '../enumerators/condition.ts';
import type { Location, Parameters, Truth } from '../enumerators/driving.ts';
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
  for (let event = at; event >= 0; event--) {
    const observed = history[event].observed[slot];
    if (observed !== null) return observed;
  }
  return null;
}

function active(history: History, at: number, slot: number): boolean {
  for (let event = at; event >= 0; event--) {
    // Evidence not already true at the creation can become true only through a true observation.
    if (history[event].observed[slot] === true) return false;
    if (history[event].creates === slot) return evidence(history, event, slot) !== true;
  }
  return false;
}

function activeWith(history: History, at: number, slot: number, value: Truth): boolean {
  return evidence(history, at, slot) === value && active(history, at, slot);
}

/** The least location at which a GO meets this evidence. A precondition is a problem only when false. */
function firstGoOn(history: History, slots: number, value: false | null): Location | null {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action !== 'GO') continue;
    if (value === false && precondition(history, event) === false) return { event, slot: 'precondition' };
    for (let slot = 0; slot < slots; slot++) {
      if (activeWith(history, event, slot, value)) return { event, slot };
    }
  }
  return null;
}

function heldObligation(history: History, slots: number): boolean {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action !== 'GO') continue;
    for (let slot = 0; slot < slots; slot++) {
      if (activeWith(history, event, slot, false)) return true;
    }
  }
  return false;
}

function falsePrecondition(history: History): boolean {
  for (let event = 0; event < history.length; event++) {
    if (history[event].action === 'GO' && precondition(history, event) === false) return true;
  }
  return false;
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
  const firstContradiction = firstGoOn(history, slots, false);
  const firstInsufficient = firstGoOn(history, slots, null);
  return {
    active: activeBySlot,
    evidence: evidenceBySlot,
    precondition: precondition(history, last),
    heldObligation: firstContradiction !== null && heldObligation(history, slots),
    falsePrecondition: firstContradiction !== null && falsePrecondition(history),
    contradiction: firstContradiction !== null,
    insufficient: firstInsufficient !== null,
    firstContradiction,
    firstInsufficient,
    verdict: verdictOf(firstContradiction, firstInsufficient),
  };
}
