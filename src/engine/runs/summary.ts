import { findingsIn, sumCounts, type Counts } from '../results/counts.ts';
import type { Parameters, Suite } from '../manifest/manifest.ts';
import { sealed } from './files.ts';
import type { Ledger } from './ledger.ts';
import { RUN_FORMAT, type Shard } from './plan.ts';
import type { Provenance } from './provenance.ts';
import { failuresOf } from '../results/verdict.ts';

/** How a suite was run, which has no bearing on its results. */
export interface Method {
  readonly engine: string;
  /** Why the compiler declined it. */
  readonly declined?: string;
  /** How many sequences were sampled and run on both engines, besides those recorded. */
  readonly crossChecked?: number;
  /** The size of the circuit for the greatest length. */
  readonly gates?: number;
}

/** What every kind of summary says of a suite. */
export interface SuiteVerdict {
  readonly name: string;
  readonly ok: boolean;
  readonly failures: readonly string[];
  readonly must: Suite['must'];
  readonly show?: boolean;
  readonly parameters: Parameters;
  readonly length: number;
  readonly compared: readonly string[];
}

export interface SuiteSummary extends SuiteVerdict, Counts, Method {
  /** How many lines the suite has in mismatches.jsonl, and whether the cap left some out. */
  readonly records: number;
  readonly recordsTruncated: boolean;
  readonly lengths: readonly (Counts & { readonly length: number })[];
}

/** The content of summary.json. */
export interface Summary {
  readonly format: number;
  /** True only for a complete run in which every suite is as declared. */
  readonly ok: boolean;
  readonly complete: boolean;
  readonly shard?: Shard;
  /** Whether this was the whole manifest as pinned. If not, `overrides` says how it differed. */
  readonly pinnedPlan: boolean;
  readonly overrides: readonly string[];
  readonly maxRecords: number;
  readonly suites: readonly SuiteSummary[];
  readonly files: Readonly<Record<string, string>>;
  /** The SHA-256 to cite. It is the same whatever the engine, threads, shards or interruptions. */
  readonly digest: string;
  readonly provenance: Provenance;
  readonly checksum: string;
}

export function summarize(
  ledger: Ledger,
  methods: readonly Method[],
  provenance: Provenance,
  shard?: Shard,
): Summary {
  const { plan } = ledger;
  const complete = shard === undefined;
  const suites = plan.suites.map(({ suite, fields }, index): SuiteSummary => {
    const { lengths, records } = ledger.accounts[index];
    const total = sumCounts(lengths);
    const failures = complete ? failuresOf(suite, total) : [];
    const { name, must, show, parameters, length } = suite;
    const { engine, declined, crossChecked, gates } = methods[index];
    return {
      name,
      ok: complete && failures.length === 0,
      failures,
      must,
      show,
      parameters,
      length,
      engine,
      declined,
      crossChecked,
      gates,
      compared: fields,
      ...total,
      records,
      recordsTruncated: records < findingsIn(total),
      lengths: lengths.map((counts, shorter) => ({ length: shorter + 1, ...counts })),
    };
  });
  return sealed({
    format: RUN_FORMAT,
    ok: suites.every(({ ok }) => ok),
    complete,
    shard,
    pinnedPlan: plan.overrides.length === 0,
    overrides: plan.overrides,
    maxRecords: plan.maxRecords,
    suites,
    ...ledger.digests(),
    provenance,
  });
}
