import { prefixesOf } from '../domain/space.ts';
import type { Parameters } from '../manifest/manifest.ts';
import { findingOf, type Finding, type MismatchRecord } from './records.ts';
import { isFinding } from '../interpreter/referee.ts';
import type { Scalar } from '../interpreter/interpreter.ts';

/** One sequence with the model and the oracle after each of its events. */
export interface Trace {
  readonly suite: string;
  readonly parameters: Parameters;
  readonly rank: string;
  /** Whether model and oracle agree after every event. */
  readonly agrees: boolean;
  readonly steps: readonly (Finding & { readonly event: unknown })[];
}

export async function traceOf(scalar: Scalar, rank: bigint): Promise<Trace> {
  const { subject } = scalar;
  const events = subject.space.sequence(rank);
  const outcomes = await scalar.examine(prefixesOf(events));
  return {
    suite: subject.suite.name,
    parameters: subject.parameters,
    rank: String(rank),
    agrees: !outcomes.some(isFinding),
    steps: outcomes.map((outcome, index) => ({ event: events[index], ...findingOf(subject, outcome) })),
  };
}

/** The line of mismatches.jsonl for a trace, if there is one. */
export function recordOfTrace(trace: Trace | undefined): string {
  if (!trace) return '';
  const { suite, parameters, rank, steps } = trace;
  const { model, oracle, fields, error } = steps[steps.length - 1];
  const record: MismatchRecord = {
    suite,
    parameters,
    rank,
    events: steps.map(({ event }) => event),
    model,
    oracle,
    fields,
    error,
  };
  return `${JSON.stringify(record)}\n`;
}
