// The outputs of a subject's circuit. Kernels and diagrams know them only by position, and the order is decided here alone.
import type { Subject } from '../subject/contract.ts';
import { withFields, type Counts } from './counts.ts';
import type { Outcome } from './outcome.ts';

/** Something for each output: its gate, its count, or whether it holds. */
export interface Signals<T> {
  readonly mismatch: T;
  readonly error: T;
  readonly excluded: T;
  readonly labels: readonly T[];
  /** One for each field compared. */
  readonly differences: readonly T[];
  /** One for each doubtful field. */
  readonly defined: readonly T[];
}

type Shape = Pick<Subject, 'labels' | 'fields' | 'doubtful'>;

/** The outputs that are counted come first. Of the rest, it matters only whether they ever hold. */
export const inOrder = <T>({ mismatch, error, excluded, labels, differences, defined }: Signals<T>): T[] => [
  mismatch,
  error,
  excluded,
  ...labels,
  ...differences,
  ...defined,
];

export const countedSignals = ({ labels }: Pick<Signals<unknown>, 'labels'>) => 3 + labels.length;

export function byName<T>(
  [mismatch, error, excluded, ...rest]: readonly T[],
  { labels, fields }: Shape,
): Signals<T> {
  const next = (count: number) => rest.splice(0, count);
  return {
    mismatch,
    error,
    excluded,
    labels: next(labels.length),
    differences: next(fields.length),
    defined: rest,
  };
}

/** The outputs that make a sequence a finding. */
export const findingsAmong = <T>([mismatch, error]: readonly T[]) => [mismatch, error] as const;

/** `totals` needs only the counted outputs. `seen` says which outputs ever held. */
export function countsOf<Count>(
  sequences: Count,
  totals: Signals<Count>,
  seen: Signals<unknown>,
  { labels, fields, doubtful }: Shape,
): Counts<Count> {
  const tally = Object.fromEntries(labels.map((label, index) => [label, totals.labels[index]]));
  return withFields(
    { sequences, mismatches: totals.mismatch, errors: totals.error, excluded: totals.excluded, tally },
    fields.filter((_, index) => seen.differences[index]),
    doubtful.filter((_, index) => seen.defined[index]),
  );
}

export function signalsOf(outcome: Outcome, { labels, fields, doubtful }: Shape): Signals<boolean> {
  const { label = -1, differing = [], defined = [] } = outcome.kind === 'compared' ? outcome : {};
  return {
    mismatch: differing.length > 0,
    error: outcome.kind === 'error',
    excluded: outcome.kind === 'excluded',
    labels: labels.map((_, index) => index === label),
    differences: fields.map((field) => differing.includes(field)),
    defined: doubtful.map((field) => defined.includes(field)),
  };
}
