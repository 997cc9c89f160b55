// Chooses among exploring a subject's states, reasoning about its unrolled circuit, and reasoning about one step.
import { clearTimeout, setTimeout } from 'node:timers';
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
/** Exploring needs no compiler and is quick on few states, so it goes first, for so many steps or so much of the time. */
const HEAD_START = { steps: 2_000_000, share: 1 / 4 };
/** A share of less than this is mostly start-up, and one of more is beyond a timer. Neither ends a head start. */
const TIMED_MILLISECONDS = { least: 1000, most: 2 ** 31 - 1 };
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

const byCircuit = (attempt: Attempt, question: Question) =>
  question.everyLength
    ? everyLengthByCircuit(attempt, question)
    : race(attempt.pool, attempt.handle, question);

const explorerFor = ({ pool, handle, subject, observer }: Attempt, question: Question) =>
  new Explorer(pool, handle, subject, question, observer);

async function finish(explorer: Explorer, { steps }: Attempt): Promise<Proof> {
  await explorer.advance(steps);
  return explorer.proof();
}

/** It gives no explorer if that had to be stopped for good, to leave time for the circuit. */
async function headStart(
  attempt: Attempt,
  question: Question,
  hasCircuit: () => boolean,
): Promise<{ explorer?: Explorer; isSettled?: boolean }> {
  // One level of a slow subject can take all the time, and only its deadline stops an explorer within a level.
  const allowance = { ...question };
  const explorer = explorerFor(attempt, allowance);
  const stop = () => {
    if (hasCircuit()) allowance.seconds = 0;
  };
  const delay = HEAD_START.share * question.seconds * 1000;
  const isTimed = delay >= TIMED_MILLISECONDS.least && delay <= TIMED_MILLISECONDS.most;
  const timer = isTimed ? setTimeout(stop, delay) : undefined;
  const hasEnded = await explorer.advance(HEAD_START.steps).finally(() => clearTimeout(timer));
  if (hasEnded && !explorer.isSettled && allowance.seconds === 0) return {};
  allowance.seconds = question.seconds;
  return { explorer, isSettled: hasEnded && explorer.isSettled };
}

/** Explores for a while, then tries the circuit if there is one, and then explores for the rest of the time. */
async function byEither(attempt: Attempt, question: Question): Promise<Proof> {
  const { subject } = attempt;
  const started = realNow();
  const secondsLeft = () => question.seconds - (realNow() - started) / 1000;
  let doesCompile: boolean | undefined;
  const hasCircuit = () => (doesCompile ??= compiles(subject));
  const hasManyEvents = subject.space.alphabets.some((alphabet) => sizeOf(alphabet) > MANY_EVENTS);
  // Where states merge only within one length, exploring cannot close.
  const isPromising = !hasManyEvents && !(question.everyLength && positionReaderIn(subject) !== undefined);
  const { explorer, isSettled } = isPromising ? await headStart(attempt, question, hasCircuit) : {};

  let byProver: Proof | undefined;
  if (!isSettled && hasCircuit()) {
    const seconds = secondsLeft() / (hasManyEvents ? 1 : 2);
    byProver = await byCircuit(attempt, { ...question, seconds, megabytes: question.megabytes / 2 });
    if (byProver.stoppedBy === undefined || (hasManyEvents && byProver.decidedTo > 0)) return byProver;
  }
  const proof = await finish(
    explorer ?? explorerFor(attempt, { ...question, seconds: secondsLeft() }),
    attempt,
  );
  const isOpen = proof.stoppedBy !== undefined && !proof.counterexample;
  return byProver && isOpen && byProver.decidedTo > proof.decidedTo ? byProver : proof;
}

export async function proveOne(attempt: Attempt, question: Question): Promise<Proof> {
  const { subject, engine } = attempt;
  const reader = historyReaderIn(subject);
  if (reader && question.everyLength)
    throw unprovable(
      subject.suite,
      `its ${reader} reads the whole history, so it has no states that could show every length. Give it a length, a reference, or a formula as its oracle`,
    );
  if (engine === 'prover' || obstacleToExploring(subject) !== undefined) return byCircuit(attempt, question);
  return engine === 'explorer'
    ? finish(explorerFor(attempt, question), attempt)
    : byEither(attempt, question);
}
