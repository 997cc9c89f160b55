import { badInput, StepsweepError } from '../../base/errors.ts';
import { RaceSignal } from '../decide/race-signal.ts';
import type { SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Proof, Question } from './proof.ts';

const RACERS = 2;

const UNPROVABLE = 'cannot be proved';

export const unprovable = ({ name }: Suite, cause: string) =>
  badInput(`suite ${name} ${UNPROVABLE}: ${cause}`);

/** It goes by the message, since that is all of an error that crosses threads. */
export const isUnprovable = (error: unknown) =>
  error instanceof StepsweepError && error.message.includes(` ${UNPROVABLE}: `);

/**
 * Neither of the prover's methods suits every subject, so both run and the first to finish stops the other.
 * They are exact and choose the same counterexample, so it makes no difference which that is.
 */
export async function race(pool: Pool, job: SubjectHandle, question: Question): Promise<Proof> {
  const signal = new RaceSignal();
  const share =
    pool.threads < RACERS
      ? { seconds: question.seconds / RACERS }
      : { megabytes: question.megabytes / RACERS };
  return new Promise<Proof>((resolve, reject) => {
    const unfinished: Proof[] = [];
    const arrive = (proof: Proof) => {
      if (proof.stoppedBy !== undefined && unfinished.push(proof) < RACERS) return;
      const [furthest] = unfinished.sort((a, b) => b.decidedTo - a.decidedTo);
      const [mostCounted] = unfinished.toSorted((a, b) => b.counts.length - a.counts.length);
      resolve(proof.stoppedBy === undefined ? proof : { ...furthest, counts: mostCounted.counts });
    };
    for (const method of ['states', 'histories'] as const)
      pool
        .run(job, { name: 'decide', input: { ...question, ...share, method, shared: signal.shared } })
        .then(arrive, reject);
  }).finally(() => signal.end());
}
