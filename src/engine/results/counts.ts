import type { Subject } from '../subject/contract.ts';
import type { Outcome } from './outcome.ts';

/** Some sequences of one length, by rank. `to` is excluded. */
export interface Range {
  readonly length: number;
  readonly from: number;
  readonly to: number;
}

/** A sweep counts in numbers. A proof counts in bigints, and writes them as decimal strings. */
export interface Counts<Count = number> {
  readonly sequences: Count;
  readonly mismatches: Count;
  /** Sequences on which the subject threw. They are neither compared nor tallied. */
  readonly errors: Count;
  /** Sequences that an assumption left out, or in which an event was not enabled. */
  readonly excluded: Count;
  /** Sequences by the oracle's label. */
  readonly tally: Readonly<Record<string, Count>>;
  /** The fields that differed on some sequence, sorted. */
  readonly differing: readonly string[];
  /** The doubtful fields that had a value on some sequence, sorted. Absent if none had. */
  readonly defined?: readonly string[];
}

/** How many of the sequences deserve a record. */
export const findingsIn = ({ mismatches, errors }: Counts) => mismatches + errors;

/** Completes some counts with the fields that they concern. */
export function withFields<Count>(
  totals: Omit<Counts<Count>, 'differing'>,
  differing: Iterable<string>,
  defined: Iterable<string>,
): Counts<Count> {
  const [first, second] = [differing, defined].map((fields) => [...new Set(fields)].sort());
  return { ...totals, differing: first, ...(second.length > 0 && { defined: second }) };
}

export function mapCounts<A, B>(counts: Counts<A>, change: (count: A) => B): Counts<B> {
  const [sequences, mismatches, errors, excluded] = [
    counts.sequences,
    counts.mismatches,
    counts.errors,
    counts.excluded,
  ].map((count) => change(count));
  const tally = Object.fromEntries(
    Object.entries(counts.tally).map(([label, count]) => [label, change(count)]),
  );
  return { ...counts, sequences, mismatches, errors, excluded, tally };
}

export function sumCounts<Count extends number | bigint>(
  parts: readonly Counts<Count>[],
  labels: readonly string[],
  zero: Count,
): Counts<Count> {
  const sum = (pick: (part: Counts<Count>) => Count) =>
    parts.reduce((total, part) => ((total as number) + (pick(part) as number)) as Count, zero);
  const totals = {
    sequences: sum(({ sequences }) => sequences),
    mismatches: sum(({ mismatches }) => mismatches),
    errors: sum(({ errors }) => errors),
    excluded: sum(({ excluded }) => excluded),
    tally: Object.fromEntries(labels.map((label) => [label, sum(({ tally }) => tally[label])])),
  };
  return withFields(
    totals,
    parts.flatMap(({ differing }) => differing),
    parts.flatMap(({ defined }) => defined ?? []),
  );
}

/** Counts outcomes as they come. */
export class Counter {
  #sequences = 0;
  #mismatches = 0;
  #errors = 0;
  #excluded = 0;
  readonly #tally: Float64Array;
  readonly #differing = new Set<string>();
  readonly #defined = new Set<string>();

  constructor(private readonly subject: Pick<Subject, 'labels'>) {
    this.#tally = new Float64Array(subject.labels.length);
  }

  add(outcome: Outcome, sequences = 1): void {
    this.#sequences += sequences;
    if (outcome.kind !== 'compared') {
      if (outcome.kind === 'error') this.#errors += sequences;
      else this.#excluded += sequences;
      return;
    }
    if (outcome.label >= 0) this.#tally[outcome.label] += sequences;
    if (outcome.defined.length > 0) for (const field of outcome.defined) this.#defined.add(field);
    if (outcome.differing.length === 0) return;
    this.#mismatches += sequences;
    for (const field of outcome.differing) this.#differing.add(field);
  }

  get counts(): Counts {
    const tally = Object.fromEntries(this.subject.labels.map((label, index) => [label, this.#tally[index]]));
    const totals = {
      sequences: this.#sequences,
      mismatches: this.#mismatches,
      errors: this.#errors,
      excluded: this.#excluded,
      tally,
    };
    return withFields(totals, this.#differing, this.#defined);
  }
}
