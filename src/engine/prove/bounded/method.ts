import type { Budget } from '../budget.ts';
import type { Encoding } from './encoding.ts';

/** What a method found, by length from 1 and then by output, for as far as it got. */
export interface Decision {
  /** Whether the output holds on some sequence. */
  readonly possible: readonly (readonly boolean[])[];
  /** On how many sequences each counted output holds. Nothing is counted until this is asked. */
  readonly count: () => bigint[][];
  /** The bits of each event of the first sequence that mismatches or throws. */
  readonly witness: readonly (readonly boolean[])[] | undefined;
  /** The counted outputs after each event of one sequence, as the method ended up seeing them. */
  readonly evaluate: (events: readonly (readonly boolean[])[]) => boolean[][];
}

/** A way to decide. It can count the first `counted` outputs. */
export type Method = (
  encoding: Encoding,
  budget: Budget,
  aim: { readonly counted: number; readonly stopsAtFinding: boolean },
) => Decision;

/** The items up to and including the first that passes a test. */
export function* until<T>(items: Iterable<T>, isLast: (item: T) => boolean): Generator<T> {
  for (const item of items) {
    yield item;
    if (isLast(item)) return;
  }
}
