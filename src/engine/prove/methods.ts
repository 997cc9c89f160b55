// Chooses between exploring a subject's states and reasoning about its circuit.
import { realNow } from '../../base/deadline.ts';
import { Compilation } from '../compiler/compile.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import { sizeOf } from '../domain/rank.ts';
import { Explorer } from '../explore/explorer.ts';
import type { ProgressListener } from '../options.ts';
import { historyReaderIn, type Subject } from '../subject/contract.ts';
import type { SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Proof, Question } from './proof.ts';
import { race, unprovable } from './race.ts';

/** Every event is run from every state. */
const MOST_EVENTS = 2 ** 20;
/** Exploring needs no compiler and is quick on few states, so it goes first, for this many steps. */
const HEAD_START = 2_000_000;

/** Why a subject's states cannot be explored, if they cannot. */
export function obstacleToExploring(subject: Subject): string | undefined {
  const reader = historyReaderIn(subject);
  if (reader) return `its ${reader} reads the whole history`;
  return subject.space.alphabets.some((alphabet) => sizeOf(alphabet) > MOST_EVENTS)
    ? `it has more than ${MOST_EVENTS} events`
    : undefined;
}

const compiles = (subject: Subject) =>
  typeof unlessDeclined(() => new Compilation(subject).extend()) !== 'string';

export interface Attempt {
  readonly pool: Pool;
  readonly handle: SubjectHandle;
  readonly subject: Subject;
  readonly observer?: ProgressListener;
  /** The method to use, for an audit. */
  readonly engine?: Proof['engine'];
  /** The most steps to explore. */
  readonly steps?: number;
}

export async function proveOne(
  { pool, handle, subject, observer, engine, steps }: Attempt,
  question: Question,
): Promise<Proof> {
  const obstacle = obstacleToExploring(subject);
  if (obstacle !== undefined && question.everyLength)
    throw unprovable(
      subject.suite,
      `${obstacle}, so it has no states that could show every length. Give it a length, or a reference`,
    );
  if (obstacle !== undefined || engine === 'prover') return race(pool, handle, question);

  const started = realNow();
  const explorer = new Explorer(pool, handle, subject, question, observer);
  const mayCompile = !question.everyLength && engine === undefined;
  if (mayCompile && !(await explorer.advance(HEAD_START)) && compiles(subject)) {
    const seconds = (question.seconds - (realNow() - started) / 1000) / 2;
    const proof = await race(pool, handle, { ...question, seconds, megabytes: question.megabytes / 2 });
    if (proof.stoppedBy === undefined) return proof;
  }
  await explorer.advance(steps);
  return explorer.proof();
}
