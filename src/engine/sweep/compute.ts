// Drives chunks through a pool and into a ledger, in enumeration order.
import { unfinished } from '../../base/errors.ts';
import { duration } from '../../base/text.ts';
import { implementationOf } from '../manifest/manifest.ts';
import type { Engine, ProgressListener } from '../options.ts';
import type { Counts } from '../results/counts.ts';
import type { Ledger } from '../runs/ledger.ts';
import type { Chunk } from '../runs/plan.ts';
import { hasGuard } from '../subject/contract.ts';
import type { Job } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';

/** About how many sequences each engine judges, or gates a kernel evaluates, in the time that a worker takes to start. */
const WORKER_START = { compiled: 2 ** 30, scalar: 2 ** 15, gateEvaluations: 2 ** 38 };
/** About how many sequences make a task long enough to be worth sending. */
const TASK = { native: 2 ** 30, lanes: 2 ** 27, scalar: 2 ** 15 };
const RECORDS_PER_TASK = 4096;

/** A kernel judges about this many sequences in the time that ordinary JavaScript takes for one. */
const COMPILED_SPEEDUP = 1000;
const PRUNING_SAMPLE = 2 ** 13;

/** A kernel visits excluded sequences too, while the scalar engine skips all that follow an event that is not enabled. */
async function prunesEnough(pool: Pool, job: Job): Promise<boolean> {
  const { space, suite } = job.subject;
  if (!hasGuard(job.subject)) return false;
  const length = space.alphabets.findLastIndex((_, index) => space.count(index + 1) <= PRUNING_SAMPLE) + 1;
  if (length === 0) return false;
  const from = Number(space.firstRank(length));
  const [{ sequences, excluded }] = await pool.run(job, {
    name: 'count',
    input: [{ length, from, to: from + Number(space.count(length)) }],
  });
  const share = (1 - excluded / sequences) ** (suite.length / length);
  if (share * COMPILED_SPEEDUP < 1) job.enabledShare = Math.max(share, 2 ** -16);
  return job.enabledShare < 1;
}

/** Compiles the jobs if asked to, and starts as many workers as `sequences` of them can keep busy. */
export async function prepare(
  pool: Pool,
  jobs: readonly Job[],
  work: { engine?: Engine; threads: number; sequences: number; seed: string; observer: ProgressListener },
): Promise<void> {
  const { engine, threads, sequences, seed, observer } = work;
  const scalarWorkers = Math.min(threads, Math.ceil(sequences / WORKER_START.scalar));
  const compilable = engine === 'scalar' ? [] : jobs.filter(({ subject }) => subject.model.script);
  // Workers start first, to be ready when the compiler is.
  if (compilable.length > 0 && sequences > WORKER_START.compiled) pool.start(threads);
  pool.expect(scalarWorkers);
  const share = sequences / threads / jobs.reduce((sum, { subject }) => sum + Number(subject.space.size), 0);
  for (const job of compilable) {
    if (engine !== 'scalar' && !(await prunesEnough(pool, job))) await job.compile(seed, { engine, share });
  }
  for (const job of jobs) {
    const { name } = job.subject.suite;
    if (job.declined === undefined || !observer.note) continue;
    const seconds = await pool.run(job, { name: 'estimate', input: undefined });
    observer.note(
      `${name}: the compiler declines ${job.declined}; the scalar engine needs about ${duration(seconds / pool.threads)}`,
    );
    if (job.reloadedFor !== undefined)
      observer.note(`${name}: its modules are loaded again for each sequence, because of ${job.reloadedFor}`);
  }
  // A large circuit makes few sequences a long job.
  if (jobs.some(({ kernels }) => (kernels?.at(-1)?.gates ?? 0) * sequences > WORKER_START.gateEvaluations))
    pool.start(threads);
  if (sequences > 0 && jobs.some((job) => job.engine === 'scalar' && !('inline' in job.source)))
    pool.start(scalarWorkers);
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
        sequences * jobs[first.suite].enabledShare >= TASK[jobs[first.suite].engine])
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
    jobs.every(({ engine }) => engine !== 'scalar') ? 64 : 2,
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

/** Chunks in groups that may be worked on together. After a group, a run that bails knows whether to go on. */
function* roundsOf(chunks: readonly Chunk[], ledger: Ledger): Generator<Chunk[]> {
  for (let start = 0, end; start < chunks.length; start = end) {
    const { suite, length } = chunks[start];
    for (
      end = start;
      end < chunks.length &&
      (!ledger.plan.bail || (chunks[end].suite === suite && chunks[end].length === length));
    )
      end++;
    yield [...ledger.due(chunks.slice(start, end))];
  }
}

/** Enters chunks and their records in a ledger. `entered` hears how many sequences each task added. */
export async function compute(
  pool: Pool,
  jobs: readonly Job[],
  chunks: readonly Chunk[],
  ledger: Ledger,
  entered: (sequences: number) => void,
): Promise<void> {
  for (const round of roundsOf(chunks, ledger)) {
    for await (const results of countChunks(pool, jobs, round)) {
      let sequences = 0;
      for (const [chunk, counts] of results) {
        const due = ledger.recordsDue(chunk, counts);
        for await (const { bytes, records } of due > 0 ? recordsOf(pool, jobs[chunk.suite], chunk, due) : [])
          ledger.addRecords(bytes, records);
        ledger.addChunk(chunk, counts);
        sequences += counts.sequences;
      }
      entered(sequences);
    }
  }
}
