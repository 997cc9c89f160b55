import { randomInt } from 'node:crypto';
import * as v from 'valibot';
import { formatJson, validate, wholeNumber } from '../../base/json.ts';
import { seededRandom } from '../../base/random.ts';
import type { Batch } from './batch.ts';
import { Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import { recordOfTrace, type Trace } from '../results/trace.ts';
import { bundle } from '../loader/bundle.ts';
import type { Parameters, Suite } from '../manifest/manifest.ts';
import { select, subjectOptionEntries, type SubjectOptions } from '../manifest/selection.ts';
import type { Sources } from '../loader/sources.ts';
import { variantsOf } from '../manifest/variants.ts';
import { outSchema, workOptionEntries, type WorkOptions } from '../sweep/compute.ts';
import { hashesOf } from '../runs/files.ts';
import { withFolder } from '../runs/folder.ts';
import { basePlan, RUN_FORMAT } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';

export interface FuzzOptions extends SubjectOptions, WorkOptions {
  /** How many histories to try for each suite. The default is 5,000. */
  readonly runs?: number;
  /** The default is random. The same seed gives the same result on any number of threads. */
  readonly seed?: number;
  /** A folder for the result, from which a failure can be replayed. */
  readonly out?: string;
}

export interface FuzzedSuite {
  readonly name: string;
  readonly ok: boolean;
  readonly must: Suite['must'];
  readonly engine: 'scalar';
  readonly runs: number;
  /** How many times model and oracle were compared: once after every event. */
  readonly events: number;
  readonly longest: number;
  /** The parameters of the last history tried. Smaller ones are tried first. */
  readonly parameters: Parameters;
  /** The comparisons by the length of the history so far, and by the oracle's label. */
  readonly reached: readonly {
    readonly from: number;
    readonly to: number;
    readonly events: number;
    readonly tally: Record<string, number>;
  }[];
  /** The first failure, shrunk. */
  readonly failure?: Trace;
}

export interface FuzzResult {
  readonly ok: boolean;
  readonly seed: number;
  readonly overrides: readonly string[];
  readonly suites: readonly FuzzedSuite[];
}

const optionsSchema = v.strictObject({
  ...subjectOptionEntries,
  ...workOptionEntries,
  runs: v.optional(wholeNumber(1), 5000),
  seed: v.optional(wholeNumber(Number.MIN_SAFE_INTEGER), () => randomInt(2 ** 31)),
  out: outSchema,
});

const DEFAULT_LENGTH = 64;
const RUNS_PER_TASK = 50;

/** Lengths 1, 2 to 3, 4 to 7 and so on, the last group taking in the bound. */
function groupByLength(batches: readonly number[][], labels: readonly string[]): FuzzedSuite['reached'] {
  const groups = [];
  const longest = batches.findLastIndex(([events]) => events > 0) + 1;
  for (let from = 1, to = 0; to < longest; from *= 2) {
    to = from * 2 >= longest && from > 1 ? longest : from * 2 - 1;
    const total = (column: number) => batches.slice(from - 1, to).reduce((sum, row) => sum + row[column], 0);
    groups.push({
      from,
      to,
      events: total(0),
      tally: Object.fromEntries(labels.map((label, index) => [label, total(index + 1)])),
    });
  }
  return groups;
}

async function fuzzSuite(
  pool: Pool,
  suite: Suite,
  sources: Sources,
  settings: { runs: number; seed: number; set: Parameters },
  advance: (runs: number) => void,
): Promise<FuzzedSuite> {
  const random = seededRandom(`${settings.seed}/${suite.name}`);
  function* tasks() {
    const variants = variantsOf(suite, (name, declared) => (name in settings.set ? undefined : declared));
    for (const [index, parameters] of variants.entries()) {
      const share = (upTo: number) => Math.floor((settings.runs * upTo) / variants.length);
      let job: Job | undefined;
      for (let left = share(index + 1) - share(index); left > 0; left -= RUNS_PER_TASK) {
        job ??= new Job(bundle({ ...suite, parameters }, sources));
        yield { job, input: { seed: Number(random(2n ** 31n)), runs: Math.min(left, RUNS_PER_TASK) } };
      }
    }
  }

  const reached: number[][] = [];
  let [runs, parameters, labels] = [0, suite.parameters, [] as readonly string[]];
  let failure: Trace | undefined;
  const work = async ({
    job,
    input,
  }: {
    job: Job;
    input: { seed: number; runs: number };
  }): Promise<[Job, Batch]> => [job, await pool.run(job, { name: 'fuzz', input })];
  for await (const [job, batch] of pool.inOrder(tasks(), work)) {
    ({
      parameters,
      oracle: { labels },
    } = job.subject);
    batch.reached.forEach(
      (row, index) =>
        (reached[index] = row.map((count, column) => count + (reached.at(index)?.[column] ?? 0))),
    );
    runs += batch.runs;
    advance(batch.runs);
    if (batch.failure === undefined) continue;
    failure = await pool.run(job, { name: 'trace', input: batch.failure });
    break;
  }
  advance(settings.runs - runs);

  const groups = groupByLength(reached, labels);
  const diverged = failure !== undefined && !failure.steps.some(({ error }) => error);
  const events = groups.reduce((sum, group) => sum + group.events, 0);
  const ok = suite.must === 'conform' ? failure === undefined && events > 0 : diverged;
  return {
    name: suite.name,
    ok,
    must: suite.must,
    engine: 'scalar',
    runs,
    events,
    longest: groups.at(-1)?.to ?? 0,
    parameters,
    reached: groups,
    failure,
  };
}

/** Compares model and oracle after every event of random histories, far past the bounds of a sweep. */
export async function fuzz(options: FuzzOptions = {}): Promise<FuzzResult> {
  const settings = validate(optionsSchema, options, 'fuzz');
  const { runs, seed, threads, observer } = settings;
  const finishProvenance = startProvenance(options);
  const selection = select(settings);
  const suites = selection.suites.map((suite) => ({
    ...suite,
    length: settings.length ?? suite.fuzz?.length ?? Math.max(suite.length, DEFAULT_LENGTH),
  }));
  const plan = { ...basePlan('fuzz', selection), runs, seed, suites: suites.map((suite) => ({ suite })) };

  const planText = formatJson(plan);
  return withFolder(settings.out, { planText, files: selection.sources.files }, (folder) =>
    withPool(settings.signal, async (pool) => {
      pool.start(Math.min(threads, Math.ceil((runs * suites.length) / RUNS_PER_TASK)));
      observer.start?.({ unit: 'run', total: runs * suites.length, done: 0, threads: pool.threads });
      let done = 0;
      const fuzzed: FuzzedSuite[] = [];
      for (const suite of suites) {
        fuzzed.push(
          await fuzzSuite(pool, suite, selection.sources, settings, (more) =>
            observer.progress?.((done += more)),
          ),
        );
      }
      const result = {
        ok: fuzzed.every(({ ok }) => ok),
        seed,
        overrides: selection.overrides,
        suites: fuzzed,
      };
      const records = fuzzed.map(({ failure }) => recordOfTrace(failure)).join('');
      folder?.finishWith(records, {
        format: RUN_FORMAT,
        exhaustive: false,
        ...result,
        files: hashesOf(planText, records),
        provenance: await finishProvenance(pool.threads),
      });
      return result;
    }),
  );
}
