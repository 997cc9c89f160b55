// What a proof leaves: the same shape as a sweep's summary, with its counts as decimal strings.
import { sha256 } from '../../base/hashes.ts';
import type { ExactCounts, Proof } from '../decide/decide.ts';
import { recordOfTrace } from '../results/trace.ts';
import type { Subject } from '../subject/subject.ts';
import { digestOf, hashesOf, sealed } from '../runs/files.ts';
import { RUN_FORMAT } from '../runs/plan.ts';
import type { Provenance } from '../runs/provenance.ts';
import type { SuiteVerdict } from '../runs/summary.ts';
import { failuresOf } from '../results/verdict.ts';

export interface DecimalCounts {
  readonly sequences: string;
  readonly mismatches: string;
  readonly errors: string;
  readonly excluded: string;
  readonly tally: Readonly<Record<string, string>>;
}

export interface ProvedSuite extends SuiteVerdict, DecimalCounts {
  readonly engine: 'prover';
  /** The lengths up to which it was decided whether anything mismatches, and up to which the counts go. */
  readonly decidedTo: number;
  readonly countedTo: number;
  /** Why those fall short of `length`. */
  readonly shortage?: string;
  readonly differing: readonly string[];
  readonly lengths: readonly (DecimalCounts & { readonly length: number })[];
}

export interface ProofSummary {
  readonly format: number;
  readonly ok: boolean;
  /** False if a budget ran out. */
  readonly complete: boolean;
  /** The sequences were reasoned about, and not run. */
  readonly method: 'proved';
  readonly pinnedPlan: boolean;
  readonly overrides: readonly string[];
  readonly suites: readonly ProvedSuite[];
  readonly files: Readonly<Record<string, string>>;
  /** The SHA-256 to cite. It covers the plan, the counterexamples and the suites' results. */
  readonly digest: string;
  readonly provenance: Provenance;
  readonly checksum: string;
}

const mapTally = <A, B>(tally: Readonly<Record<string, A>>, change: (count: A, label: string) => B) =>
  Object.fromEntries(Object.entries(tally).map(([label, count]) => [label, change(count, label)]));

const inDecimal = ({ tally, ...totals }: ExactCounts) =>
  ({ ...mapTally(totals, String), tally: mapTally(tally, String) }) as DecimalCounts;

export function provedSuite(
  { suite, fields, oracle }: Subject,
  { decidedTo, counts, differing, counterexample, shortage }: Proof,
): ProvedSuite {
  const sum = (pick: (counts: ExactCounts) => bigint) => counts.reduce((total, row) => total + pick(row), 0n);
  const total = {
    sequences: sum(({ sequences }) => sequences),
    mismatches: sum(({ mismatches }) => mismatches),
    errors: sum(({ errors }) => errors),
    excluded: sum(({ excluded }) => excluded),
    tally: Object.fromEntries(oracle.labels.map((label) => [label, sum(({ tally }) => tally[label])])),
  };
  const { name, must, show, parameters, length } = suite;
  // A counterexample stands, however far the rest got.
  const threw = counterexample?.steps.at(-1)?.error !== undefined;
  const refuted =
    counterexample && (threw || must === 'conform')
      ? [`a sequence of length ${counterexample.steps.length} ${threw ? 'throws' : 'mismatches'}`]
      : [];
  const failures = refuted.length > 0 || shortage !== undefined ? refuted : failuresOf(suite, total);
  return {
    name,
    ok: shortage === undefined && failures.length === 0,
    failures,
    must,
    show,
    parameters,
    length,
    engine: 'prover',
    decidedTo,
    countedTo: counts.length,
    shortage,
    compared: fields,
    ...inDecimal(total),
    differing,
    lengths: counts.map((row, shorter) => ({ length: shorter + 1, ...inDecimal(row) })),
  };
}

/** The content of mismatches.jsonl: each suite's first counterexample. */
export const recordsOfProofs = (proofs: readonly Proof[]) =>
  proofs.map(({ counterexample }) => recordOfTrace(counterexample)).join('');

export function summarizeProof(
  plan: { readonly text: string; readonly overrides: readonly string[] },
  suites: readonly ProvedSuite[],
  records: string,
  provenance: Provenance,
): ProofSummary {
  const files = hashesOf(plan.text, records);
  return sealed({
    format: RUN_FORMAT,
    ok: suites.every(({ ok }) => ok),
    complete: suites.every(({ shortage }) => shortage === undefined),
    method: 'proved',
    pinnedPlan: plan.overrides.length === 0,
    overrides: plan.overrides,
    suites,
    files,
    digest: digestOf({ ...files, suites: sha256(JSON.stringify(suites)) }),
    provenance,
  });
}
