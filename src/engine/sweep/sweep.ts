import { badInput } from '../../base/errors.ts';
import type { Settings } from '../../base/options.ts';
import { isSubjectFile } from '../manifest/manifest.ts';
import { pathOf, select } from '../manifest/selection.ts';
import { settingsOf, sweepOptions, type SweepOptions } from '../options.ts';
import { rankOfRecord } from '../results/records.ts';
import { revived, type Trace } from '../results/trace.ts';
import { withFolder, type RunFolder } from '../runs/folder.ts';
import { Journal } from '../runs/journal.ts';
import { Ledger } from '../runs/ledger.ts';
import { chunksOf, planSweep, requirePinned, sequencesIn, type Chunk } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { summarizeSweep, type Summary } from '../runs/sweep-summary.ts';
import { jobsOf, requireFile, type Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import { compute, prepare, recordsOf } from './compute.ts';
import { preflight } from '../workers/preflight.ts';

export interface SweepResult extends Summary {
  /** The shortest finding of each suite that has one, event by event. */
  readonly shortest: readonly Trace[];
}

/** A subject that declares no length is swept to the greatest at which it has no more sequences than this. */
const DEFAULT_SEQUENCES = 10_000_000;

/** Enters the chunks that a folder's journal holds, cuts it off at its first fault, and gives the chunks that are left. */
function resumeFrom(folder: RunFolder, ledger: Ledger, chunks: readonly Chunk[]): Chunk[] {
  const journal = new Journal(folder.path, ledger);
  let last = -1;
  for (const chunk of ledger.due(chunks)) {
    const entry = journal.next(chunk);
    if (typeof entry === 'string') break;
    ledger.copyChunk(chunk, entry.counts, journal);
    last = chunk.index;
  }
  folder.openJournal(journal.sound);
  ledger.sink = folder;
  return chunks.filter(({ index }) => index > last);
}

async function shortestFindings(pool: Pool, jobs: readonly Job[], ledger: Ledger): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const [index, job] of jobs.entries()) {
    const chunk = ledger.accounts[index].firstWithFindings;
    for await (const { bytes } of chunk ? recordsOf(pool, job, chunk, 1) : []) {
      traces.push(revived(await pool.run(job, { name: 'trace', input: rankOfRecord(bytes) })));
    }
  }
  return traces;
}

async function sweepOn(pool: Pool, settings: Settings<typeof sweepOptions>): Promise<SweepResult> {
  const { engine, threads, out, resume, shard, observer } = settings;
  const finishProvenance = startProvenance(settings);
  // Ordinary code will need a worker, which can start while the subject loads.
  if (isSubjectFile(pathOf(settings) ?? '')) pool.start(threads, { ready: 1 });

  const selection = await select(settings, DEFAULT_SEQUENCES);
  if (out !== undefined) requireFile(selection, 'writing a run');
  const jobs = await jobsOf(selection);
  const subjects = jobs.map(({ subject }) => subject);
  const ledger = new Ledger(
    planSweep(selection, subjects, settings.maxRecords, settings.bail ?? selection.isStandalone),
  );
  if (resume || shard) requirePinned(ledger.plan, resume ? 'resumed' : 'sharded and merged');
  for (const { name, length } of selection.suites.filter(({ name }) => selection.unbounded.includes(name)))
    observer.note?.(`${name} declares no length, so it is swept to length ${length}`);
  const chunks = [...chunksOf(ledger.plan, shard)];

  return withFolder(
    out,
    { planText: ledger.planText, files: selection.sources.files, shard, resume },
    async (folder) => {
      const remaining = folder ? resumeFrom(folder, ledger, chunks) : chunks;
      const total = sequencesIn(chunks);
      let done = total - sequencesIn(remaining);

      await prepare(pool, jobs, {
        engine,
        threads,
        sequences: total - done,
        seed: ledger.planHash,
        observer,
      });
      await preflight(pool, jobs);
      observer.start?.({ unit: 'sequence', total, done, threads: pool.threads });
      await compute(pool, jobs, remaining, ledger, (sequences) => {
        folder?.flush();
        observer.progress?.((done += sequences));
      });

      for (const job of jobs) await job.requireRepeatable();
      const shortest = await shortestFindings(pool, jobs, ledger);
      const summary = summarizeSweep(ledger, jobs, await finishProvenance(pool.threads), shard);
      folder?.finish(summary);
      return { ...summary, shortest };
    },
  );
}

/** Runs a subject on every sequence up to a bound. A finding is a result, not a rejection. */
export async function sweep(options: SweepOptions): Promise<SweepResult> {
  const settings = settingsOf(sweepOptions, options, 'sweep');
  if (settings.resume && settings.out === undefined)
    throw badInput('--resume needs --out, the folder of the run');
  return withPool(settings.signal, (pool) => sweepOn(pool, settings));
}
