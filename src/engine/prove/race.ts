import { Rivalry } from '../decide/race-signal.ts';
import type { Job } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Proof, Question } from '../decide/decide.ts';

export const RACERS = 2;

/**
 * Neither of the prover's methods suits every subject, so both run and the first to finish stops the other.
 * They are exact and choose the same counterexample, so it makes no difference which that is.
 */
export async function race(pool: Pool, job: Job, question: Omit<Question, 'method'>): Promise<Proof> {
  const rivalry = new Rivalry();
  const share =
    pool.threads < RACERS
      ? { seconds: question.seconds / RACERS }
      : { megabytes: question.megabytes / RACERS };
  return new Promise<Proof>((resolve, reject) => {
    const unfinished: Proof[] = [];
    const arrive = (proof: Proof) => {
      if (proof.shortage !== undefined && unfinished.push(proof) < RACERS) return;
      const [furthest] = unfinished.sort((a, b) => b.decidedTo - a.decidedTo);
      const [mostCounted] = unfinished.toSorted((a, b) => b.counts.length - a.counts.length);
      resolve(proof.shortage === undefined ? proof : { ...furthest, counts: mostCounted.counts });
    };
    for (const method of ['states', 'histories'] as const)
      pool
        .run(job, { name: 'prove', input: { ...question, ...share, method, shared: rivalry.shared } })
        .then(arrive, reject);
  }).finally(() => rivalry.end());
}
