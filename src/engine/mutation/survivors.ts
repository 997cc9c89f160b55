// Finds out whether a mutant that the bounds missed differs at all.
import { keepIfBadInput } from '../../base/errors.ts';
import type { Suite } from '../manifest/manifest.ts';
import { variantsOf } from '../manifest/variants.ts';
import type { BudgetSettings } from '../options.ts';
import { race } from '../prove/race.ts';
import { revived, type Trace } from '../results/trace.ts';
import type { Job, SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Bounds } from './bounds.ts';

export type Equivalence =
  /** No sequence within these longer bounds tells it from the specification. */
  | { readonly kind: 'equivalent'; readonly upTo: readonly Bounds[] }
  /** A real fault, which the swept bounds are too small to catch. */
  | { readonly kind: 'gap'; readonly shortest: Trace }
  | { readonly kind: 'undecided'; readonly cause: string };

const LONG_BOUND = 24;
/** What cannot be proved is searched: this many sequences in order, and then this many at random. */
const SEARCH = { sequences: 2 ** 17, runs: 500 };

/** The largest of some suites at a long bound, and the same with one more of each parameter that it lets vary. */
export function longSuitesOf(suites: readonly Suite[], chosenLength: number | undefined): Suite[] {
  const largest = suites[suites.length - 1];
  const length = chosenLength ?? Math.max(LONG_BOUND, ...suites.map((suite) => suite.length + 1));
  const variants = variantsOf(largest, (name, [, most]) => {
    const value = Number(largest.parameters[name]);
    return [value, Math.min(value + 1, most)];
  });
  return variants.map((parameters) => ({ ...largest, parameters, length }));
}

async function search(pool: Pool, handle: SubjectHandle): Promise<Trace | undefined> {
  const swept = await pool.run(handle, { name: 'firstFinding', input: SEARCH.sequences });
  if (swept) return swept;
  const { failure } = await pool.run(handle, { name: 'fuzz', input: { seed: 0, runs: SEARCH.runs } });
  return failure === undefined ? undefined : pool.run(handle, { name: 'trace', input: failure });
}

/** `handleOf` gives the mutant in the place of a job's model. `unprovable` says why the model itself could not be proved, if so. */
export async function settle(
  pool: Pool,
  jobs: readonly Job[],
  handleOf: (job: Job) => Promise<SubjectHandle>,
  budget: BudgetSettings,
  unprovable?: string,
): Promise<Equivalence> {
  const question = {
    seconds: budget.maxSeconds,
    megabytes: budget.maxMemory,
    counting: false,
    bail: true,
    seed: '',
  };
  const causes = unprovable === undefined ? [] : [unprovable];
  for (const job of jobs) {
    const handle = await handleOf(job);
    const refused = (error: unknown) => (keepIfBadInput(causes, error), undefined);
    const proof = unprovable === undefined ? await race(pool, handle, question).catch(refused) : undefined;
    if (proof?.stoppedBy) causes.push(`${proof.stoppedBy} after length ${proof.decidedTo}`);
    const shortest =
      proof?.counterexample ?? (proof && !proof.stoppedBy ? undefined : await search(pool, handle));
    if (shortest) return { kind: 'gap', shortest: revived(shortest) };
  }
  return causes.length > 0
    ? { kind: 'undecided', cause: causes[0] }
    : {
        kind: 'equivalent',
        upTo: jobs.map(({ subject: { suite } }) => ({ parameters: suite.parameters, length: suite.length })),
      };
}
