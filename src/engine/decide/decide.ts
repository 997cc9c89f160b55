// Runs one of the prover's methods on a subject, and holds what it says to ordinary JavaScript.
import { isDeepStrictEqual } from 'node:util';
import { badInput, internalError } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import { sizeOf } from '../domain/rank.ts';
import { prefixesOf } from '../domain/space.ts';
import { Budget, type Limits } from './budget.ts';
import { byHistories } from './by-histories.ts';
import { byStates } from './by-states.ts';
import { byMeaning, Encoding } from './encoding.ts';
import type { Findings } from './method.ts';
import { Rivalry } from './race-signal.ts';
import type { Subject } from '../subject/subject.ts';
import type { Evaluator } from '../sweep/evaluator.ts';
import type { Outcome } from '../interpreter/referee.ts';
import { traceOf, type Trace } from '../results/trace.ts';

const METHODS = { states: byStates, histories: byHistories };

export interface Question extends Limits {
  readonly method: keyof typeof METHODS;
  /** Without counting, the work stops at the first counterexample. */
  readonly counting: boolean;
  /** Chooses the sequences that are run as a cross-check. */
  readonly seed: string;
}

export interface ExactCounts {
  readonly sequences: bigint;
  readonly mismatches: bigint;
  readonly errors: bigint;
  readonly excluded: bigint;
  readonly tally: Readonly<Record<string, bigint>>;
}

export interface Proof {
  /** Every sequence up to this length has been decided. */
  readonly decidedTo: number;
  /** From length 1, for as far as the counting got. */
  readonly counts: readonly ExactCounts[];
  readonly differing: readonly string[];
  /** The first sequence that mismatches or throws, as ordinary JavaScript ran it. */
  readonly counterexample?: Trace;
  /** Why the question is not fully answered. */
  readonly shortage?: string;
}

/** About how many events the cross-check steps through, counting each prefix afresh. */
const CROSS_CHECK_EVENTS = 10_000;

const disagreement = ({ suite }: Subject, what: string) =>
  internalError(`the prover is wrong about suite ${suite.name}: ${what}`);

function asOutputs(outcome: Outcome, { oracle }: Subject): boolean[] {
  const compared = outcome.kind === 'compared' ? outcome : undefined;
  const labels = oracle.labels.map((_, label) => compared?.label === label);
  return [
    Boolean(compared?.differing.length),
    outcome.kind === 'error',
    outcome.kind === 'excluded',
    ...labels,
  ];
}

async function crossCheck(
  { subject, scalar }: Evaluator,
  encoding: Encoding,
  { possible, evaluate }: Findings,
  seed: string,
): Promise<void> {
  const { space } = subject;
  const random = seededRandom(seed);
  const alphabets = space.alphabets.slice(0, possible.length);
  for (let left = Math.min(CROSS_CHECK_EVENTS / alphabets.length ** 2, 32); left > 0; left--) {
    const ranks = alphabets.map((alphabet) => random(sizeOf(alphabet)));
    const history = ranks.map((rank, position) => space.event(position, rank));
    const plain = (await scalar.examine(prefixesOf(history))).map((outcome) => asOutputs(outcome, subject));
    const reasoned = evaluate(ranks.map((rank, position) => encoding.encode(position, rank)));
    const fits = (outputs: boolean[], time: number) =>
      outputs.every(
        (holds, output) =>
          (reasoned[time].at(output) ?? holds) === holds && (!holds || possible[time][output]),
      );
    if (!plain.every(fits))
      throw disagreement(subject, `ordinary JavaScript differs on ${JSON.stringify(history)}`);
  }
}

function countsOf(subject: Subject, row: readonly bigint[], length: number): ExactCounts {
  const { mismatch, error, excluded, labels } = byMeaning(row, subject);
  const sequences = subject.space.count(length);
  if (labels.length > 0 && labels.reduce((sum, count) => sum + count, error + excluded) !== sequences)
    throw disagreement(subject, `its counts at length ${length} do not add up`);
  const tally = Object.fromEntries(subject.oracle.labels.map((label, index) => [label, labels[index]]));
  return { sequences, mismatches: mismatch, errors: error, excluded, tally };
}

export async function proveOne(evaluator: Evaluator, question: Question): Promise<Proof> {
  const { subject, scalar } = evaluator;
  const { suite, space, fields, oracle } = subject;
  const refusal = (cause: string) =>
    badInput(`suite ${suite.name} cannot be proved: ${cause}. Sweep or fuzz it instead`);
  const budget = new Budget(question);
  const encoding = unlessDeclined(() => new Encoding(subject));
  if (typeof encoding === 'string') throw refusal(`the compiler declines ${encoding}`);
  const findings = METHODS[question.method](
    encoding,
    budget,
    question.counting ? 3 + oracle.labels.length : 0,
  );
  const { possible, counts, witness } = findings;
  if (possible.length === 0 && budget.shortage?.startsWith('the compiler')) throw refusal(budget.shortage);

  // The loser of a race has nothing that is worth checking.
  if (new Rivalry(question.shared).isOver)
    return { decidedTo: 0, counts: [], differing: [], shortage: budget.shortage };
  await crossCheck(evaluator, encoding, findings, question.seed);
  const rank = witness && space.rank(witness.map((bits, position) => encoding.decode(position, bits)));
  const counterexample = rank === undefined ? undefined : await traceOf(scalar, rank);
  const failing = counterexample?.steps.map(({ fields, error }) => Boolean(error ?? fields?.length));
  if (
    witness &&
    !isDeepStrictEqual(
      failing,
      witness.map((_, time) => time === witness.length - 1),
    )
  )
    throw disagreement(subject, `its counterexample of rank ${rank} is not one as ordinary JavaScript`);

  const isAnswered = question.counting
    ? counts.length === suite.length
    : witness !== undefined || possible.length === suite.length;
  return {
    decidedTo: possible.length,
    counts: counts.map((row, shorter) => countsOf(subject, row, shorter + 1)),
    differing: fields
      .filter((_, field) => possible.some((row) => byMeaning(row, subject).differences[field]))
      .sort(),
    counterexample,
    shortage: isAnswered ? undefined : budget.shortage,
  };
}
