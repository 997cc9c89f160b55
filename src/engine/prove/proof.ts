import type { Counts } from '../results/counts.ts';
import type { Trace } from '../results/trace.ts';

/** What a method of proving found out about one suite. */
export interface Proof {
  readonly engine: 'prover';
  /** Every sequence up to this length has been decided. */
  readonly decidedTo: number;
  /** From length 1, for as far as the counting got. */
  readonly counts: readonly Counts<bigint>[];
  readonly differing: readonly string[];
  /** The first sequence that mismatches or throws, as ordinary JavaScript ran it. */
  readonly counterexample?: Trace;
  /** Why the question is not fully answered. */
  readonly stoppedBy?: string;
}
