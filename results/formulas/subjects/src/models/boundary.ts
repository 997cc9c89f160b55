// The boundary model (the paper's §4.4 and Table 5). See docs/rules.md.
import type { BoundaryEvent, BoundaryState } from '../../enumerators/boundary.ts';
import type { Parameters, Truth } from '../../enumerators/driving.ts';
import { perSlot, recordContradiction, recordInsufficient } from './records.ts';

export function initial({ obligations }: Parameters): BoundaryState {
  return {
    active: perSlot<boolean>(obligations, false),
    evidence: perSlot<Truth>(obligations, null),
    linked: perSlot<boolean>(obligations, false),
    contradiction: false,
    insufficient: false,
    firstContradiction: null,
    firstInsufficient: null,
    verdict: 'consistent',
  };
}

export function step(state: BoundaryState, event: BoundaryEvent, index: number): void {
  const { active, evidence, linked } = state;

  for (let slot = 0; slot < active.length; slot++) {
    if (event.boundary !== null) {
      const link = event.boundary[slot];
      linked[slot] = link === 'PERSISTENT' || link === 'MOMENTARY';
      if (link === 'ENDED') active[slot] = false;
      if (link !== 'PERSISTENT') evidence[slot] = null;
    }
    if (event.creates === slot) {
      active[slot] = true;
      linked[slot] = true;
      evidence[slot] = null;
    }
    if (linked[slot]) {
      const observed = event.observed[slot];
      if (observed !== null) evidence[slot] = observed;
      if (evidence[slot] === true) active[slot] = false;
    }
  }

  if (event.action !== 'GO') return;
  for (let slot = 0; slot < active.length; slot++) {
    if (!active[slot]) continue;
    // An unlinked slot's evidence is always unknown, so these two tests cover its link as well.
    if (evidence[slot] === false) recordContradiction(state, index, slot);
    if (evidence[slot] === null) recordInsufficient(state, index, slot);
  }
}
