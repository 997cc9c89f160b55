// A worker's part in a proof for every length, on the circuit of one step.
import { seededRandom } from '../../../base/random.ts';
import { checkBranches, checkSequences } from '../../compiler/check-branches.ts';
import { not, type Gate } from '../../compiler/circuit/circuit.ts';
import { Compilation } from '../../compiler/compile.ts';
import { aigerOf } from '../aiger.ts';
import { Budget, type Limits } from '../budget.ts';
import type { Interpreter } from '../../interpreter/interpreter.ts';
import type { Instrumented } from '../../loader/instrument.ts';
import type { Subject } from '../../subject/contract.ts';
import type { Proof } from '../proof.ts';
import { byInduction } from './induction.ts';
import { byReachability } from './reachability.ts';
import { findingsOf, type StepCircuit } from './step-circuit.ts';
import { stepCompilerFor } from './step-compiler.ts';
import { UnrolledSteps, Unrolling } from './unrolling.ts';

export interface UnboundedQuestion extends Limits {
  readonly seed: string;
  /** An observer's translation for any bound. */
  readonly observer?: Instrumented;
}

export type UnboundedAnswer =
  | { readonly provedBy: 'induction' | 'reachable states'; readonly defined: readonly string[] }
  | { readonly provedBy?: undefined; readonly cause: string; readonly hasStepCircuit: boolean };

const CROSS_CHECK = { sequences: 16, events: 24 };
/** The branches are looked for in sequences of so many events, and the doubtful fields first in sequences of so many. */
const WITNESS_EVENTS = { branches: 3, fields: 16 };

/** Runs random sequences through the circuit, with their true indices, and as ordinary JavaScript. */
function crossCheck(step: StepCircuit, interpreter: Interpreter, seed: string): Promise<void> {
  const unrolled = new UnrolledSteps(interpreter.subject, step);
  while (unrolled.inputs.length < CROSS_CHECK.events) unrolled.extend();
  const random = seededRandom(seed);
  const sequences = Array.from({ length: CROSS_CHECK.sequences }, () => ({
    setting: unrolled.circuit.radices.map((radix) => Number(random(BigInt(radix)))),
    length: CROSS_CHECK.events,
  }));
  return checkSequences(unrolled, sequences, interpreter);
}

/** How it was shown that none of some gates is ever true, unless one can be. */
function proofOfNever(step: StepCircuit, gates: readonly Gate[], budget: Budget): Proof['provedBy'] {
  const inductively = byInduction(step, gates);
  if (inductively !== 'open') return inductively === 'holds' ? 'induction' : undefined;
  return byReachability(step, gates, budget) === 'holds' ? 'reachable states' : undefined;
}

/** For each of some outputs, whether it is true on some sequence. */
function everHolding(step: StepCircuit, outputs: readonly Gate[], budget: Budget): boolean[] {
  const unrolling = new Unrolling(step, 'the start');
  let holding = outputs.map(() => false);
  for (let length = 0; length < WITNESS_EVENTS.fields && holding.includes(false); length++)
    holding = unrolling
      .extend(outputs)
      .map((gate, index) => holding[index] || Array.isArray(unrolling.solver.solve([gate])));
  return outputs.map((gate, index) => holding[index] || !proofOfNever(step, [gate], budget));
}

export async function proveEveryLength(
  interpreter: Interpreter,
  question: UnboundedQuestion,
): Promise<UnboundedAnswer> {
  const { subject } = interpreter;
  const budget = new Budget(question);
  const build = await stepCompilerFor(subject, question.observer);
  const compiled = budget.attempt(() => {
    const step = build(budget.check);
    const short = new Compilation(subject, budget.check);
    while (short.inputs.length < WITNESS_EVENTS.branches) short.extend();
    return { step, short };
  });
  if (!compiled) return { cause: budget.stoppedBy ?? '', hasStepCircuit: false };
  const { step, short } = compiled;
  await checkBranches(short, interpreter, question.seed);

  const unproved = (cause: string) => ({ cause, hasStepCircuit: true });
  const answer = budget.attempt((): UnboundedAnswer => {
    const provedBy = proofOfNever(step, findingsOf(step), budget);
    if (!provedBy)
      return unproved(
        'it fails if each event may have any index, though no true sequence was found that does',
      );
    const [isCompared, ...defined] = everHolding(
      step,
      [not(step.outputs.excluded), ...step.outputs.defined],
      budget,
    );
    if (!isCompared) return unproved('no event is ever enabled');
    return {
      provedBy,
      defined: subject.doubtful.filter((_, index) => defined[index]),
    };
  });
  if (answer?.provedBy) await crossCheck(step, interpreter, question.seed);
  return answer ?? unproved(budget.stoppedBy ?? '');
}

/** The circuit of one step, for an outside checker. Its output holds at each event that mismatches or throws. */
export async function sequentialAigerOf(
  subject: Subject,
  observer: Instrumented | undefined,
): Promise<Uint8Array> {
  const build = await stepCompilerFor(subject, observer);
  return aigerOf(subject, () => {
    const step = build();
    return { ...step, finding: step.circuit.any(findingsOf(step)) };
  });
}
