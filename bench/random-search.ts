// fast-check on a subject's own events and reference, with none of stepsweep's engines in the way.
import * as fc from 'fast-check';
import { median, timed } from './measure.ts';
import type { byHand } from './subject-files.ts';

export const SEEDS = 9;
export const DEFAULT_RUNS = 100;

export const ARRAYS: Record<string, fc.ArrayConstraints> = {
  'default arrays': {},
  'long arrays': { maxLength: 100, size: 'max' },
};

export interface Search {
  /** The median over the seeds, with shrinking. A seed that finds nothing counts as Infinity. */
  readonly seconds: number;
  readonly foundInDefaultRuns: number;
  /** The length of the shrunk counterexample of each seed that found one. */
  readonly lengths: readonly number[];
}

/** Runs each seed until it fails or the time is up. Its first 100 runs are those of a check at the defaults. */
export async function searchAtRandom(
  { events, holds }: Awaited<ReturnType<typeof byHand>>,
  arrays: fc.ArrayConstraints,
  capSeconds: number,
): Promise<Search> {
  const histories = fc.array(fc.constantFrom(...events), arrays);
  const property = fc.property(histories, (history) => holds(history, true));
  const check = (seed: number) =>
    new Promise<fc.RunDetails<[unknown[]]>>((resolve, reject) => {
      const plugins = [fc.interruptAfterTimeLimit(capSeconds * 1000), () => ({ onAllRunsComplete: resolve })];
      fc.assert(property, { seed, numRuns: Number.MAX_SAFE_INTEGER, noDefaultPlugins: true, plugins }).catch(
        reject,
      );
    });
  const searches = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { result, seconds } = await timed(() => check(seed));
    const length = result.counterexample?.[0].length;
    searches.push({ length, runs: result.numRuns, seconds: length === undefined ? Infinity : seconds });
  }
  return {
    seconds: median(searches).seconds,
    foundInDefaultRuns: searches.filter(({ length, runs }) => length !== undefined && runs <= DEFAULT_RUNS)
      .length,
    lengths: searches.flatMap(({ length }) => length ?? []),
  };
}
