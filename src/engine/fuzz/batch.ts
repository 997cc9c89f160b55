// Some runs of the fuzzer on one thread.
import fc from 'fast-check';
import type { History } from '../../domain/space.ts';
import { isFinding } from '../referee.ts';
import type { Scalar } from '../scalar.ts';
import { HistoryArbitrary } from './arbitrary.ts';

export interface Batch {
  readonly runs: number;
  /** For each length from 1: how many comparisons there were, then how many had each label. */
  readonly reached: readonly (readonly number[])[];
  /** The rank of the first failure, once shrunk. */
  readonly failure?: bigint;
}

export async function fuzzBatch(
  scalar: Scalar,
  { seed, runs }: { seed: number; runs: number },
): Promise<Batch> {
  const { space, oracle } = scalar.subject;
  const reached = space.alphabets.map(() => new Array<number>(oracle.labels.length + 1).fill(0));
  let smallest: History | undefined;
  let fault: Error | undefined;

  async function holds(history: History): Promise<boolean> {
    const outcomes = await scalar.examinePrefixes(history);
    const failsAt = outcomes.findIndex(isFinding);
    for (const [index, outcome] of smallest ? [] : outcomes.entries()) {
      if (failsAt >= 0 && index > failsAt) break;
      if (outcome.kind === 'excluded') continue;
      reached[index][0]++;
      if (outcome.kind === 'compared' && outcome.label >= 0) reached[index][outcome.label + 1]++;
    }
    if (failsAt >= 0) smallest = history.slice(0, failsAt + 1);
    return failsAt < 0;
  }

  // A subject that hangs or dies is no counterexample, so it must not reach fast-check as one.
  const property = fc.asyncProperty(new HistoryArbitrary(space), async (history) =>
    fault ? true : holds(history).catch((error: unknown) => Boolean((fault = error as Error))),
  );
  const { numRuns } = await fc.check(property, { seed, numRuns: runs, plugins: [fc.unbiased()] });
  if (fault) throw fault;
  return { runs: numRuns, reached, failure: smallest && space.rank(smallest) };
}
