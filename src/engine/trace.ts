import type { History } from '../domain/space.ts';
import type { Parameters } from '../subjects/manifest.ts';
import { findingOf, type Finding } from './records.ts';
import { isFinding } from './referee.ts';
import type { Scalar } from './scalar.ts';

/** One sequence with the model and the oracle after each of its events. */
export interface Trace {
  readonly suite: string;
  readonly parameters: Parameters;
  readonly rank: string;
  /** Whether model and oracle agree after the last event. */
  readonly agrees: boolean;
  readonly steps: readonly (Finding & { readonly event: unknown })[];
}

export function traceOf(scalar: Scalar, events: History): Trace {
  const { subject } = scalar;
  const outcomes = scalar.examine(events.map((_, index) => events.slice(0, index + 1)));
  return {
    suite: subject.suite.name,
    parameters: subject.parameters,
    rank: String(subject.space.rank(events)),
    agrees: !isFinding(outcomes[outcomes.length - 1]),
    steps: outcomes.map((outcome, index) => ({ event: events[index], ...findingOf(subject, outcome) })),
  };
}
