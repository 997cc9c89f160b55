import type { Subject } from '../subject/subject.ts';
import type { Outcome } from '../interpreter/referee.ts';

/** Some sequences of one length, by rank. `to` is excluded. */
export interface Range {
  readonly length: number;
  readonly from: number;
  readonly to: number;
}

export interface Counts {
  sequences: number;
  mismatches: number;
  /** Sequences on which the model or the oracle threw. They are neither compared nor tallied. */
  errors: number;
  /** Sequences that the suite's assumption left out. */
  excluded: number;
  /** Sequences by the oracle's label. */
  tally: Record<string, number>;
  /** The fields that differed on some sequence, sorted. */
  differing: string[];
}

/** How many of the sequences deserve a record. */
export const findingsIn = ({ mismatches, errors }: Counts) => mismatches + errors;

export function sumCounts(parts: Iterable<Counts>, labels: readonly string[] = []): Counts {
  const sum: Counts = { sequences: 0, mismatches: 0, errors: 0, excluded: 0, tally: {}, differing: [] };
  for (const label of labels) sum.tally[label] = 0;
  for (const part of parts) {
    sum.sequences += part.sequences;
    sum.mismatches += part.mismatches;
    sum.errors += part.errors;
    sum.excluded += part.excluded;
    for (const [label, count] of Object.entries(part.tally))
      sum.tally[label] = (sum.tally[label] ?? 0) + count;
    if (part.differing.length > 0) sum.differing = [...new Set([...sum.differing, ...part.differing])].sort();
  }
  return sum;
}

/** Counts outcomes one at a time. */
export class Counter {
  #sequences = 0;
  #mismatches = 0;
  #errors = 0;
  #excluded = 0;
  readonly #tally: Float64Array;
  readonly #differing = new Set<string>();

  constructor(private readonly subject: Subject) {
    this.#tally = new Float64Array(subject.oracle.labels.length);
  }

  add(outcome: Outcome): void {
    this.#sequences++;
    if (outcome.kind !== 'compared') {
      if (outcome.kind === 'error') this.#errors++;
      else this.#excluded++;
      return;
    }
    if (outcome.label >= 0) this.#tally[outcome.label]++;
    if (outcome.differing.length === 0) return;
    this.#mismatches++;
    for (const field of outcome.differing) this.#differing.add(field);
  }

  get counts(): Counts {
    return {
      sequences: this.#sequences,
      mismatches: this.#mismatches,
      errors: this.#errors,
      excluded: this.#excluded,
      tally: Object.fromEntries(
        this.subject.oracle.labels.map((label, index) => [label, this.#tally[index]]),
      ),
      differing: [...this.#differing].sort(),
    };
  }
}
