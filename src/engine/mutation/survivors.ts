// Finds out whether a mutant that the bounds missed differs at all.
import { keepIfBadInput } from '../../base/errors.ts';
import type { Settings } from '../../base/options.ts';
import { MAX_LENGTH, type Suite } from '../manifest/manifest.ts';
import { variantsOf } from '../manifest/variants.ts';
import type { mutateOptions } from '../options.ts';
import { obstacleToExploring, proveOne } from '../prove/methods.ts';
import { revived, type Trace } from '../results/trace.ts';
import type { Job, SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Bounds } from './bounds.ts';

export type Equivalence =
  /** No sequence within these longer bounds tells it from the specification. */
  | { readonly kind: 'equivalent'; readonly upTo: readonly Bounds[]; readonly everyLength?: true }
  /** A real fault, which the swept bounds are too small to catch. */
  | { readonly kind: 'gap'; readonly shortest: Trace }
  | { readonly kind: 'undecided'; readonly cause: string };

const LONG_BOUND = 24;
/** What cannot be proved is searched: this many sequences in order, and then this many at random. */
const SEARCH = { sequences: 2 ** 17, runs: 200 };
/** A survivor's states are explored for at most about this many steps. */
const EXPLORED_STEPS = 500_000;

/** The largest of some suites at a long bound, and the same with one more of each parameter that it lets vary. */
export function longSuitesOf(jobs: readonly Job[], chosenLength: number | undefined): Suite[] {
  const { subject } = jobs[jobs.length - 1];
  const largest = subject.suite;
  const long = Math.max(LONG_BOUND, ...jobs.map((job) => job.subject.suite.length + 1));
  // Exploring goes on until the states close.
  const length = chosenLength ?? (obstacleToExploring(subject) === undefined ? MAX_LENGTH : long);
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
  budget: Settings<typeof mutateOptions>,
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
  const upTo: Bounds[] = [];
  let everyLength = true;
  for (const job of jobs) {
    const { subject } = job;
    const handle = await handleOf(job);
    const isExplorable = obstacleToExploring(subject) === undefined;
    const attempt = {
      pool,
      handle,
      subject,
      steps: EXPLORED_STEPS,
      engine: isExplorable ? ('explorer' as const) : undefined,
    };
    const refused = (error: unknown) => (keepIfBadInput(causes, error), undefined);
    const proof = unprovable === undefined ? await proveOne(attempt, question).catch(refused) : undefined;
    const isSettled =
      proof &&
      (!proof.stoppedBy ||
        (budget.proveLength === undefined && isExplorable && proof.decidedTo >= LONG_BOUND));
    if (proof && !isSettled)
      causes.push(`${proof.stoppedBy ?? ''}, and only length ${proof.decidedTo} was decided`);
    const shortest = proof?.counterexample ?? (isSettled ? undefined : await search(pool, handle));
    if (shortest) return { kind: 'gap', shortest: revived(shortest) };
    upTo.push({ parameters: subject.suite.parameters, length: proof?.decidedTo ?? 0 });
    everyLength &&= proof?.exploration?.everyLength === true;
  }
  return causes.length > 0
    ? { kind: 'undecided', cause: causes[0] }
    : { kind: 'equivalent', upTo, ...(everyLength && { everyLength }) };
}
