import * as v from 'valibot';
import { badInput, ExitStatus, StepsweepError } from '../base/errors.ts';
import { validate } from '../base/json.ts';
import { Job } from '../engine/job.ts';
import { withPool, type Pool } from '../engine/pool.ts';
import type { Trace } from '../engine/trace.ts';
import { workOptionEntries, type WorkOptions } from '../runs/compute.ts';
import { requireCountable } from '../runs/plan.ts';
import { bundle } from '../subjects/bundle.ts';
import type { Suite } from '../subjects/manifest.ts';
import { select, subjectOptionEntries, type SubjectOptions } from '../subjects/selection.ts';
import type { Sources } from '../subjects/sources.ts';
import { laddersOf, smallestBounds, type Bounds } from './bounds.ts';
import { mutantsOf, type Mutant } from './mutants.ts';

export type MutateOptions = SubjectOptions & WorkOptions;

export type Fate =
  | { readonly status: 'killed'; readonly shortest: Trace }
  /** It threw, hung or would not load. That shows nothing about the bounds, so it is left out of the score. */
  | { readonly status: 'broken'; readonly cause: string }
  | { readonly status: 'survived' };

export type MutantResult = Omit<Mutant, 'sources'> & Fate;

export interface MutatedModel {
  readonly model: string;
  readonly suites: readonly string[];
  readonly killed: number;
  readonly survived: number;
  readonly broken: number;
  /** The share of the mutants that ran which were killed. */
  readonly score: number;
  readonly mutants: readonly MutantResult[];
  /** Sweeping these kills every mutant that was killed. */
  readonly smallestBounds: readonly Bounds[];
}

export interface MutationResult {
  readonly ok: boolean;
  readonly models: readonly MutatedModel[];
}

const optionsSchema = v.strictObject({ ...subjectOptionEntries, ...workOptionEntries });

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

function sweepEach(pool: Pool, rungs: readonly Suite[], sources: Sources) {
  const jobs = rungs.map((rung) => new Job(bundle(rung, sources)));
  requireCountable(jobs.map(({ subject }) => subject));
  return {
    jobs,
    findings: Promise.all(jobs.map((job) => pool.run(job, { name: 'firstFinding', input: undefined }))),
  };
}

async function trial(
  pool: Pool,
  rungs: readonly Suite[],
  { sources }: Mutant,
): Promise<{ fate: Fate; lengths: (number | undefined)[] }> {
  try {
    const findings = await sweepEach(
      pool,
      rungs.map((rung) => ({ ...rung, edit: undefined })),
      sources,
    ).findings;
    const kills = findings.map((trace) => (trace?.steps.at(-1)?.error ? undefined : trace));
    const shortest = kills
      .filter((trace) => trace !== undefined)
      .sort((a, b) => a.steps.length - b.steps.length)
      .at(0);
    const cause = findings.find(Boolean)?.steps.at(-1)?.error?.message;
    const fate: Fate = shortest
      ? { status: 'killed', shortest }
      : cause
        ? { status: 'broken', cause }
        : { status: 'survived' };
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
  advance: () => void,
): Promise<MutatedModel> {
  const rungs = laddersOf(suites);
  const { jobs, findings } = sweepEach(pool, rungs, sources);
  const fault = (await findings).find(Boolean);
  if (fault) {
    const cause = `${model} itself fails suite ${fault.suite}, so killing its mutants would show nothing; sweep shows where`;
    throw new StepsweepError(ExitStatus.finding, cause);
  }

  const results: MutantResult[] = [];
  const kills = [];
  for await (const { fate, lengths } of pool.inOrder(mutants, (mutant) => trial(pool, rungs, mutant))) {
    const { file, line, kind, diff } = mutants[results.length];
    results.push({ file, line, kind, diff, ...fate });
    if (fate.status === 'killed') kills.push(lengths);
    advance();
  }
  const [killed, survived, broken] = ['killed', 'survived', 'broken'].map(
    (wanted) => results.filter(({ status }) => status === wanted).length,
  );
  if (killed + survived === 0) throw badInput(`${model}: no mutant of step() could be run`);
  return {
    model,
    suites: suites.map(({ name }) => name),
    killed,
    survived,
    broken,
    score: killed / (killed + survived),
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
    observer.start?.({ unit: 'mutant', total, done: 0, threads: pool.start(threads).threads });
    let done = 0;
    const models: MutatedModel[] = [];
    for (const group of groups)
      models.push(await mutateModel(pool, group, sources, () => observer.progress?.(++done)));
    return { ok: models.every(({ survived }) => survived === 0), models };
  });
}
