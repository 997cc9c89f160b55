// The three verdicts on a sentence against its motion, and how those of parts make that of a whole.

export type Alignment = 'aligned' | 'mismatch' | 'unknown';

export interface Measured {
  readonly verdict: Alignment;
  /** What the car did, as in "turned 46° right". */
  readonly measured?: string;
  /** Why it is unknown. */
  readonly reason?: string;
}

export function worstOf(parts: readonly Alignment[]): Alignment {
  return parts.includes('mismatch') ? 'mismatch' : parts.includes('unknown') ? 'unknown' : 'aligned';
}

export const NOT_YET = 'it may come after the horizon';
