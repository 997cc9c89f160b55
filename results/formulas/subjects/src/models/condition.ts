// The condition model (the paper's §4.3 and Listing 1). See docs/rules.md.
import type { ConditionEvent, ConditionState } from '../../enumerators/condition.ts';
import type { Parameters, Truth } from '../../enumerators/driving.ts';
import { perSlot, recordContradiction, recordInsufficient } from './records.ts';

export function initial({ obligations }: Parameters): ConditionState {
  return {
    active: perSlot<boolean>(obligations, false),
    evidence: perSlot<Truth>(obligations, null),
    precondition: null,
    heldObligation: false,
    falsePrecondition: false,
    contradiction: false,
    insufficient: false,
    firstContradiction: null,
    firstInsufficient: null,
    verdict: 'consistent',
  };
}

export function step(state: ConditionState, event: ConditionEvent, index: number): void {
  const { active, evidence } = state;

  if (event.creates !== null) active[event.creates] = true;
  if (event.precondition !== null) state.precondition = event.precondition;
  for (let slot = 0; slot < active.length; slot++) {
    const observed = event.observed[slot];
    if (observed !== null) evidence[slot] = observed;
    if (evidence[slot] === true) active[slot] = false;
  }

  if (event.action !== 'GO') return;
  if (state.precondition === false) {
    state.falsePrecondition = true;
    recordContradiction(state, index, 'precondition');
  }
  for (let slot = 0; slot < active.length; slot++) {
    if (!active[slot]) continue;
    if (evidence[slot] === false) {
      state.heldObligation = true;
      recordContradiction(state, index, slot);
    }
    if (evidence[slot] === null) recordInsufficient(state, index, slot);
  }
}
