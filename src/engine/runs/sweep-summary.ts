import type { Shard } from '../options.ts';
import { findingsIn, sumCounts, type Counts } from '../results/counts.ts';
import { failuresOf } from '../results/verdict.ts';
import type { Ledger } from './ledger.ts';
import type { Provenance } from './provenance.ts';
import { listed, summarize, verdictOf, type RunSummary, type SuiteVerdict } from './summary.ts';

/** How a suite was run, which has no bearing on its results. */
export interface Method {
  readonly engine: string;
  /** Why the compiler declined it. */
  readonly declined?: string;
  /** How many sequences were sampled and run on both engines, besides those recorded. */
  readonly crossChecked?: number;
  /** The size of the circuit for the greatest length. */
  readonly gates?: number;
  readonly used?: Iterable<string>;
}

export interface SuiteSummary extends SuiteVerdict, Counts, Omit<Method, 'used'> {
  /** Where the counts end, if a failure ended them before `length`. */
  readonly countedTo?: number;
  /** How many lines the suite has in mismatches.jsonl, and whether the cap left some out. */
  readonly records: number;
  readonly recordsTruncated: boolean;
  readonly lengths: readonly (Counts & { readonly length: number })[];
}

/** The content of a sweep's summary.json. */
export interface Summary extends RunSummary<SuiteSummary> {
  readonly shard?: Shard;
  readonly maxRecords: number;
}

export function summarizeSweep(
  ledger: Ledger,
  methods: readonly Method[],
  provenance: Provenance,
  shard?: Shard,
): Summary {
  const { overrides, maxRecords } = ledger.plan;
  const complete = shard === undefined;
  const suites = ledger.plan.suites.map(({ suite, fields, labels, doubtful = [] }, index): SuiteSummary => {
    const { records } = ledger.accounts[index];
    const lengths = ledger.accounts[index].lengths.slice(0, ledger.lastLength(index));
    const isCut = lengths.length < suite.length;
    const total = sumCounts(lengths, labels, 0);
    const failures = complete
      ? failuresOf(isCut ? { ...suite, expect: undefined } : suite, total, doubtful)
      : [];
    const { engine, declined, crossChecked, gates, used } = methods[index];
    return {
      ...verdictOf(suite, failures, complete),
      countedTo: isCut ? lengths.length : undefined,
      engine,
      declined,
      crossChecked,
      gates,
      used: listed(used),
      compared: fields,
      ...total,
      records,
      recordsTruncated: records < findingsIn(total),
      lengths: lengths.map((counts, shorter) => ({ length: shorter + 1, ...counts })),
    };
  });
  return summarize(
    { complete, overrides, suites, ...ledger.digests(), provenance },
    { shard },
    { maxRecords },
  );
}
