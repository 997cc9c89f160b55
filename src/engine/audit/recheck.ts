// Runs a stored sweep's subjects again, and holds its files to what they give.
import { join } from 'node:path';
import { integrityFailure } from '../../base/errors.ts';
import { firstDifference } from '../../base/json.ts';
import { seededRandom } from '../../base/random.ts';
import { findingsIn, type Counts } from '../results/counts.ts';
import type { Job } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { ProgressListener } from '../options.ts';
import { sameRecords } from '../results/records.ts';
import { compute, countChunks } from '../sweep/compute.ts';
import { RunFile } from '../runs/files.ts';
import { Ledger } from '../runs/ledger.ts';
import { linesOf, take } from '../runs/lines.ts';
import type { Chunk } from '../runs/plan.ts';
import type { VerifiedSweep } from '../runs/verify.ts';

/** For each suite: how many sequences to recompute in whole chunks, and how many one by one. */
export const SAMPLE = { inChunks: 2 ** 20, singles: 2000 };
const REPLAYS_PER_TASK = 4096;

const forged = ({ folder }: VerifiedSweep, cause: string) =>
  integrityFailure(`${folder} is not what its subjects give: ${cause}`);

function checkCounts(run: VerifiedSweep, chunk: Chunk, claimed: Counts, found: Counts): void {
  const difference = firstDifference(claimed, found, ['is', 'recomputing gives']);
  if (difference)
    throw forged(run, `in chunk ${chunk.index} (${run.plan.suites[chunk.suite].suite.name}), ${difference}`);
}

export async function recomputeAll(
  run: VerifiedSweep,
  pool: Pool,
  jobs: readonly Job[],
  observer: ProgressListener,
): Promise<void> {
  const ledger = new Ledger(run.plan, run.planText);
  const stored = linesOf(join(run.folder, RunFile.mismatches));
  let hasSameRecords = true;
  ledger.sink = {
    writeRecords(bytes) {
      const fresh = Buffer.from(bytes).toString();
      hasSameRecords &&= sameRecords(
        Buffer.concat([...take(stored, fresh.split('\n').length - 1)]).toString(),
        fresh,
      );
    },
    writeEntry(line) {
      const [chunk, { counts }] = run.entries[ledger.chunks];
      checkCounts(run, chunk, counts, (JSON.parse(line) as { counts: Counts }).counts);
    },
  };
  let done = 0;
  await compute(
    pool,
    jobs,
    run.entries.map(([chunk]) => chunk),
    ledger,
    (sequences) => observer.progress?.((done += sequences)),
  );
  if (!(hasSameRecords as boolean))
    throw forged(run, `recomputing gives other records than ${RunFile.mismatches}`);
}

/** Recomputes whole chunks, chosen at random until the budget is spent. Gives those chosen. */
export async function recomputeSomeChunks(
  run: VerifiedSweep,
  pool: Pool,
  jobs: readonly Job[],
  seed: string,
): Promise<Chunk[]> {
  const random = seededRandom(`${seed}/chunks`);
  const budgets = jobs.map(() => SAMPLE.inChunks);
  const chosen = run.entries
    .filter(([{ from, to }]) => to - from <= SAMPLE.inChunks)
    .map((entry) => ({ entry, key: Number(random(2n ** 32n)) }))
    .sort((a, b) => a.key - b.key)
    .map(({ entry }) => entry)
    .filter(([{ suite, from, to }]) => budgets[suite] >= to - from && (budgets[suite] -= to - from) >= 0)
    .sort(([a], [b]) => a.index - b.index);

  const claims = new Map(chosen);
  for await (const results of countChunks(pool, jobs, claims.keys())) {
    for (const [chunk, counts] of results)
      checkCounts(run, chunk, claims.get(chunk)?.counts ?? counts, counts);
  }
  return [...claims.keys()];
}

function rankOn(line: Buffer): number {
  try {
    return Number((JSON.parse(line.toString()) as { rank: string }).rank);
  } catch {
    return NaN;
  }
}

/**
 * Replays every record, and judges single sequences from all over each suite: one that mismatches must
 * be counted and recorded, and its label must be in its chunk's tally. Gives how many it judged.
 */
export async function replayAndSample(
  run: VerifiedSweep,
  pool: Pool,
  jobs: readonly Job[],
  seed: string,
): Promise<number> {
  const random = seededRandom(`${seed}/singles`);
  const lines = linesOf(join(run.folder, RunFile.mismatches));
  let [lineNumber, sampled] = [0, 0];

  for (const [suite, job] of jobs.entries()) {
    const { name } = job.subject.suite;
    const entries = run.entries.filter(([chunk]) => chunk.suite === suite);
    if (entries.length === 0) continue;
    const drawn = Array.from({ length: SAMPLE.singles }, () => {
      const [{ from, to }] = entries[Number(random(BigInt(entries.length)))];
      return from + Number(random(BigInt(to - from)));
    });
    const ranks = [...new Set(drawn)].sort((a, b) => b - a);
    const singles = (await pool.run(job, { name: 'judge', input: ranks })).map((single, index) => ({
      ...single,
      rank: ranks[index],
    }));
    sampled += ranks.length;

    for (const [chunk, { counts, records }] of entries) {
      const recorded = new Set<number>();
      let latest = chunk.from - 1;
      for (let left = records.lines; left > 0; left -= REPLAYS_PER_TASK) {
        const batch = [...take(lines, Math.min(left, REPLAYS_PER_TASK))];
        const batchRanks = batch.map((line, index) => {
          const rank = rankOn(line);
          if (!(Number.isInteger(rank) && rank > latest && rank < chunk.to)) {
            throw forged(
              run,
              `${RunFile.mismatches}, line ${lineNumber + index + 1}, is not the next record of chunk ${chunk.index}`,
            );
          }
          recorded.add(rank);
          return (latest = rank);
        });
        for (const [index, { record }] of (
          await pool.run(job, { name: 'judge', input: batchRanks })
        ).entries()) {
          lineNumber++;
          if (!sameRecords(batch[index].toString(), record ?? ''))
            throw forged(run, `${RunFile.mismatches}, line ${lineNumber}, is not what replaying it gives`);
        }
      }

      for (let single; (single = singles.at(-1)) && single.rank < chunk.to; singles.pop()) {
        const beyondCap = records.lines < findingsIn(counts) && single.rank > latest;
        if (single.record && !recorded.has(single.rank) && !beyondCap)
          throw forged(run, `rank ${single.rank} of ${name} fails, but is not recorded`);
        if (single.label !== undefined && counts.tally[single.label] === 0) {
          throw forged(run, `rank ${single.rank} of ${name} is ${single.label}, but its chunk tallies none`);
        }
      }
    }
  }
  return sampled;
}
