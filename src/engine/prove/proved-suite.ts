// What a proof leaves: the same shape as a sweep's summary, with its counts as decimal strings.
import { mapCounts, sumCounts, type Counts } from '../results/counts.ts';
import { recordOfTrace } from '../results/trace.ts';
import { failuresOf, NO_DIVERGENCE, vacuityOf } from '../results/verdict.ts';
import { resultsOf } from '../runs/files.ts';
import type { Provenance } from '../runs/provenance.ts';
import { listed, summarize, verdictOf, type RunSummary, type SuiteVerdict } from '../runs/summary.ts';
import type { Subject } from '../subject/contract.ts';
import type { Job } from '../workers/job.ts';
import type { Exploration, Proof } from './proof.ts';

/** The counts are absent if no length was counted. */
export interface ProvedSuite extends SuiteVerdict, Partial<Counts<string>>, Partial<Exploration> {
  readonly differing: readonly string[];
  readonly engine: Proof['engine'];
  readonly provedBy?: Proof['provedBy'];
  /** The lengths up to which it was decided whether anything mismatches, and up to which the counts go. */
  readonly decidedTo: number;
  readonly countedTo: number;
  /** Why those fall short of `length`, if not because of a failure. */
  readonly shortage?: string;
  readonly lengths: readonly (Omit<Counts<string>, 'differing'> & { readonly length: number })[];
}

export interface ProofSummary extends RunSummary<ProvedSuite> {
  /** The sequences were reasoned about, and not run. */
  readonly method: 'proved';
}

/** Why a suite that nothing refutes is not as it declares, as far as that shows without counts. */
function uncountedFailuresOf(
  { suite, doubtful }: Subject,
  { counterexample, isAllExcluded, defined }: Proof,
): string[] {
  if (counterexample) return [];
  return [
    ...vacuityOf(suite, { sequences: 1, excluded: isAllExcluded ? 1 : 0, defined }, doubtful),
    ...(suite.must === 'diverge' ? [NO_DIVERGENCE] : []),
  ];
}

/** A suite that was asked about every length has no bound, so its `length` is as far as the proof had to go. */
export function provedSuite({ subject, used }: Job, proof: Proof, isUnbounded = false): ProvedSuite {
  const { suite, fields, labels, doubtful } = subject;
  const { engine, decidedTo, counts, differing, counterexample, stoppedBy, defined, exploration, provedBy } =
    proof;
  const total = { ...sumCounts(counts, labels, 0n), ...(defined?.length && { defined }) };
  // A counterexample stands, however far the rest got.
  const threw = counterexample?.steps.at(-1)?.error !== undefined;
  const refuted =
    counterexample && (threw || suite.must === 'conform')
      ? [`a sequence of length ${counterexample.steps.length} ${threw ? 'throws' : 'mismatches'}`]
      : [];
  const failures =
    refuted.length > 0 || stoppedBy !== undefined
      ? refuted
      : counts.length > 0
        ? failuresOf(suite, total, doubtful)
        : uncountedFailuresOf(subject, proof);
  return {
    ...verdictOf(
      { ...suite, length: isUnbounded ? decidedTo : suite.length },
      failures,
      stoppedBy === undefined,
    ),
    engine,
    decidedTo,
    countedTo: counts.length - Number(proof.isLastPartial ?? false),
    shortage: stoppedBy,
    ...exploration,
    ...(provedBy && { everyLength: true, provedBy }),
    used: listed(used),
    compared: fields,
    ...(counts.length > 0 && mapCounts(total, String)),
    differing,
    lengths: counts.map((row, shorter) => {
      const { sequences, mismatches, errors, excluded, tally } = mapCounts(row, String);
      return { length: shorter + 1, sequences, mismatches, errors, excluded, tally };
    }),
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
  const complete = suites.every(({ shortage }) => shortage === undefined);
  return summarize(
    { complete, overrides: plan.overrides, suites, ...resultsOf(plan.text, records, suites), provenance },
    { method: 'proved' as const },
    {},
  );
}
