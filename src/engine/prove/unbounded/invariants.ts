// Houdini (Flanagan and Leino): guess many invariants, and drop those that a step can break, until the rest are inductive.
import { nodeOf, not, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';
import { lanesOf, randomWords, simulate, Simulation } from '../../compiler/circuit/simulation.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import type { StepCircuit } from './step-circuit.ts';

const MOST_CONFLICTS = 20_000;
/** The length of a random run. */
const RUN_STEPS = 12;

/** A latch or its negation, before a step and after it. */
interface Flag {
  readonly now: Gate;
  readonly next: Gate;
}

type Clause = readonly [Flag, Flag];

/** Which latches are guessed to be related: one is in the other's support, or also has a subset of that support. */
export type Relation = 'in support' | 'subset of support';

const negated = ({ now, next }: Flag) => ({ now: not(now), next: not(next) });

/** Each clause of two related latches that holds at the start. Words are left out. */
function candidatesOf({ circuit, latches }: StepCircuit, relation: Relation): Clause[] {
  const flags = latches
    .filter(({ place }) => place === undefined)
    .map(({ gate, next }) => {
      const reads = circuit.cone([next]).filter((node) => !circuit.isAnd(node) && node !== nodeOf(gate));
      return { now: gate, next, reads, isRead: new Set(reads) };
    });
  return flags.flatMap((a) =>
    flags
      .filter(
        (b) =>
          a.isRead.has(nodeOf(b.now)) ||
          (relation === 'subset of support' && b.reads.every((node) => a.isRead.has(node))),
      )
      .flatMap((b): Clause[] => [
        [negated(a), b],
        [a, negated(b)],
        [negated(a), negated(b)],
      ]),
  );
}

const gateOf = (circuit: Circuit, [a, b]: Clause, time: keyof Flag) => circuit.or(a[time], b[time]);

/**
 * The clauses that hold throughout random runs from a state, which is a word for each latch. Simulation drops
 * false guesses by the thousand, where a question to the solver drops a few.
 */
function surviving(
  clauses: Clause[],
  step: StepCircuit,
  state: readonly number[],
  random: () => number,
): Clause[] {
  const { circuit, inputs, latches } = step;
  const truths = new Int32Array(
    latches.reduce((last, { gate, next }) => Math.max(last, nodeOf(gate), nodeOf(next)), 0) + 1,
  );
  let [kept, words] = [clauses, state];
  for (let steps = 0; steps < RUN_STEPS; steps++) {
    latches.forEach(({ gate }, index) => (truths[nodeOf(gate)] = words[index]));
    for (const { gate } of inputs) truths[nodeOf(gate)] = random();
    simulate(circuit, truths);
    kept = kept.filter(([a, b]) => (lanesOf(truths, a.next) | lanesOf(truths, b.next)) === -1);
    words = latches.map(({ next }) => lanesOf(truths, next));
  }
  circuit.checkBudget?.();
  return kept.length < clauses.length ? surviving(kept, step, state, random) : kept;
}

/** Gates of the latches that hold in every reachable state. */
export function invariantsOf(step: StepCircuit, relation: Relation): Gate[] {
  const { circuit, latches } = step;
  const solver = new Solver(circuit);
  const random = randomWords(relation);
  // Whatever is inductive among the clauses holds in this state, and so in every state after it.
  let state = latches.map(() => 0);
  for (let kept = candidatesOf(step, relation); ;) {
    kept = surviving(kept, step, state, random);
    const claims = [...new Set(kept.map((clause) => gateOf(circuit, clause, 'now')))];
    const isKept = circuit.all(kept.map((clause) => gateOf(circuit, clause, 'next')));
    const answer = solver.solve([...claims, not(isKept)], MOST_CONFLICTS);
    if (typeof answer === 'string') return answer === 'unsatisfiable' ? claims : [];
    const simulation = new Simulation(circuit, [answer]);
    kept = kept.filter((clause) => clause.some(({ next }) => simulation.holds(next, 0)));
    state = latches.map(({ gate }) => (simulation.holds(gate, 0) ? -1 : 0));
  }
}
