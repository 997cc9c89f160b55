// Some runs of the fuzzer on one thread.
import fc from 'fast-check';
import type { History } from '../domain/space.ts';
import { isFinding } from '../interpreter/referee.ts';
import type { Scalar } from '../interpreter/interpreter.ts';
import { HistoryArbitrary } from './arbitrary.ts';

export interface Batch {
  readonly runs: number;
  /** For each length from 1: how many comparisons there were, then how many had each label. */
  readonly reached: readonly (readonly number[])[];
  /** The rank of the first failure, once shrunk. */
  readonly failure?: bigint;
}

/** Each call to the subject starts a watchdog, so histories go in groups of about this many steps. */
const STEPS_PER_GROUP = 20_000;

async function shrink(scalar: Scalar, arbitrary: HistoryArbitrary, failing: History): Promise<History> {
  let smallest = failing;
  let fault: Error | undefined;
  async function holds(history: History): Promise<boolean> {
    const failsAt = (await scalar.follow([history])).findIndex(isFinding);
    if (failsAt >= 0) smallest = history.slice(0, failsAt + 1);
    return failsAt < 0;
  }
  // A subject that hangs or dies is no counterexample, so it must not reach fast-check as one.
  const property = fc.asyncProperty(arbitrary, async (history) =>
    fault ? true : holds(history).catch((error: unknown) => Boolean((fault = error as Error))),
  );
  await fc.check(property, { examples: [[failing]], numRuns: 1, seed: 0 });
  if (fault) throw fault;
  return smallest;
}

export async function fuzzBatch(
  scalar: Scalar,
  { seed, runs }: { seed: number; runs: number },
): Promise<Batch> {
  const { space, oracle } = scalar.subject;
  const { length } = space.alphabets;
  const reached = space.alphabets.map(() => new Array<number>(oracle.labels.length + 1).fill(0));
  const arbitrary = new HistoryArbitrary(space);
  const histories = fc.sample(arbitrary, { seed, numRuns: runs });
  const size = Math.ceil((2 * STEPS_PER_GROUP) / length ** 2);
  for (let first = 0; first < runs; first += size) {
    const outcomes = await scalar.follow(histories.slice(first, first + size));
    for (const [index, outcome] of outcomes.entries()) {
      const row = reached[index % length];
      if (outcome.kind !== 'excluded') row[0]++;
      if (outcome.kind === 'compared' && outcome.label >= 0) row[outcome.label + 1]++;
      if (!isFinding(outcome)) continue;
      const run = first + Math.floor(index / length);
      return { runs: run + 1, reached, failure: space.rank(await shrink(scalar, arbitrary, histories[run])) };
    }
  }
  return { runs, reached };
}
