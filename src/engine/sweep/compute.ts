// Drives chunks through a pool and into a ledger, in enumeration order.
import { availableParallelism } from 'node:os';
import * as v from 'valibot';
import { unfinished } from '../../base/errors.ts';
import { wholeNumber } from '../../base/json.ts';
import { duration } from '../../base/text.ts';
import type { Counts } from '../results/counts.ts';
import type { Engine, Job } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import { implementationOf } from '../manifest/manifest.ts';
import type { Ledger } from '../runs/ledger.ts';
import type { Chunk } from '../runs/plan.ts';

/** Hears how a long job is going. */
export interface Observer {
  /** Work is about to begin. `done` is what an earlier sitting finished. */
  start?(job: {
    readonly total: number;
    readonly done: number;
    readonly threads: number;
    readonly unit: string;
  }): void;
  progress?(done: number): void;
  note?(message: string): void;
}

export interface WorkOptions {
  /** The most threads to use. The default is one for each core; a small job uses fewer. */
  readonly threads?: number;
  /** Stops the work, which then rejects with status 130. */
  readonly signal?: AbortSignal;
  readonly observer?: Observer;
}

export const workOptionEntries = {
  threads: v.optional(wholeNumber(1, 1024), availableParallelism()),
  signal: v.optional(v.instance(AbortSignal)),
  observer: v.optional(
    v.custom<Observer>((value) => typeof value === 'object'),
    {},
  ),
};

export const outSchema = v.optional(v.pipe(v.string(), v.nonEmpty('must name a folder')));
export const engineSchema = v.optional(v.picklist(['lanes', 'scalar']), 'lanes');

/** About how many sequences each engine judges in the time that a worker takes to start. */
const WORKER_START = { lanes: 2 ** 30, scalar: 2 ** 15 };
/** About how many sequences make a task long enough to be worth sending. */
const TASK = { lanes: 2 ** 27, scalar: 2 ** 15 };
const RECORDS_PER_TASK = 4096;

/** Compiles the jobs if asked to, and starts as many workers as `sequences` of them can keep busy. */
export async function prepare(
  pool: Pool,
  jobs: readonly Job[],
  work: { engine: Engine; threads: number; sequences: number; seed: string; observer: Observer },
): Promise<void> {
  const { engine, threads, sequences, seed, observer } = work;
  const workersFor = (kind: Engine) => Math.min(threads, Math.ceil(sequences / WORKER_START[kind]));
  // Workers start first, to be ready when the compiler is.
  if (engine === 'lanes' && sequences > WORKER_START.lanes) pool.start(workersFor('lanes'));
  for (const job of engine === 'lanes' ? jobs.filter(({ subject }) => subject.model) : []) {
    await job.compile(seed);
    if (job.declined === undefined) continue;
    const estimate = duration((await job.estimateScalarSeconds()) / threads);
    observer.note?.(
      `${job.subject.suite.name}: the compiler declines ${job.declined}; the scalar engine needs about ${estimate}`,
    );
  }
  // Code that was not compiled may loop or crash, so it always gets a worker.
  if (sequences > 0 && jobs.some((job) => job.engine === 'scalar')) pool.start(workersFor('scalar'));
}

function* batchesOf(chunks: Iterable<Chunk>, jobs: readonly Job[]): Generator<Chunk[]> {
  let batch: Chunk[] = [];
  let sequences = 0;
  for (const chunk of chunks) {
    const first = batch.at(0);
    if (
      first &&
      (first.suite !== chunk.suite ||
        first.length !== chunk.length ||
        sequences >= TASK[jobs[first.suite].engine])
    ) {
      yield batch;
      [batch, sequences] = [[], 0];
    }
    batch.push(chunk);
    sequences += chunk.to - chunk.from;
  }
  if (batch.length > 0) yield batch;
}

/** Counts chunks on the pool. They come back in order, a task's worth at a time. */
export function countChunks(pool: Pool, jobs: readonly Job[], chunks: Iterable<Chunk>) {
  const count = async (batch: Chunk[]) => {
    const job = jobs[batch[0].suite];
    const counts = await pool.run(job, { name: 'count', input: batch, lanes: job.lanesFor(batch[0]) });
    return batch.map((chunk, index): [Chunk, Counts] => [chunk, counts[index]]);
  };
  // Only the scalar engine's records would have to wait behind a long queue.
  return pool.inOrder(
    batchesOf(chunks, jobs),
    count,
    jobs.every(({ engine }) => engine === 'lanes') ? 64 : 2,
  );
}

/** The first `wanted` records of a chunk, a batch at a time. */
export async function* recordsOf(pool: Pool, job: Job, chunk: Chunk, wanted: number) {
  for (let from = chunk.from; wanted > 0;) {
    const input = { range: { ...chunk, from }, limit: Math.min(wanted, RECORDS_PER_TASK) };
    const batch = await pool.run(job, { name: 'record', input, lanes: job.lanesFor(chunk) });
    if (batch.records < input.limit) {
      const { suite } = job.subject;
      throw unfinished(
        `suite ${suite.name}: ${implementationOf(suite)} gave other answers when run again, so it is not deterministic`,
      );
    }
    yield batch;
    wanted -= batch.records;
    from = batch.next;
  }
}

/** Enters chunks and their records in a ledger. `entered` hears how many sequences each task added. */
export async function compute(
  pool: Pool,
  jobs: readonly Job[],
  chunks: Iterable<Chunk>,
  ledger: Ledger,
  entered: (sequences: number) => void,
): Promise<void> {
  for await (const results of countChunks(pool, jobs, chunks)) {
    let sequences = 0;
    for (const [chunk, counts] of results) {
      const due = ledger.recordsDue(chunk, counts);
      if (due > 0) {
        for await (const { bytes, records } of recordsOf(pool, jobs[chunk.suite], chunk, due))
          ledger.addRecords(bytes, records);
      }
      ledger.addChunk(chunk, counts);
      sequences += counts.sequences;
    }
    entered(sequences);
  }
}
