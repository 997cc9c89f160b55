import type { Parameters } from '../subject/define.ts';
import type { Comparison } from './outcome.ts';
import { recordLine } from './records.ts';
import { decode } from './values.ts';

/** One sequence, with the comparison after each of its events. */
export interface Trace {
  readonly suite: string;
  readonly parameters: Parameters;
  readonly rank: string;
  /** Whether all is as it should be after every event. */
  readonly agrees: boolean;
  /** What the model is held to, where that is not an oracle. */
  readonly against?: 'reference' | 'invariants';
  readonly steps: readonly (Comparison & { readonly event: unknown })[];
}

/** The line of mismatches.jsonl for a trace, if there is one. */
export function recordOfTrace(trace: Trace | undefined): string {
  if (!trace) return '';
  const { suite: name, parameters, rank, steps } = trace;
  const { model, oracle, fields, uncompared, error } = JSON.parse(JSON.stringify(steps.at(-1))) as Comparison;
  const events = steps.map(({ event }) => event);
  return recordLine({ name, parameters }, rank, events, { model, oracle, fields, uncompared, error });
}

/** A trace whose values are real again, for a caller of the library. As JSON it is still tagged, so nothing is lost. */
export function revived(trace: Trace): Trace {
  const steps = trace.steps.map((step) => {
    const decoded = { ...(decode({ ...step, event: null }) as Comparison), event: step.event };
    return Object.defineProperty(decoded, 'toJSON', { value: () => step });
  });
  return { ...trace, steps };
}
