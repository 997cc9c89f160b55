import { badInput, ExitStatus, StepsweepError } from '../../base/errors.ts';
import type { Settings } from '../../base/options.ts';
import { isInPackage, type Sources } from '../loader/sources.ts';
import type { Suite } from '../manifest/manifest.ts';
import { select } from '../manifest/selection.ts';
import { mutateOptions, settingsOf, type MutateOptions } from '../options.ts';
import { revived, type Trace } from '../results/trace.ts';
import { requireCountable } from '../runs/plan.ts';
import { link } from '../subject/linked.ts';
import { jobsOf, requireFile, SubjectHandle, type Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import { smallestBounds, withSmallerParameters, type Bounds } from './bounds.ts';
import { mutantsOf, type Mutant } from './mutants.ts';
import { longSuitesOf, settle, type Equivalence } from './survivors.ts';

export type MutantStatus =
  | { readonly status: 'killed'; readonly shortest: Trace }
  /** It threw, hung or would not load. That shows nothing about the bounds, so it is left out of the score. */
  | { readonly status: 'broken'; readonly cause: string }
  | { readonly status: 'survived'; readonly proof: Equivalence };

export type MutantResult = Omit<Mutant, 'replaced'> & MutantStatus;

export interface MutatedModel {
  readonly model: string;
  readonly suites: readonly string[];
  readonly killed: number;
  readonly survived: number;
  /** How many of the survivors were proved to change nothing. */
  readonly equivalent: number;
  readonly broken: number;
  /** The share that were killed, of the mutants that ran and were not proved equivalent. */
  readonly score: number;
  readonly mutants: readonly MutantResult[];
  /** Sweeping these kills every mutant that was killed. */
  readonly smallestBounds: readonly Bounds[];
  /** A sequence past the bounds on which the model itself fails. */
  readonly gap?: Trace;
  /** Whether the model uses packages, whose code is not mutated. */
  readonly usesPackages: boolean;
}

export interface MutationResult {
  /** Whether every survivor was proved equivalent, and no model was seen to fail. */
  readonly ok: boolean;
  readonly models: readonly MutatedModel[];
}

/** Every mutant is swept, so a subject that declares no length gets a smaller one than in a sweep. */
const DEFAULT_SEQUENCES = 50_000;

interface Group {
  readonly model: string;
  readonly suites: readonly Suite[];
  readonly mutants: readonly Mutant[];
}

/** Suites that differ only in their bounds kill mutants together. */
async function groupsOf(all: readonly Suite[], sources: Sources): Promise<Group[]> {
  const groups = Map.groupBy(
    all.filter(({ must }) => must === 'conform'),
    ({ subject, model, edit, oracle, assume, compare }) =>
      JSON.stringify([subject, model, edit, oracle, assume, compare]),
  );
  if (groups.size === 0) throw badInput('mutate needs a suite that must conform');
  return Promise.all(
    [...groups.values()].map(async (suites) => {
      const [{ exec, subject, model = subject }] = suites;
      if (exec || model === undefined)
        throw badInput('mutate needs the source of a model, so it cannot take a program');
      return { model, suites, mutants: await mutantsOf(suites[0], model, sources) };
    }),
  );
}

const mutated = async ({ subject, survey }: Job, sources: Sources, { replaced }: Mutant) =>
  new SubjectHandle(await link(subject.suite, sources, replaced), survey);

const firstFindings = (pool: Pool, handles: readonly SubjectHandle[]) =>
  Promise.all(handles.map((handle) => pool.run(handle, { name: 'firstFinding', input: Infinity })));

/** Takes the refusal or the hanging of a mutant as its status. */
function asBroken(error: unknown): MutantStatus {
  const faults: number[] = [ExitStatus.badInput, ExitStatus.unfinished];
  if (error instanceof StepsweepError && faults.includes(error.status))
    return { status: 'broken', cause: error.message };
  throw error;
}

/** A mutant with no status has survived. `lengths` says at which each job kills it. */
async function trial(
  pool: Pool,
  jobs: readonly Job[],
  sources: Sources,
  mutant: Mutant,
): Promise<{ status?: MutantStatus; lengths: (number | undefined)[] }> {
  try {
    const findings = await firstFindings(
      pool,
      await Promise.all(jobs.map((job) => mutated(job, sources, mutant))),
    );
    const kills = findings.map((trace) => (trace?.steps.at(-1)?.error ? undefined : trace));
    const lengths = kills.map((trace) => trace?.steps.length);
    const shortest = kills
      .filter((trace) => trace !== undefined)
      .sort((a, b) => a.steps.length - b.steps.length)
      .at(0);
    if (shortest) return { status: { status: 'killed', shortest: revived(shortest) }, lengths };
    const cause = findings.find(Boolean)?.steps.at(-1)?.error?.message;
    return { status: cause === undefined ? undefined : { status: 'broken', cause }, lengths };
  } catch (error) {
    return { status: asBroken(error), lengths: [] };
  }
}

async function mutateModel(
  pool: Pool,
  { model, suites, mutants }: Group,
  sources: Sources,
  settings: Settings<typeof mutateOptions>,
  advance: () => void,
): Promise<MutatedModel> {
  const swept = withSmallerParameters(suites);
  const jobs = await jobsOf({ suites: swept, sources });
  requireCountable(jobs.map(({ subject }) => subject));
  const fault = (await firstFindings(pool, jobs)).find(Boolean);
  if (fault) {
    const cause = `${model} itself fails suite ${fault.suite}, so killing its mutants would show nothing; sweep shows where`;
    throw new StepsweepError(ExitStatus.finding, cause);
  }

  const trials = [];
  for await (const result of pool.inOrder(mutants, (mutant) => trial(pool, jobs, sources, mutant))) {
    trials.push(result);
    if (result.status) advance();
  }

  const long = await jobsOf({ suites: longSuitesOf(jobs, settings.proveLength), sources });
  const original = await settle(pool, long, (job) => Promise.resolve(job), settings);
  async function survivor(mutant: Mutant): Promise<MutantStatus> {
    const proof = await settle(
      pool,
      long,
      (job) => mutated(job, sources, mutant),
      settings,
      original.kind === 'undecided' ? original.cause : undefined,
    );
    return { status: 'survived', proof };
  }
  const results: MutantResult[] = [];
  for (const [index, mutant] of mutants.entries()) {
    const { file, line, kind, diff } = mutant;
    results.push({
      file,
      line,
      kind,
      diff,
      ...(trials[index].status ?? (await survivor(mutant).catch(asBroken).finally(advance))),
    });
  }

  const [killed, survived, broken] = ['killed', 'survived', 'broken'].map(
    (wanted) => results.filter(({ status }) => status === wanted).length,
  );
  const equivalent = results.filter(
    (mutant) => mutant.status === 'survived' && mutant.proof.kind === 'equivalent',
  ).length;
  if (killed + survived === 0)
    throw badInput(`${model}: no mutant of the model's own code could be run. Packages are not mutated`);
  if (killed === 0 && survived === equivalent)
    throw new StepsweepError(
      ExitStatus.finding,
      `${model}: no mutant changes anything that is compared, so the checks show nothing`,
    );
  const kills = trials.flatMap(({ status, lengths }) => (status?.status === 'killed' ? [lengths] : []));
  return {
    model,
    suites: suites.map(({ name }) => name),
    killed,
    survived,
    broken,
    equivalent,
    score: killed / (killed + survived - equivalent),
    mutants: results,
    smallestBounds: smallestBounds(swept, kills, (index, length) =>
      jobs[index].subject.space.firstRank(length + 1),
    ),
    gap: original.kind === 'gap' ? original.shortest : undefined,
    usesPackages: [...(jobs[0].subject.model.script?.paths.keys() ?? [])].some(isInPackage),
  };
}

/** Plants one small fault at a time in a model, and reports which of them the bounds catch. */
export async function mutate(options: MutateOptions): Promise<MutationResult> {
  const settings = settingsOf(mutateOptions, options, 'mutate');
  const { threads, observer } = settings;
  const selection = await select(settings, DEFAULT_SEQUENCES);
  requireFile(selection, 'mutate');
  const groups = await groupsOf(selection.suites, selection.sources);
  return withPool(settings.signal, async (pool) => {
    const total = groups.reduce((sum, { mutants }) => sum + mutants.length, 0);
    pool.start(threads, { heapMegabytes: 2 * settings.maxMemory });
    observer.start?.({ unit: 'mutant', total, done: 0, threads });
    let done = 0;
    const models: MutatedModel[] = [];
    for (const group of groups)
      models.push(
        await mutateModel(pool, group, selection.sources, settings, () => observer.progress?.(++done)),
      );
    return { ok: models.every(({ survived, equivalent, gap }) => survived === equivalent && !gap), models };
  });
}
