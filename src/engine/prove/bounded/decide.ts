// Runs one of the prover's methods on a subject, and holds what it says to ordinary JavaScript.
import { isDeepStrictEqual } from 'node:util';
import { internalError } from '../../../base/errors.ts';
import { seededRandom } from '../../../base/random.ts';
import { checkBranches } from '../../compiler/check-branches.ts';
import { Compilation, type Unrolled } from '../../compiler/compile.ts';
import { unlessDeclined } from '../../compiler/declined.ts';
import { sizeOf } from '../../domain/rank.ts';
import { prefixesOf } from '../../domain/space.ts';
import { unprovable } from '../race.ts';
import type { Proof, Question } from '../proof.ts';
import type { Counts } from '../../results/counts.ts';
import { byName, countedSignals, countsOf, inOrder, signalsOf } from '../../results/signals.ts';
import type { Subject } from '../../subject/contract.ts';
import type { Evaluator } from '../../sweep/evaluator.ts';
import { Budget, TOO_HARD, type Limits } from '../budget.ts';
import { stepCompilerFor } from '../unbounded/step-compiler.ts';
import { UnrolledSteps } from '../unbounded/unrolling.ts';
import { byHistories } from './by-histories.ts';
import { byStates } from './by-states.ts';
import { bySweeping } from './by-sweeping.ts';
import { Encoding } from './encoding.ts';
import type { Decision } from './method.ts';
import { RaceSignal } from '../race-signal.ts';

const METHODS = { sweeping: bySweeping, states: byStates, histories: byHistories };

export interface CircuitQuestion extends Question, Limits {
  readonly method: keyof typeof METHODS;
}

/** About how many events the cross-check steps through, counting each prefix afresh. */
const CROSS_CHECK_EVENTS = 10_000;

/** If deciding takes all the time, the lengths that it reached are still counted for so much of the budget more. */
const LEAST_COUNTING_SHARE = 0.05;

const disagreement = ({ suite }: Subject, what: string) =>
  internalError(`the prover is wrong about suite ${suite.name}: ${what}`);

async function crossCheck(
  { subject, interpreter }: Evaluator,
  encoding: Encoding,
  { possible, evaluate }: Decision,
  seed: string,
): Promise<void> {
  const { space } = subject;
  const random = seededRandom(seed);
  const alphabets = space.alphabets.slice(0, possible.length);
  const samples = Array.from(
    { length: Math.ceil(Math.min(CROSS_CHECK_EVENTS / alphabets.length ** 2, 32)) },
    () => {
      const ranks = alphabets.map((alphabet) => random(sizeOf(alphabet)));
      return { ranks, history: ranks.map((rank, position) => space.event(position, rank)) };
    },
  );
  const plain = await interpreter.examine(
    samples.flatMap(({ history }) => prefixesOf(history)),
    (outcome) => inOrder(signalsOf(outcome, subject)),
  );
  for (const { ranks, history } of samples) {
    const reasoned = evaluate(ranks.map((rank, position) => encoding.encode(position, rank)));
    const fits = (outputs: boolean[], time: number) =>
      outputs.every(
        (holds, output) =>
          (reasoned[time].at(output) ?? holds) === holds && (!holds || possible[time][output]),
      );
    if (!plain.splice(0, history.length).every(fits))
      throw disagreement(subject, `ordinary JavaScript differs on ${JSON.stringify(history)}`);
  }
}

function countsAt(
  subject: Subject,
  row: readonly bigint[],
  possible: readonly boolean[],
  length: number,
): Counts<bigint> {
  const totals = byName(row, subject);
  const sequences = subject.space.count(length);
  if (
    totals.labels.length > 0 &&
    totals.labels.reduce((sum, count) => sum + count, totals.error + totals.excluded) !== sequences
  )
    throw disagreement(subject, `its counts at length ${length} do not add up`);
  return countsOf(sequences, totals, byName(possible, subject), subject);
}

/** Gives the function that makes the circuit. That throws Declined. */
async function unrollerFor(
  subject: Subject,
  { fromStep }: CircuitQuestion,
): Promise<(checkBudget: () => void) => Unrolled> {
  if (!fromStep) return (checkBudget) => new Compilation(subject, checkBudget);
  const compileStep = await stepCompilerFor(subject, fromStep.observer);
  return (checkBudget) => new UnrolledSteps(subject, compileStep(checkBudget));
}

export async function decide(evaluator: Evaluator, question: CircuitQuestion): Promise<Proof> {
  const { subject, interpreter } = evaluator;
  const { suite, space, fields, doubtful } = subject;
  const refusal = (cause: string) => unprovable(suite, `${cause}. Sweep or fuzz it instead`);
  const budget = new Budget(question);
  const unroll = await unrollerFor(subject, question);
  const encoding = unlessDeclined(() => new Encoding(unroll(budget.check)));
  if (typeof encoding === 'string') throw refusal(`the compiler declines ${encoding}`);
  const findings = METHODS[question.method](encoding, budget, {
    counted: question.counting ? countedSignals(subject) : 0,
    stopsAtFinding: question.bail || !question.counting,
  });
  const { possible, witness } = findings;
  if (possible.length === 0 && budget.stoppedBy?.startsWith('the compiler')) throw refusal(budget.stoppedBy);

  // The loser of a race has nothing that is worth checking.
  if (new RaceSignal(question.shared).isOver)
    return { engine: 'prover', decidedTo: 0, counts: [], differing: [], stoppedBy: budget.stoppedBy };
  await crossCheck(evaluator, encoding, findings, question.seed);
  // The branches of a step were checked when it was first compiled.
  if (encoding.source instanceof Compilation)
    await checkBranches(encoding.source, interpreter, question.seed);
  const rank = witness && space.rank(witness.map((bits, position) => encoding.decode(position, bits)));
  const counterexample = rank === undefined ? undefined : await interpreter.trace(rank);
  const failing = counterexample?.steps.map(({ fields, error }) => Boolean(error ?? fields?.length));
  if (
    witness &&
    !isDeepStrictEqual(
      failing,
      witness.map((_, time) => time === witness.length - 1),
    )
  )
    throw disagreement(subject, `its counterexample of rank ${rank} is not one as ordinary JavaScript`);

  // The verdict is settled and checked before any of the budget goes on counting.
  budget.reserve(LEAST_COUNTING_SHARE);
  const counts = question.counting && budget.stoppedBy !== TOO_HARD ? findings.count() : [];
  const isAnswered = question.counting
    ? counts.length === (question.bail && witness ? witness.length : suite.length)
    : witness !== undefined || possible.length === suite.length;
  return {
    engine: 'prover',
    decidedTo: possible.length,
    counts: counts.map((row, shorter) => countsAt(subject, row, possible[shorter], shorter + 1)),
    differing: fields
      .filter((_, field) => possible.some((row) => byName(row, subject).differences[field]))
      .sort(),
    defined: doubtful
      .filter((_, field) => possible.some((row) => byName(row, subject).defined[field]))
      .sort(),
    isAllExcluded: !possible.some((row) => row.at(-1)),
    counterexample,
    stoppedBy: isAnswered ? undefined : budget.stoppedBy,
  };
}
