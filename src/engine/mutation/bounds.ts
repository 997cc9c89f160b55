import { isDeepStrictEqual } from 'node:util';
import type { Parameters, Suite } from '../manifest/manifest.ts';
import { variantsOf } from '../manifest/variants.ts';

export interface Bounds {
  readonly parameters: Parameters;
  readonly length: number;
}

/** Some suites of one model, and the same with each smaller value of the parameters that they let vary. Smallest first. */
export function laddersOf(suites: readonly Suite[]): Suite[] {
  const rungs: Suite[] = [];
  for (const suite of suites) {
    for (const parameters of variantsOf(suite, (name, [least]) => [least, Number(suite.parameters[name])])) {
      const same = rungs.findIndex((rung) => isDeepStrictEqual(rung.parameters, parameters));
      if (same < 0) rungs.push({ ...suite, parameters });
      else if (rungs[same].length < suite.length) rungs[same] = { ...suite, parameters };
    }
  }
  return rungs;
}

/**
 * The smallest bounds that kill some mutants, given the length at which each rung kills each of them.
 * If no one rung kills them all, each takes those that no smaller one kills.
 */
export function smallestBounds(
  rungs: readonly Suite[],
  kills: readonly (readonly (number | undefined)[])[],
  sizeOf: (rung: number, length: number) => bigint,
): Bounds[] {
  const needed = (rung: number, mutants: typeof kills) => ({
    parameters: rungs[rung].parameters,
    length: Math.max(0, ...mutants.map((lengths) => lengths[rung] ?? Infinity)),
  });
  const alone = rungs.flatMap((_, rung) => {
    const bounds = needed(rung, kills);
    return bounds.length > 0 && bounds.length < Infinity
      ? [{ bounds, size: sizeOf(rung, bounds.length) }]
      : [];
  });
  if (alone.length > 0) return [alone.reduce((a, b) => (b.size < a.size ? b : a)).bounds];
  const firstKilledBy = (rung: number) => kills.filter((lengths) => lengths.findIndex(Boolean) === rung);
  return rungs.map((_, rung) => needed(rung, firstKilledBy(rung))).filter(({ length }) => length > 0);
}
