import type { Case } from '../labels/frames.ts';
import type { Verdict } from '../labels/problems.ts';
import type { Fault } from './cases.ts';

/** What a comparison path says of a case. Each gives as much as it can. */
export interface Outcome {
  readonly verdict: Verdict;
  readonly event?: string;
  readonly obligation?: string | null;
  readonly reason?: string;
  readonly faults?: readonly Fault[];
  /** How many queries an observer answered in keeping with its final state. */
  readonly queries?: number;
}

export type Path = (found: Case) => Outcome;
