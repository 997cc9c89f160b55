// Chooses among exploring a subject's states, reasoning about its unrolled circuit, and reasoning about one step.
import { realNow } from '../../base/deadline.ts';
import { Compilation } from '../compiler/compile.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import { sizeOf } from '../domain/rank.ts';
import { Explorer } from '../explore/explorer.ts';
import type { Instrumented } from '../loader/instrument.ts';
import type { ProgressListener } from '../options.ts';
import { historyReaderIn, type Subject } from '../subject/contract.ts';
import { positionReaderIn } from '../subject/position.ts';
import type { SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import type { Proof, Question } from './proof.ts';
import { race, unprovable } from './race.ts';

/** Every event is run from every state. */
const MOST_EVENTS = 2 ** 20;
/** Exploring needs no compiler and is quick on few states, so it goes first, for this many steps. */
const HEAD_START = 2_000_000;
/** With more events than this, a circuit is tried first. */
const MANY_EVENTS = 200;
/** A counterexample of up to this many events is counted too, if that takes no more than a moment. */
const COUNTED = { events: 8, seconds: 2 };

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
  /** An observer's translation for any bound. */
  readonly unboundedModel?: Instrumented;
  /** The method to use, for an audit. */
  readonly engine?: Proof['engine'];
  /** The most steps to explore. */
  readonly steps?: number;
}

/** Proves every length on the circuit of one step, or else looks for the shortest counterexample on the unrolled one. */
async function everyLengthByCircuit(
  { pool, handle, subject, unboundedModel }: Attempt,
  question: Question,
): Promise<Proof> {
  const started = realNow();
  const { seconds, megabytes, seed } = question;
  const input = { seconds: seconds / 2, megabytes, seed, observer: unboundedModel };
  const answer = await pool.run(handle, { name: 'everyLength', input });
  if (answer.provedBy)
    return { engine: 'prover', decidedTo: subject.suite.length, counts: [], differing: [], ...answer };

  const left = seconds - (realNow() - started) / 1000;
  const fromStep = answer.hasStepCircuit ? { observer: unboundedModel } : undefined;
  const search = await race(pool, handle, { ...question, seconds: left, counting: false, fromStep });
  const length = search.counterexample?.steps.length;
  if (length === undefined)
    return { ...search, stoppedBy: `no proof for every length was found (${answer.cause})` };
  if (!question.counting || length > COUNTED.events) return search;
  const counted = await race(pool, handle, { ...question, seconds: COUNTED.seconds, bail: true });
  return counted.stoppedBy === undefined ? counted : search;
}

export async function proveOne(attempt: Attempt, question: Question): Promise<Proof> {
  const { pool, handle, subject, observer, engine, steps } = attempt;
  const reader = historyReaderIn(subject);
  if (reader && question.everyLength)
    throw unprovable(
      subject.suite,
      `its ${reader} reads the whole history, so it has no states that could show every length. Give it a length, a reference, or a formula as its oracle`,
    );
  const byCircuit = (asked: Question) =>
    asked.everyLength ? everyLengthByCircuit(attempt, asked) : race(pool, handle, asked);
  if (obstacleToExploring(subject) !== undefined || engine === 'prover') return byCircuit(question);

  const started = realNow();
  const explorer = new Explorer(pool, handle, subject, question, observer);
  const hasManyEvents = subject.space.alphabets.some((alphabet) => sizeOf(alphabet) > MANY_EVENTS);
  // Where states merge only within one length, exploring cannot close.
  const isPromising = !hasManyEvents && !(question.everyLength && positionReaderIn(subject) !== undefined);
  let byProver: Proof | undefined;
  if (
    engine === undefined &&
    !(isPromising && (await explorer.advance(HEAD_START)) && explorer.isSettled) &&
    compiles(subject)
  ) {
    const seconds = (question.seconds - (realNow() - started) / 1000) / (hasManyEvents ? 1 : 2);
    byProver = await byCircuit({ ...question, seconds, megabytes: question.megabytes / 2 });
    if (byProver.stoppedBy === undefined || (hasManyEvents && byProver.decidedTo > 0)) return byProver;
  }
  await explorer.advance(steps);
  const proof = await explorer.proof();
  return byProver &&
    proof.stoppedBy !== undefined &&
    !proof.counterexample &&
    byProver.decidedTo > proof.decidedTo
    ? byProver
    : proof;
}
