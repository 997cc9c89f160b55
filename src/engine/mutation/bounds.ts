import { isDeepStrictEqual } from 'node:util';
import type { Suite } from '../manifest/manifest.ts';
import type { Parameters } from '../subject/define.ts';
import { variantsOf } from '../manifest/variants.ts';

export interface Bounds {
  readonly parameters: Parameters;
  readonly length: number;
}

/** Some suites of one model, and the same with each smaller value of the parameters that they let vary. Smallest first. */
export function withSmallerParameters(declared: readonly Suite[]): Suite[] {
  const suites: Suite[] = [];
  for (const suite of declared) {
    for (const parameters of variantsOf(suite, (name, [least]) => [least, Number(suite.parameters[name])])) {
      const same = suites.findIndex((other) => isDeepStrictEqual(other.parameters, parameters));
      if (same < 0) suites.push({ ...suite, parameters });
      else if (suites[same].length < suite.length) suites[same] = { ...suite, parameters };
    }
  }
  return suites;
}

/**
 * The smallest bounds that kill some mutants, given the length at which each suite kills each of them.
 * If no one suite kills them all, each takes those that no smaller one kills.
 */
export function smallestBounds(
  suites: readonly Suite[],
  kills: readonly (readonly (number | undefined)[])[],
  sizeOf: (index: number, length: number) => bigint,
): Bounds[] {
  const needed = (index: number, mutants: typeof kills) => ({
    parameters: suites[index].parameters,
    length: Math.max(0, ...mutants.map((lengths) => lengths[index] ?? Infinity)),
  });
  const alone = suites.flatMap((_, index) => {
    const bounds = needed(index, kills);
    return bounds.length > 0 && bounds.length < Infinity
      ? [{ bounds, size: sizeOf(index, bounds.length) }]
      : [];
  });
  if (alone.length > 0) return [alone.reduce((a, b) => (b.size < a.size ? b : a)).bounds];
  const firstKilledBy = (index: number) => kills.filter((lengths) => lengths.findIndex(Boolean) === index);
  return suites.map((_, index) => needed(index, firstKilledBy(index))).filter(({ length }) => length > 0);
}
