import * as v from 'valibot';
import { badInput, ExitStatus, StepsweepError } from '../../base/errors.ts';
import { validate, wholeNumber } from '../../base/json.ts';
import { Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import type { Trace } from '../results/trace.ts';
import { workOptionEntries, type WorkOptions } from '../sweep/compute.ts';
import { requireCountable } from '../runs/plan.ts';
import { budgetOptionEntries, type BudgetOptions } from '../prove/prove.ts';
import { bundle } from '../loader/bundle.ts';
import { MAX_LENGTH, type Suite } from '../manifest/manifest.ts';
import { select, subjectOptionEntries, type SubjectOptions } from '../manifest/selection.ts';
import type { Sources } from '../loader/sources.ts';
import { laddersOf, smallestBounds, type Bounds } from './bounds.ts';
import { mutantsOf, type Mutant } from './mutants.ts';
import { judge, longSuitesOf, type Judgement } from './survivors.ts';

export interface MutateOptions extends SubjectOptions, WorkOptions, BudgetOptions {
  /** The length up to which survivors are proved equivalent. The default is 24. */
  readonly proveLength?: number;
}

export type Fate =
  | { readonly status: 'killed'; readonly shortest: Trace }
  /** It threw, hung or would not load. That shows nothing about the bounds, so it is left out of the score. */
  | { readonly status: 'broken'; readonly cause: string }
  | { readonly status: 'survived'; readonly proof: Judgement };

export type MutantResult = Omit<Mutant, 'sources'> & Fate;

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
}

export interface MutationResult {
  /** Whether every survivor was proved equivalent. */
  readonly ok: boolean;
  readonly models: readonly MutatedModel[];
}

const optionsSchema = v.strictObject({
  ...subjectOptionEntries,
  ...workOptionEntries,
  ...budgetOptionEntries,
  proveLength: v.optional(wholeNumber(1, MAX_LENGTH)),
});
type Settings = v.InferOutput<typeof optionsSchema>;

/** Suites that differ only in their bounds kill mutants together. */
function groupsOf(suites: readonly Suite[]): Suite[][] {
  const groups = new Map<string, Suite[]>();
  for (const suite of suites.filter(({ must }) => must === 'conform')) {
    const key = JSON.stringify([suite.model, suite.edit, suite.oracle, suite.assume, suite.compare]);
    groups.set(key, [...(groups.get(key) ?? []), suite]);
  }
  if (groups.size === 0) throw badInput('mutate needs a suite that must conform');
  return [...groups.values()];
}

/** A mutant's sources have the suite's edit already. */
const unedited = (suites: readonly Suite[]) => suites.map((suite) => ({ ...suite, edit: undefined }));

function sweepEach(pool: Pool, rungs: readonly Suite[], sources: Sources) {
  const jobs = rungs.map((rung) => new Job(bundle(rung, sources)));
  requireCountable(jobs.map(({ subject }) => subject));
  return {
    jobs,
    findings: Promise.all(jobs.map((job) => pool.run(job, { name: 'firstFinding', input: undefined }))),
  };
}

/** A mutant with no fate has survived. */
async function trial(
  pool: Pool,
  rungs: readonly Suite[],
  { sources }: Mutant,
): Promise<{ fate?: Fate; lengths: (number | undefined)[] }> {
  try {
    const findings = await sweepEach(pool, unedited(rungs), sources).findings;
    const kills = findings.map((trace) => (trace?.steps.at(-1)?.error ? undefined : trace));
    const shortest = kills
      .filter((trace) => trace !== undefined)
      .sort((a, b) => a.steps.length - b.steps.length)
      .at(0);
    const cause = findings.find(Boolean)?.steps.at(-1)?.error?.message;
    const fate: Fate | undefined = shortest
      ? { status: 'killed', shortest }
      : cause
        ? { status: 'broken', cause }
        : undefined;
    return { fate, lengths: kills.map((trace) => trace?.steps.length) };
  } catch (error) {
    const faults: number[] = [ExitStatus.badInput, ExitStatus.unfinished];
    if (!(error instanceof StepsweepError && faults.includes(error.status))) throw error;
    return { fate: { status: 'broken', cause: error.message }, lengths: [] };
  }
}

async function mutateModel(
  pool: Pool,
  { model, suites, mutants }: { model: string; suites: Suite[]; mutants: Mutant[] },
  sources: Sources,
  settings: Settings,
  advance: () => void,
): Promise<MutatedModel> {
  const rungs = laddersOf(suites);
  const { jobs, findings } = sweepEach(pool, rungs, sources);
  const fault = (await findings).find(Boolean);
  if (fault) {
    const cause = `${model} itself fails suite ${fault.suite}, so killing its mutants would show nothing; sweep shows where`;
    throw new StepsweepError(ExitStatus.finding, cause);
  }

  const trials = [];
  for await (const result of pool.inOrder(mutants, (mutant) => trial(pool, rungs, mutant))) {
    trials.push(result);
    if (result.fate) advance();
  }
  const kills = trials.flatMap(({ fate, lengths }) => (fate?.status === 'killed' ? [lengths] : []));

  const long = longSuitesOf(rungs, settings.proveLength);
  let original: Judgement | undefined;
  async function survivor(mutant: Sources): Promise<Fate> {
    // If the model itself cannot be proved that far, nothing can be said of its mutants.
    original ??= await judge(pool, long, sources, settings);
    const doubt =
      original.kind === 'gap'
        ? {
            kind: 'undecided' as const,
            cause: `${model} itself fails at length ${original.shortest.steps.length}; prove shows where`,
          }
        : original;
    const proof = doubt.kind === 'undecided' ? doubt : await judge(pool, unedited(long), mutant, settings);
    advance();
    return { status: 'survived', proof };
  }
  const results: MutantResult[] = [];
  for (const [index, { sources: mutated, ...mutant }] of mutants.entries())
    results.push({ ...mutant, ...(trials[index].fate ?? (await survivor(mutated))) });

  const [killed, survived, broken] = ['killed', 'survived', 'broken'].map(
    (wanted) => results.filter(({ status }) => status === wanted).length,
  );
  const equivalent = results.filter(
    (mutant) => mutant.status === 'survived' && mutant.proof.kind === 'equivalent',
  ).length;
  if (killed + survived === 0) throw badInput(`${model}: no mutant of step() could be run`);
  return {
    model,
    suites: suites.map(({ name }) => name),
    killed,
    survived,
    broken,
    equivalent,
    score: killed + survived === equivalent ? 1 : killed / (killed + survived - equivalent),
    mutants: results,
    smallestBounds: smallestBounds(rungs, kills, (rung, length) =>
      jobs[rung].subject.space.firstRank(length + 1),
    ),
  };
}

/** Plants one small fault at a time in a model's step function, and reports which of them the bounds catch. */
export async function mutate(options: MutateOptions = {}): Promise<MutationResult> {
  const settings = validate(optionsSchema, options, 'mutate');
  const { threads, observer } = settings;
  const { suites, sources } = select(settings);
  const groups = groupsOf(suites).map((group) => {
    const [{ model }] = group;
    if (model === undefined)
      throw badInput('mutate needs the source of a model, so it cannot take a program');
    return { model, suites: group, mutants: mutantsOf(group[0], model, sources) };
  });
  return withPool(settings.signal, async (pool) => {
    const total = groups.reduce((sum, { mutants }) => sum + mutants.length, 0);
    pool.start(threads, 2 * settings.maxMemory);
    observer.start?.({
      unit: 'mutant',
      total,
      done: 0,
      threads,
    });
    let done = 0;
    const models: MutatedModel[] = [];
    for (const group of groups)
      models.push(await mutateModel(pool, group, sources, settings, () => observer.progress?.(++done)));
    return { ok: models.every(({ survived, equivalent }) => survived === equivalent), models };
  });
}
