import { formatJson } from '../../base/json.ts';
import { seededRandom } from '../../base/random.ts';
import type { Suite } from '../manifest/manifest.ts';
import { select } from '../manifest/selection.ts';
import { variantsOf } from '../manifest/variants.ts';
import { fuzzOptions, settingsOf, type FuzzOptions, type ProgressListener } from '../options.ts';
import { sumCounts, type Counts } from '../results/counts.ts';
import { recordOfTrace, revived, type Trace } from '../results/trace.ts';
import { vacuityOf } from '../results/verdict.ts';
import { resultsOf } from '../runs/files.ts';
import { withFolder } from '../runs/folder.ts';
import { basePlan, type FuzzPlan } from '../runs/plan.ts';
import { startProvenance, type Provenance } from '../runs/provenance.ts';
import { listed, summarize, verdictOf, type RunSummary, type SuiteVerdict } from '../runs/summary.ts';
import { preflight } from '../workers/preflight.ts';
import { Job, requireFile } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';

/** Its `parameters` are those of the last history tried. Smaller ones are tried first. */
export interface FuzzedSuite extends SuiteVerdict {
  readonly engine: 'scalar';
  readonly runs: number;
  /** How many comparisons were made, one after each event, and how many more an assumption or `enabled` left out. */
  readonly events: number;
  readonly excluded: number;
  /** The greatest length at which anything was compared. */
  readonly longest: number;
  /** The comparisons by the length of the history so far, and by the oracle's label. */
  readonly reached: readonly {
    readonly from: number;
    readonly to: number;
    readonly events: number;
    readonly tally: Readonly<Record<string, number>>;
  }[];
  /** The first failure, shrunk. */
  readonly failure?: Trace;
}

/** It depends only on the subject and the seed. */
export interface FuzzResult extends Pick<RunSummary<FuzzedSuite>, 'ok' | 'overrides' | 'suites'> {
  readonly seed: number;
}

type Origin = Parameters<typeof Job.of>[1];

const DEFAULT_LENGTH = 64;
const RUNS_PER_TASK = 50;

const comparedIn = ({ sequences, excluded }: Counts) => sequences - excluded;

/** Lengths 1, 2 to 3, 4 to 7 and so on, the last group taking in the bound. */
function groupByLength(lengths: readonly Counts[], labels: readonly string[]): FuzzedSuite['reached'] {
  const groups = [];
  const longest = lengths.findLastIndex((counts) => comparedIn(counts) > 0) + 1;
  for (let from = 1, to = 0; to < longest; from *= 2) {
    to = from * 2 >= longest && from > 1 ? longest : from * 2 - 1;
    const counts = sumCounts(lengths.slice(from - 1, to), labels, 0);
    groups.push({ from, to, events: comparedIn(counts), tally: counts.tally });
  }
  return groups;
}

function failuresOf(
  { suite, doubtful }: Job['subject'],
  total: Counts,
  failure: Trace | undefined,
): string[] {
  if (failure?.steps.some(({ error }) => error)) return ['it threw'];
  if (suite.must === 'diverge') return failure ? [] : ['it did not diverge'];
  return failure ? ['it mismatched'] : vacuityOf(suite, total, doubtful);
}

/** A parameter that the user has set does not vary. */
const isSet = ({ overrides }: FuzzPlan, name: string) =>
  overrides.some((override) => override.startsWith(`--set ${name}=`));

async function fuzzSuite(
  pool: Pool,
  suite: Suite,
  origin: Origin,
  plan: FuzzPlan,
  advance: (runs: number) => void,
): Promise<FuzzedSuite> {
  const random = seededRandom(`${plan.seed}/${suite.name}`);
  async function load(parameters: Suite['parameters']): Promise<Job> {
    const job = await Job.of({ ...suite, parameters }, origin);
    await preflight(pool, [job]);
    return job;
  }
  function* tasks() {
    const variants = variantsOf(suite, (name, declared) => (isSet(plan, name) ? undefined : declared));
    for (const [index, parameters] of variants.entries()) {
      const share = (upTo: number) => Math.floor((plan.runs * upTo) / variants.length);
      let loading: Promise<Job> | undefined;
      for (let left = share(index + 1) - share(index); left > 0; left -= RUNS_PER_TASK) {
        yield {
          loading: (loading ??= load(parameters)),
          input: { seed: Number(random(2n ** 31n)), runs: Math.min(left, RUNS_PER_TASK) },
        };
      }
    }
  }
  const batches = pool.inOrder(tasks(), async ({ loading, input }) => {
    const job = await loading;
    return { job, batch: await pool.run(job, { name: 'fuzz', input }) };
  });

  let lengths: readonly Counts[] = [];
  let runs = 0;
  let last!: Job;
  let failure: Trace | undefined;
  for await (const { job, batch } of batches) {
    last = job;
    lengths = batch.lengths.map((counts, index) =>
      sumCounts([counts, ...lengths.slice(index, index + 1)], job.subject.labels, 0),
    );
    runs += batch.runs;
    advance(batch.runs);
    if (batch.failure === undefined) continue;
    failure = revived(await pool.run(job, { name: 'trace', input: batch.failure }));
    break;
  }
  advance(plan.runs - runs);

  const { subject, used } = last;
  const total = sumCounts(lengths, subject.labels, 0);
  const reached = groupByLength(lengths, subject.labels);
  return {
    ...verdictOf(subject.suite, failuresOf(subject, total, failure), true),
    engine: 'scalar',
    used: listed(used),
    compared: subject.fields,
    runs,
    events: comparedIn(total),
    excluded: total.excluded,
    longest: reached.at(-1)?.to ?? 0,
    reached,
    failure,
  };
}

/** Carries out a plan. The same plan always gives the same results. */
export async function fuzzSuites(
  pool: Pool,
  plan: FuzzPlan,
  origin: Origin,
  { threads, observer }: { threads: number; observer: ProgressListener },
): Promise<FuzzedSuite[]> {
  const total = plan.runs * plan.suites.length;
  if (!origin.inline) pool.start(Math.min(threads, Math.ceil(total / RUNS_PER_TASK)));
  observer.start?.({ unit: 'run', total, done: 0, threads: pool.threads });
  let done = 0;
  const fuzzed: FuzzedSuite[] = [];
  for (const { suite } of plan.suites)
    fuzzed.push(await fuzzSuite(pool, suite, origin, plan, (more) => observer.progress?.((done += more))));
  return fuzzed;
}

export const recordsOfFuzz = (suites: readonly FuzzedSuite[]) =>
  suites.map(({ failure }) => recordOfTrace(failure)).join('');

export function summarizeFuzz(
  { overrides, seed }: FuzzPlan,
  planText: string,
  suites: readonly FuzzedSuite[],
  records: string,
  provenance: Provenance,
) {
  const results = { complete: true, overrides, suites, ...resultsOf(planText, records, suites), provenance };
  return summarize(results, { exhaustive: false }, { seed });
}

/** Checks a subject after every event of random histories, far past the bounds of a sweep. */
export async function fuzz(options: FuzzOptions): Promise<FuzzResult> {
  const settings = settingsOf(fuzzOptions, options, 'fuzz');
  const { runs, seed } = settings;
  const finishProvenance = startProvenance(settings);
  const selection = await select(settings);
  if (settings.out !== undefined) requireFile(selection, 'writing a run');
  const suites = selection.suites.map((suite) => ({
    ...suite,
    length: settings.length ?? suite.fuzz?.length ?? Math.max(suite.length, DEFAULT_LENGTH),
  }));
  const plan = {
    ...basePlan('fuzz', selection),
    runs,
    seed,
    suites: suites.map((suite) => ({ suite })),
  };
  const planText = formatJson(plan);

  return withFolder(settings.out, { planText, files: selection.sources.files }, (folder) =>
    withPool(settings.signal, async (pool) => {
      const fuzzed = await fuzzSuites(pool, plan, selection, settings);
      const records = recordsOfFuzz(fuzzed);
      const summary = summarizeFuzz(plan, planText, fuzzed, records, await finishProvenance(pool.threads));
      folder?.finishWith(records, summary);
      return { ok: summary.ok, seed, overrides: summary.overrides, suites: fuzzed };
    }),
  );
}
