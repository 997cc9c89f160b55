import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { writeNewFiles } from '../../base/files.ts';
import { formatJson, validate, wholeNumber } from '../../base/json.ts';
import { Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import type { Proof } from '../decide/decide.ts';
import { race, RACERS } from './race.ts';
import type { Trace } from '../results/trace.ts';
import { bundle } from '../loader/bundle.ts';
import { select, subjectOptionEntries, type SubjectOptions } from '../manifest/selection.ts';
import { outSchema, workOptionEntries, type Observer, type WorkOptions } from '../sweep/compute.ts';
import { withFolder } from '../runs/folder.ts';
import { basePlan } from '../runs/plan.ts';
import { provedSuite, recordsOfProofs, summarizeProof, type ProofSummary } from './proved-suite.ts';
import { startProvenance } from '../runs/provenance.ts';

export interface BudgetOptions {
  /** The most seconds for each suite. The default is 120. */
  readonly maxSeconds?: number;
  /** The most megabytes. The default is 2,048. */
  readonly maxMemory?: number;
}

export interface ProveOptions extends SubjectOptions, WorkOptions, BudgetOptions {
  /** The folder for the run. Without one, nothing is written. */
  readonly out?: string;
  /** A new file for the suite's comparison circuit, in binary AIGER. */
  readonly aiger?: string;
}

export interface ProveResult extends ProofSummary {
  /** The first counterexample of each suite that has one, event by event. */
  readonly shortest: readonly Trace[];
}

const POSITIVE = 'must be a number above 0';
export const budgetOptionEntries = {
  maxSeconds: v.optional(v.pipe(v.number(POSITIVE), v.gtValue(0, POSITIVE)), 120),
  maxMemory: v.optional(wholeNumber(1, 2 ** 20), 2048),
};

const optionsSchema = v.strictObject({
  ...subjectOptionEntries,
  ...workOptionEntries,
  ...budgetOptionEntries,
  out: outSchema,
  aiger: v.optional(v.pipe(v.string(), v.nonEmpty('must name a file'))),
});

interface Work extends Required<BudgetOptions> {
  readonly threads: number;
  readonly observer: Observer;
}

const startRacers = (pool: Pool, { threads, maxMemory }: Work) =>
  pool.start(Math.min(threads, RACERS), 2 * maxMemory);

export async function proveJobs(
  pool: Pool,
  jobs: readonly Job[],
  work: Work,
  seed: string,
): Promise<Proof[]> {
  const { maxSeconds: seconds, maxMemory: megabytes, observer } = work;
  const { threads } = startRacers(pool, work);
  observer.start?.({ unit: 'suite', total: jobs.length, done: 0, threads });
  const proofs: Proof[] = [];
  for (const job of jobs) {
    proofs.push(await race(pool, job, { seconds, megabytes, counting: true, seed }));
    observer.progress?.(proofs.length);
  }
  return proofs;
}

/** Decides and counts every sequence up to a bound by reasoning about the circuit, without running them. */
export async function prove(options: ProveOptions = {}): Promise<ProveResult> {
  const settings = validate(optionsSchema, options, 'prove');
  const { aiger } = settings;
  const finishProvenance = startProvenance(options);
  return withPool(settings.signal, async (pool) => {
    // The workers load while the subjects do.
    startRacers(pool, settings);
    const selection = select(settings);
    const { suites, sources, overrides } = selection;
    const program = suites.find(({ exec }) => exec);
    if (program)
      throw badInput(
        `suite ${program.name} cannot be proved: a program has no source to compile. Sweep or fuzz it instead`,
      );
    if (aiger !== undefined && suites.length > 1)
      throw badInput('--aiger needs --suite, because the manifest has several');
    if (aiger !== undefined && existsSync(aiger))
      throw badInput(`${aiger} already exists, so nothing was written`);
    const jobs = suites.map((suite) => new Job(bundle(suite, sources)));
    const text = formatJson({ ...basePlan('prove', selection), suites: suites.map((suite) => ({ suite })) });

    return withFolder(settings.out, { planText: text, files: sources.files }, async (folder) => {
      if (aiger !== undefined)
        writeNewFiles(new Map([[aiger, await pool.run(jobs[0], { name: 'aiger', input: undefined })]]));
      const proofs = await proveJobs(pool, jobs, settings, text);
      const proved = jobs.map(({ subject }, index) => provedSuite(subject, proofs[index]));
      const records = recordsOfProofs(proofs);
      const summary = summarizeProof(
        { text, overrides },
        proved,
        records,
        await finishProvenance(pool.threads),
      );
      folder?.finishWith(records, summary);
      return { ...summary, shortest: proofs.flatMap(({ counterexample }) => counterexample ?? []) };
    });
  });
}
