import { realNow } from '../../base/deadline.ts';
import { badInput, StepsweepError } from '../../base/errors.ts';
import { TOO_HARD } from './budget.ts';
import type { CircuitQuestion } from './bounded/decide.ts';
import { RaceSignal } from './race-signal.ts';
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

/** The most that some unfinished proofs show together. */
function furthestOf(proofs: readonly Proof[]): Proof {
  const [furthest] = proofs.toSorted((a, b) => b.decidedTo - a.decidedTo);
  const [{ counts }] = proofs.toSorted((a, b) => b.counts.length - a.counts.length);
  const { stoppedBy } = proofs.find((proof) => proof.stoppedBy !== TOO_HARD) ?? furthest;
  return { ...furthest, counts, stoppedBy: furthest.stoppedBy === TOO_HARD ? stoppedBy : furthest.stoppedBy };
}

/**
 * None of the prover's methods suits every subject, so they run as a portfolio and the first to finish stops the rest.
 * They are exact and choose the same counterexample, so it makes no difference which that is.
 */
export async function race(pool: Pool, job: SubjectHandle, question: Question): Promise<Proof> {
  const signal = new RaceSignal();
  const isShared = pool.threads < RACERS;
  const megabytes = question.megabytes / (isShared ? 1 : RACERS);
  const end = realNow() + question.seconds * 1000;
  const run = (method: CircuitQuestion['method'], share = 1) => {
    const seconds = (share * (end - realNow())) / 1000;
    // Sweeping's slow lengths are its first, and after those it is usually the quicker.
    const givesWay = method !== 'sweeping';
    return pool.run(job, {
      name: 'decide',
      input: { ...question, seconds, megabytes, method, givesWay, shared: signal.shared },
    });
  };
  const share = isShared ? 1 / RACERS : 1;
  const sweepingOrStates = async () => {
    const swept = await run('sweeping', share);
    if (swept.stoppedBy !== TOO_HARD || signal.isOver) return swept;
    const traversed = await run('states', share);
    return traversed.stoppedBy === undefined ? traversed : furthestOf([traversed, swept]);
  };
  return new Promise<Proof>((resolve, reject) => {
    const unfinished: Proof[] = [];
    const arrive = (proof: Proof) => {
      if (proof.stoppedBy === undefined) resolve(proof);
      else if (unfinished.push(proof) === RACERS) resolve(furthestOf(unfinished));
    };
    const first = sweepingOrStates();
    // One thread takes the methods in turn.
    const second = isShared
      ? first.then((proof) => (proof.stoppedBy === undefined ? proof : run('histories')))
      : run('histories');
    for (const racer of [first, second]) racer.then(arrive, reject);
  }).finally(() => signal.end());
}
