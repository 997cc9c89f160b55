// What both models start from, and how they record problems. See docs/rules.md, "Records".
import type { Judgement, Location, Truth } from '../../enumerators/driving.ts';

export function perSlot<T extends Truth>(obligations: number, value: T): T[] {
  return new Array<T>(obligations).fill(value);
}

export function recordContradiction(state: Judgement, event: number, slot: Location['slot']): void {
  state.firstContradiction ??= { event, slot };
  state.contradiction = true;
  state.verdict = 'contradiction';
}

export function recordInsufficient(state: Judgement, event: number, slot: number): void {
  state.firstInsufficient ??= { event, slot };
  state.insufficient = true;
  if (!state.contradiction) state.verdict = 'insufficient';
}
