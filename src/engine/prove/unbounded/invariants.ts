// Houdini (Flanagan and Leino): guess many invariants, and drop those that a step can break, until the rest are inductive.
import { nodeOf, not, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';
import { Simulation } from '../../compiler/circuit/simulation.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import type { StepCircuit } from './step-circuit.ts';

const MOST_CONFLICTS = 20_000;

/** A latch or its negation, before a step and after it. */
interface Flag {
  readonly now: Gate;
  readonly next: Gate;
}

type Clause = readonly [Flag, Flag];

/** Which latches are guessed to be related: one reads the other, or also reads all that the other does. */
export type Relation = 'reads it' | 'reads as much';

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
          (relation === 'reads as much' && b.reads.every((node) => a.isRead.has(node))),
      )
      .flatMap((b): Clause[] => [
        [negated(a), b],
        [a, negated(b)],
        [negated(a), negated(b)],
      ]),
  );
}

const gateOf = (circuit: Circuit, [a, b]: Clause, time: keyof Flag) => circuit.or(a[time], b[time]);

/** Gates of the latches that hold in every reachable state. */
export function invariantsOf(step: StepCircuit, relation: Relation): Gate[] {
  const { circuit } = step;
  const solver = new Solver(circuit);
  for (let kept = candidatesOf(step, relation); ;) {
    circuit.checkBudget?.();
    const claims = [...new Set(kept.map((clause) => gateOf(circuit, clause, 'now')))];
    const isKept = circuit.all(kept.map((clause) => gateOf(circuit, clause, 'next')));
    const answer = solver.solve([...claims, not(isKept)], MOST_CONFLICTS);
    if (typeof answer === 'string') return answer === 'unsatisfiable' ? claims : [];
    const simulation = new Simulation(circuit, [answer]);
    kept = kept.filter((clause) => clause.some(({ next }) => simulation.holds(next, 0)));
  }
}
