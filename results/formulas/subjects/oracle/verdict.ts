import type { Judgement, Location, Verdict } from '../enumerators/driving.ts';

export const labels = ['contradiction', 'insufficient', 'consistent'];

/** The label that a sequence is tallied under. */
export function label(state: Judgement): Verdict {
  return state.verdict;
}

export function verdictOf(firstContradiction: Location | null, firstInsufficient: Location | null): Verdict {
  if (firstContradiction !== null) return 'contradiction';
  return firstInsufficient !== null ? 'insufficient' : 'consistent';
}
