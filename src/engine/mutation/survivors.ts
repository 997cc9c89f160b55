// Asks the prover whether a mutant that the bounds missed differs at all.
import { keepIfBadInput } from '../../base/errors.ts';
import { Job } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import { race } from '../prove/race.ts';
import type { Trace } from '../results/trace.ts';
import type { BudgetOptions } from '../prove/prove.ts';
import { bundle } from '../loader/bundle.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Sources } from '../loader/sources.ts';
import { variantsOf } from '../manifest/variants.ts';
import type { Bounds } from './bounds.ts';

export type Judgement =
  /** No sequence within these longer bounds tells it from the oracle. */
  | { readonly kind: 'equivalent'; readonly upTo: readonly Bounds[] }
  /** A real fault, which the swept bounds are too small to catch. */
  | { readonly kind: 'gap'; readonly shortest: Trace }
  | { readonly kind: 'undecided'; readonly cause: string };

const LONG_BOUND = 24;

/** The largest of some suites at a long bound, and the same with one more of each parameter that it lets vary. */
export function longSuitesOf(rungs: readonly Suite[], chosenLength: number | undefined): Suite[] {
  const largest = rungs[rungs.length - 1];
  const length = chosenLength ?? Math.max(LONG_BOUND, ...rungs.map((rung) => rung.length + 1));
  const variants = variantsOf(largest, (name, [, most]) => {
    const value = Number(largest.parameters[name]);
    return [value, Math.min(value + 1, most)];
  });
  return variants.map((parameters) => ({ ...largest, parameters, length }));
}

export async function judge(
  pool: Pool,
  suites: readonly Suite[],
  sources: Sources,
  budget: Required<BudgetOptions>,
): Promise<Judgement> {
  const question = { seconds: budget.maxSeconds, megabytes: budget.maxMemory, counting: false, seed: '' };
  const causes: string[] = [];
  try {
    for (const suite of suites) {
      const { counterexample, shortage, decidedTo } = await race(
        pool,
        new Job(bundle(suite, sources)),
        question,
      );
      if (counterexample) return { kind: 'gap', shortest: counterexample };
      if (shortage) causes.push(`${shortage} after length ${decidedTo}`);
    }
  } catch (error) {
    keepIfBadInput(causes, error);
  }
  return causes.length > 0
    ? { kind: 'undecided', cause: causes[0] }
    : { kind: 'equivalent', upTo: suites.map(({ parameters, length }) => ({ parameters, length })) };
}
