// Searches that mean the same in both oracles. A range includes both of its ends.
import type { Truth } from '../enumerators/driving.ts';

type History = readonly { readonly creates: number | null; readonly observed: readonly Truth[] }[];

/** The index a search gives when no event fits. */
export const NEVER = -1;

export function latestCreation(history: History, at: number, slot: number): number {
  for (let event = at; event >= 0; event--) {
    if (history[event].creates === slot) return event;
  }
  return NEVER;
}

export function latestKnownObservation(history: History, from: number, to: number, slot: number): number {
  for (let event = to; event >= from; event--) {
    if (history[event].observed[slot] !== null) return event;
  }
  return NEVER;
}

export function observedTrue(history: History, from: number, to: number, slot: number): boolean {
  for (let event = from; event <= to; event++) {
    if (history[event].observed[slot] === true) return true;
  }
  return false;
}
