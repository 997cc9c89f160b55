// Houdini (Flanagan and Leino): guess many invariants, and drop those that a step can break, until the rest are inductive.
import { nodeOf, not, type Gate } from '../compiler/circuit.ts';
import { Simulation } from '../compiler/simulation.ts';
import { Solver } from '../compiler/solver.ts';
import type { StepCircuit } from './step-circuit.ts';

const MOST_CONFLICTS = 20_000;

/** A claim about the state, before a step and after it. */
interface Candidate {
  readonly now: Gate;
  readonly next: Gate;
}

const negated = ({ now, next }: Candidate) => ({ now: not(now), next: not(next) });

/** Each clause of two latches, one of which reads the other, that holds at the start. Words are left out. */
function candidatesOf({ circuit, latches }: StepCircuit): Candidate[] {
  const flags = new Map(
    latches.flatMap(({ gate, next, place }) =>
      place === undefined ? [[nodeOf(gate), { now: gate, next }]] : [],
    ),
  );
  const either = (a: Candidate, b: Candidate) => ({
    now: circuit.or(a.now, b.now),
    next: circuit.or(a.next, b.next),
  });
  const clauses = [...flags.values()].flatMap((a) =>
    circuit
      .cone([a.next])
      .flatMap((node) => flags.get(node) ?? [])
      .flatMap((b) => [either(negated(a), b), either(a, negated(b)), either(negated(a), negated(b))]),
  );
  return [...new Map(clauses.map((clause) => [clause.now, clause])).values()];
}

/** Gates of the latches that hold in every reachable state. */
export function invariantsOf(step: StepCircuit): Gate[] {
  const { circuit } = step;
  const solver = new Solver(circuit);
  for (let kept = candidatesOf(step); ;) {
    circuit.checkBudget?.();
    const claims = kept.map(({ now }) => now);
    const broken = circuit.any(kept.map(({ next }) => not(next)));
    const answer = solver.solve([...claims, broken], MOST_CONFLICTS);
    if (typeof answer === 'string') return answer === 'unsatisfiable' ? claims : [];
    const simulation = new Simulation(circuit, [answer]);
    kept = kept.filter(({ next }) => simulation.holds(next, 0));
  }
}
