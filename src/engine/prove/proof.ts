import type { FileCoverage } from '../explore/coverage.ts';
import type { Separator } from '../explore/diagnose.ts';
import type { Instrumented } from '../loader/instrument.ts';
import type { Counts } from '../results/counts.ts';
import type { Trace } from '../results/trace.ts';

/** What is asked of one suite, and the budget for it. */
export interface Question {
  readonly seconds: number;
  readonly megabytes: number;
  /** Without counting, the work stops at the first counterexample. */
  readonly counting: boolean;
  /** Whether the counts end at the length of that counterexample. */
  readonly bail: boolean;
  /** Whether the suite's length is only as far as to go in search of an answer for every length. */
  readonly everyLength?: boolean;
  /** Set to unroll the circuit of one step, and not compile each event. That cannot count. */
  readonly fromStep?: { readonly observer?: Instrumented };
  /** Chooses the sequences that are run as a cross-check. */
  readonly seed: string;
}

/** What exploring finds out besides. */
export interface Exploration {
  /** True if no sequence of any length fails. */
  readonly everyLength: boolean;
  /** The distinct pairs of states that were reached, and the events that were run from them. */
  readonly states: number;
  readonly steps: number;
  /** At most the chance that two different states were taken for one. */
  readonly collisionChance: number;
  /** What the subject said makes no difference. The result rests on that. */
  readonly ignored?: readonly string[];
  /** Why there was no end to the states, if there was none. */
  readonly keptApartBy?: readonly Separator[];
  readonly exercised?: {
    readonly neverEnabled: readonly unknown[];
    readonly neverChangedState: readonly unknown[];
    /** Absent if the modules had to be loaded afresh for each sequence. */
    readonly files?: readonly FileCoverage[];
  };
}

/** What a method of proving found out about one suite. */
export interface Proof {
  /** `prover` reasons about the compiled circuit, and `explorer` visits the states. */
  readonly engine: 'prover' | 'explorer';
  /** Every sequence up to this length has been decided. */
  readonly decidedTo: number;
  /** From length 1, for as far as the counting got. */
  readonly counts: readonly Counts<bigint>[];
  /** Set if the last of them covers only the sequences that were tried until the counterexample. */
  readonly isLastPartial?: boolean;
  readonly differing: readonly string[];
  /** The doubtful fields that had a value, if more is known of that than the counts say. */
  readonly defined?: readonly string[];
  /** Set if every sequence that was decided is excluded. Without counts, nothing else shows that. */
  readonly isAllExcluded?: boolean;
  /** The first sequence that mismatches or throws, as ordinary JavaScript ran it. */
  readonly counterexample?: Trace;
  /** Why the question is not fully answered. */
  readonly stoppedBy?: string;
  /** How it was shown on the circuit of one step that no sequence of any length fails, if it was. */
  readonly provedBy?: 'induction' | 'reachable states';
  readonly exploration?: Exploration;
}
