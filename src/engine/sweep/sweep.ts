import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { validate, wholeNumber } from '../../base/json.ts';
import { Job, type Engine } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';
import { rankOfRecord } from '../results/records.ts';
import type { Trace } from '../results/trace.ts';
import { bundle } from '../loader/bundle.ts';
import { select, subjectOptionEntries, type SubjectOptions } from '../manifest/selection.ts';
import {
  compute,
  engineSchema,
  outSchema,
  prepare,
  recordsOf,
  workOptionEntries,
  type WorkOptions,
} from './compute.ts';
import { withFolder, type RunFolder } from '../runs/folder.ts';
import { Journal } from '../runs/journal.ts';
import { Ledger } from '../runs/ledger.ts';
import {
  chunksOf,
  planSweep,
  requirePinned,
  sequencesIn,
  shardSchema,
  type Chunk,
  type Shard,
} from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { summarize, type Summary } from '../runs/summary.ts';

export interface SweepOptions extends SubjectOptions, WorkOptions {
  /** The default is `lanes`, which falls back to `scalar` for code that the compiler declines. */
  readonly engine?: Engine;
  /** The folder for the run. Without one, nothing is written. */
  readonly out?: string;
  /** The most records to keep for each suite. The default is 100,000. Counts are exact regardless. */
  readonly maxRecords?: number;
  /** Continue the run in `out`, or start it if there is none. */
  readonly resume?: boolean;
  readonly shard?: Shard;
}

export interface SweepResult extends Summary {
  /** The shortest finding of each suite that has one, event by event. */
  readonly shortest: readonly Trace[];
}

const optionsSchema = v.strictObject({
  ...subjectOptionEntries,
  ...workOptionEntries,
  engine: engineSchema,
  out: outSchema,
  maxRecords: v.optional(wholeNumber(0), 100_000),
  resume: v.optional(v.boolean(), false),
  shard: v.optional(shardSchema),
});

/** Enters what an earlier sitting finished, and cuts off whatever follows the first fault. */
function takeOver(folder: RunFolder, ledger: Ledger, chunks: readonly Chunk[]): void {
  const journal = new Journal(folder.path, ledger);
  for (const chunk of chunks) {
    const entry = journal.next(chunk);
    if (typeof entry === 'string') break;
    ledger.copyChunk(chunk, entry.counts, journal);
  }
  folder.openJournal(journal.sound);
  ledger.sink = folder;
}

async function shortestFindings(pool: Pool, jobs: readonly Job[], ledger: Ledger): Promise<Trace[]> {
  const traces: Trace[] = [];
  for (const [index, job] of jobs.entries()) {
    const chunk = ledger.accounts[index].firstWithFindings;
    for await (const { bytes } of chunk ? recordsOf(pool, job, chunk, 1) : []) {
      traces.push(await pool.run(job, { name: 'trace', input: rankOfRecord(bytes) }));
    }
  }
  return traces;
}

/** Runs a model and an oracle on every sequence up to a bound. A finding is a result, not a rejection. */
export async function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  const settings = validate(optionsSchema, options, 'sweep');
  const { engine, threads, out, resume, shard, observer } = settings;
  if (resume && out === undefined) throw badInput('--resume needs --out, the folder of the run');
  const finishProvenance = startProvenance(options);

  const selection = select(settings);
  const jobs = selection.suites.map((suite) => new Job(bundle(suite, selection.sources)));
  const ledger = new Ledger(
    planSweep(
      selection,
      jobs.map(({ subject }) => subject),
      settings.maxRecords,
    ),
  );
  if (resume || shard) requirePinned(ledger.plan, resume ? 'resumed' : 'sharded and merged');
  const chunks = [...chunksOf(ledger.plan, shard)];

  const contents = { planText: ledger.planText, files: selection.sources.files, shard, resume };
  return withFolder(out, contents, (folder) =>
    withPool(settings.signal, async (pool) => {
      if (folder) takeOver(folder, ledger, chunks);
      const remaining = chunks.slice(ledger.chunks);
      const total = sequencesIn(chunks);
      let done = total - sequencesIn(remaining);

      await prepare(pool, jobs, {
        engine,
        threads,
        sequences: total - done,
        seed: ledger.planHash,
        observer,
      });
      observer.start?.({ unit: 'sequence', total, done, threads: pool.threads });
      await compute(pool, jobs, remaining, ledger, (sequences) => {
        folder?.flush();
        observer.progress?.((done += sequences));
      });

      const shortest = await shortestFindings(pool, jobs, ledger);
      const summary = summarize(ledger, jobs, await finishProvenance(pool.threads), shard);
      folder?.finish(summary);
      return { ...summary, shortest };
    }),
  );
}
