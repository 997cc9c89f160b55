// A worker's part in a proof for every length, on the circuit of one step.
import { internalError, StepsweepError } from '../../../base/errors.ts';
import { seededRandom } from '../../../base/random.ts';
import { checkBranches } from '../../compiler/check-branches.ts';
import { nodeOf, not, type Gate } from '../../compiler/circuit/circuit.ts';
import { Compilation } from '../../compiler/compile.ts';
import { Declined } from '../../compiler/declined.ts';
import { Simulation } from '../../compiler/circuit/simulation.ts';
import { aigerOf } from '../aiger.ts';
import { Budget, type Limits } from '../budget.ts';
import { sizeOf } from '../../domain/rank.ts';
import { prefixesOf } from '../../domain/space.ts';
import type { Interpreter } from '../../interpreter/interpreter.ts';
import type { Instrumented } from '../../loader/instrument.ts';
import { inOrder, signalsOf } from '../../results/signals.ts';
import type { Subject } from '../../subject/contract.ts';
import { OBSERVER_INDEX_BITS } from '../../subject/linked.ts';
import { boundReaderIn } from '../../subject/position.ts';
import { loadSubject } from '../../subject/subject.ts';
import { byInduction } from './induction.ts';
import { byReachability } from './reachability.ts';
import { findingsOf, INDEX_BITS, stepCircuitOf, type StepCircuit } from './step-circuit.ts';
import { Unrolling } from './unrolling.ts';

export interface UnboundedQuestion extends Limits {
  readonly seed: string;
  /** An observer's translation for any bound. */
  readonly observer?: Instrumented;
}

export type UnboundedAnswer =
  | { readonly provedBy: 'induction' | 'reachable states'; readonly defined: readonly string[] }
  | { readonly provedBy?: undefined; readonly cause: string };

const CROSS_CHECK = { sequences: 16, events: 24 };
/** The branches and the doubtful fields are looked for in sequences of this many events. */
const WITNESS_EVENTS = { branches: 3, fields: 16 };

/** Loads what is needed, and gives the function that compiles it. That throws Declined. */
async function stepCircuitFor(
  subject: Subject,
  observer: Instrumented | undefined,
  checkBudget?: () => void,
): Promise<() => StepCircuit> {
  const declining = (cause: string) => () => {
    throw new Declined(cause);
  };
  const { suite, specification } = subject;
  if (!observer) {
    const reader = boundReaderIn(subject);
    return reader
      ? declining(`${reader}, which reads the bound`)
      : () => stepCircuitOf(subject, INDEX_BITS, checkBudget);
  }
  try {
    const { model } = await loadSubject({
      suite,
      model: observer,
      specification: specification.script as Instrumented,
    });
    return () => stepCircuitOf({ ...subject, model }, OBSERVER_INDEX_BITS, checkBudget);
  } catch (error) {
    if (!(error instanceof StepsweepError)) throw error;
    return declining(`this observer at any size: ${error.message}`);
  }
}

/** Runs random sequences through the circuit, with their true indices, and as ordinary JavaScript. */
async function crossCheck(step: StepCircuit, interpreter: Interpreter, seed: string): Promise<void> {
  const { circuit, latches, outputs } = step;
  const { subject } = interpreter;
  const random = seededRandom(seed);
  const sequences = Array.from({ length: CROSS_CHECK.sequences }, () =>
    subject.space.alphabets.slice(0, CROSS_CHECK.events).map((alphabet) => random(sizeOf(alphabet))),
  );
  let states: Gate[][] = sequences.map(() => []);
  const simulated = sequences[0].map((_, position) => {
    const settings = sequences.map((ranks, lane) => {
      const setting = circuit.radices.map(() => 0);
      for (const gate of [...states[lane], ...step.encode(position, ranks[position])])
        setting[circuit.literals.get(nodeOf(gate))?.variable ?? 0] = 1;
      return setting;
    });
    const simulation = new Simulation(circuit, settings);
    states = sequences.map((_, lane) =>
      latches.flatMap(({ gate, next }) => (simulation.holds(next, lane) ? gate : [])),
    );
    return simulation;
  });
  for (const [lane, ranks] of sequences.entries()) {
    const history = ranks.map((rank, position) => subject.space.event(position, rank));
    const plain = await interpreter.examine(prefixesOf(history), (outcome) =>
      inOrder(signalsOf(outcome, subject)),
    );
    if (
      plain.some((signals, position) =>
        inOrder(outputs).some((gate, index) => simulated[position].holds(gate, lane) !== signals[index]),
      )
    )
      throw internalError(
        `the prover is wrong about suite ${subject.suite.name}: ordinary JavaScript differs on ${JSON.stringify(history)}`,
      );
  }
}

/** Those of some outputs that hold on some short sequence. */
function everHolding(step: StepCircuit, outputs: readonly Gate[]): boolean[] {
  const unrolling = new Unrolling(step, 'the start');
  let holding = outputs.map(() => false);
  for (let length = 0; length < WITNESS_EVENTS.fields && holding.includes(false); length++)
    holding = unrolling
      .extend(outputs)
      .map((gate, index) => holding[index] || Array.isArray(unrolling.solver.solve([gate])));
  return holding;
}

export async function proveEveryLength(
  interpreter: Interpreter,
  question: UnboundedQuestion,
): Promise<UnboundedAnswer> {
  const { subject } = interpreter;
  const budget = new Budget(question);
  const build = await stepCircuitFor(subject, question.observer, budget.check);
  function* work() {
    const step = build();
    const inductively = byInduction(step);
    const conclusion = inductively === 'open' ? byReachability(step, budget) : inductively;
    const short = new Compilation(subject, budget.check);
    for (let length = 0; conclusion === 'holds' && length < WITNESS_EVENTS.branches; length++) short.extend();
    const [isCompared, ...defined] =
      conclusion === 'holds' ? everHolding(step, [not(step.outputs.excluded), ...step.outputs.defined]) : [];
    yield { step, short, conclusion, isInductive: inductively === 'holds', isCompared, defined };
  }
  const found = budget.gather(1, work()).at(0);
  if (!found) return { cause: budget.stoppedBy ?? '' };
  if (found.conclusion === 'fails')
    return {
      cause: 'it fails if each event may have any index, though no true sequence was found that does',
    };
  if (!found.isCompared) return { cause: 'no event is ever enabled' };
  await crossCheck(found.step, interpreter, question.seed);
  await checkBranches(found.short, interpreter, question.seed);
  return {
    provedBy: found.isInductive ? 'induction' : 'reachable states',
    defined: subject.doubtful.filter((_, index) => found.defined[index]),
  };
}

/** The circuit of one step, for an outside checker. Its output holds at each event that mismatches or throws. */
export async function sequentialAigerOf(
  subject: Subject,
  observer: Instrumented | undefined,
): Promise<Uint8Array> {
  const build = await stepCircuitFor(subject, observer);
  return aigerOf(subject, () => {
    const step = build();
    return { ...step, finding: step.circuit.any(findingsOf(step)) };
  });
}
