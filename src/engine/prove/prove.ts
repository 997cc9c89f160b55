import { existsSync } from 'node:fs';
import { badInput } from '../../base/errors.ts';
import { writeNewFiles } from '../../base/files.ts';
import { formatJson } from '../../base/json.ts';
import { MAX_LENGTH } from '../manifest/manifest.ts';
import { select } from '../manifest/selection.ts';
import { proveOptions, settingsOf, type BudgetSettings, type ProveOptions } from '../options.ts';
import { revived, type Trace } from '../results/trace.ts';
import { withFolder } from '../runs/folder.ts';
import { basePlan, doubtfulIn } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { historyReaderIn } from '../subject/contract.ts';
import { unboundedObserverOf } from '../subject/linked.ts';
import { preflight } from '../workers/preflight.ts';
import { jobsOf, requireFile, type Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import type { Proof } from './proof.ts';
import { provedSuite, recordsOfProofs, summarizeProof, type ProofSummary } from './proved-suite.ts';
import { proveOne } from './methods.ts';
import { unprovable } from './race.ts';

export interface ProveResult extends ProofSummary {
  /** The first counterexample of each suite that has one, event by event. */
  readonly shortest: readonly Trace[];
}

/** Decision diagrams live on the heap. */
const startWorkers = (pool: Pool, { threads, maxMemory }: BudgetSettings) =>
  pool.start(threads, { heapMegabytes: 2 * maxMemory, ready: Math.min(threads, 2) });

/** `aims` has one for each job. */
export async function proveJobs(
  pool: Pool,
  jobs: readonly Job[],
  work: BudgetSettings,
  {
    seed,
    bail,
    counting,
    aims,
  }: {
    seed: string;
    bail: boolean;
    counting: boolean;
    aims: readonly { everyLength?: boolean; engine?: Proof['engine'] }[];
  },
): Promise<Proof[]> {
  const { maxSeconds: seconds, maxMemory: megabytes, observer } = work;
  const { threads } = startWorkers(pool, work);
  observer.start?.({ unit: 'suite', total: jobs.length, done: 0, threads });
  const proofs: Proof[] = [];
  for (const [index, job] of jobs.entries()) {
    const { everyLength, engine } = aims[index];
    // Over every length, a control has nothing more to show once it has diverged.
    const bails = job.subject.suite.must === 'conform' ? bail : everyLength === true;
    const question = { seconds, megabytes, counting, seed, bail: bails, everyLength };
    const unboundedModel = everyLength
      ? await unboundedObserverOf(job.subject.suite, job.sources)
      : undefined;
    proofs.push(
      await proveOne({ pool, handle: job, subject: job.subject, observer, engine, unboundedModel }, question),
    );
    observer.progress?.(proofs.length);
  }
  return proofs;
}

async function circuitOf(pool: Pool, job: Job, everyLength = false): Promise<Uint8Array> {
  if (!everyLength) return pool.run(job, { name: 'aiger', input: undefined });
  const reader = historyReaderIn(job.subject);
  if (reader) throw badInput(`--aiger needs a length, because the ${reader} reads the whole history`);
  return pool.run(job, {
    name: 'sequentialAiger',
    input: await unboundedObserverOf(job.subject.suite, job.sources),
  });
}

/** Decides and counts every sequence up to a bound, or of any length, without running each. */
export async function prove(options: ProveOptions): Promise<ProveResult> {
  const settings = settingsOf(proveOptions, options, 'prove');
  const { aiger, counts: counting } = settings;
  const finishProvenance = startProvenance(settings);
  return withPool(settings.signal, async (pool) => {
    // The workers load while the subjects do.
    startWorkers(pool, settings);
    if (settings.everyLength && settings.length !== undefined)
      throw badInput('give --every-length or --length, not both');
    const selected = await select(settings);
    const isUnbounded = (name: string) => settings.everyLength || selected.unbounded.includes(name);
    const suites = selected.suites.map((suite) =>
      isUnbounded(suite.name) ? { ...suite, length: MAX_LENGTH, expect: undefined } : suite,
    );
    const overrides = [
      ...selected.overrides,
      ...(settings.everyLength && !selected.isStandalone ? ['--every-length'] : []),
      ...(counting || (selected.isStandalone && suites.every(({ expect }) => !expect))
        ? []
        : ['--no-counts']),
    ];
    const selection = { ...selected, suites, overrides };
    const { sources } = selection;
    requireFile(selection, 'prove');
    const program = suites.find(({ exec }) => exec);
    if (program) throw unprovable(program, 'a program has no source to compile. Sweep or fuzz it instead');
    if (aiger !== undefined && suites.length > 1)
      throw badInput('--aiger needs --suite, because the manifest has several');
    if (aiger !== undefined && existsSync(aiger))
      throw badInput(`${aiger} already exists, so nothing was written`);
    const jobs = await jobsOf(selection);
    await preflight(pool, jobs);
    const bail = settings.bail ?? selection.isStandalone;
    const planned = jobs.map(({ subject }) => ({
      suite: subject.suite,
      ...doubtfulIn(subject),
      everyLength: isUnbounded(subject.suite.name) || undefined,
    }));
    const text = formatJson({
      ...basePlan('prove', selection, bail),
      counts: counting && undefined,
      suites: planned,
    });

    return withFolder(settings.out, { planText: text, files: sources.files }, async (folder) => {
      if (aiger !== undefined)
        writeNewFiles(new Map([[aiger, await circuitOf(pool, jobs[0], planned[0].everyLength)]]));
      const proofs = await proveJobs(pool, jobs, settings, { seed: text, bail, counting, aims: planned });
      const proved = jobs.map((job, index) => provedSuite(job, proofs[index], planned[index].everyLength));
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
