import { existsSync } from 'node:fs';
import { badInput } from '../../base/errors.ts';
import { writeNewFiles } from '../../base/files.ts';
import { formatJson } from '../../base/json.ts';
import { select } from '../manifest/selection.ts';
import { proveOptions, settingsOf, type BudgetSettings, type ProveOptions } from '../options.ts';
import { revived, type Trace } from '../results/trace.ts';
import { withFolder } from '../runs/folder.ts';
import { basePlan, doubtfulIn } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { preflight } from '../workers/preflight.ts';
import { jobsOf, requireFile, type Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import type { Proof } from './proof.ts';
import { provedSuite, recordsOfProofs, summarizeProof, type ProofSummary } from './proved-suite.ts';
import { race, RACERS } from './race.ts';

export interface ProveResult extends ProofSummary {
  /** The first counterexample of each suite that has one, event by event. */
  readonly shortest: readonly Trace[];
}

const startWorkers = (pool: Pool, { threads, maxMemory }: BudgetSettings) =>
  pool.start(Math.min(threads, RACERS), { heapMegabytes: 2 * maxMemory });

export async function proveJobs(
  pool: Pool,
  jobs: readonly Job[],
  work: BudgetSettings,
  aim: { seed: string; bail: boolean },
): Promise<Proof[]> {
  const { maxSeconds: seconds, maxMemory: megabytes, observer } = work;
  const { threads } = startWorkers(pool, work);
  observer.start?.({ unit: 'suite', total: jobs.length, done: 0, threads });
  const proofs: Proof[] = [];
  for (const job of jobs) {
    const bail = aim.bail && job.subject.suite.must === 'conform';
    proofs.push(await race(pool, job, { seconds, megabytes, counting: true, seed: aim.seed, bail }));
    observer.progress?.(proofs.length);
  }
  return proofs;
}

/** Decides and counts every sequence up to a bound, without running each. */
export async function prove(options: ProveOptions): Promise<ProveResult> {
  const settings = settingsOf(proveOptions, options, 'prove');
  const { aiger } = settings;
  const finishProvenance = startProvenance(settings);
  return withPool(settings.signal, async (pool) => {
    // The workers load while the subjects do.
    startWorkers(pool, settings);
    const selection = await select(settings, 2 ** 53);
    const { suites, sources, overrides } = selection;
    requireFile(selection, 'prove');
    const program = suites.find(({ exec }) => exec);
    if (program)
      throw badInput(
        `suite ${program.name} cannot be proved: a program has no source to compile. Sweep or fuzz it instead`,
      );
    if (aiger !== undefined && suites.length > 1)
      throw badInput('--aiger needs --suite, because the manifest has several');
    if (aiger !== undefined && existsSync(aiger))
      throw badInput(`${aiger} already exists, so nothing was written`);
    const jobs = await jobsOf(selection);
    await preflight(pool, jobs);
    const bail = settings.bail ?? selection.isStandalone;
    const planned = jobs.map(({ subject }) => ({ suite: subject.suite, ...doubtfulIn(subject) }));
    const text = formatJson({ ...basePlan('prove', selection, bail), suites: planned });

    return withFolder(settings.out, { planText: text, files: sources.files }, async (folder) => {
      if (aiger !== undefined)
        writeNewFiles(new Map([[aiger, await pool.run(jobs[0], { name: 'aiger', input: undefined })]]));
      const proofs = await proveJobs(pool, jobs, settings, { seed: text, bail });
      const proved = jobs.map((job, index) => provedSuite(job, proofs[index]));
      const records = recordsOfProofs(proofs);
      const summary = summarizeProof(
        { text, overrides },
        proved,
        records,
        await finishProvenance(pool.threads),
      );
      folder?.finishWith(records, summary);
      return {
        ...summary,
        shortest: proofs.flatMap(({ counterexample }) => (counterexample ? revived(counterexample) : [])),
      };
    });
  });
}
