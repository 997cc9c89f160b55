// k-induction (Sheeran, Singh and Stålmarck): no finding in the first k steps, and none after any k steps that had none.
import { not, type Gate } from '../../compiler/circuit/circuit.ts';
import { invariantsOf } from './invariants.ts';
import { findingsOf, type StepCircuit } from './step-circuit.ts';
import { Unrolling } from './unrolling.ts';

export type Conclusion = 'holds' | 'fails' | 'open';

const DEEPEST = 4;
const MOST_CONFLICTS = 50_000;

function assuming(invariants: readonly Gate[], step: StepCircuit): Conclusion {
  const findings = findingsOf(step);
  const [base, inductive] = [new Unrolling(step, 'the start'), new Unrolling(step, 'any state')];
  const assumed: Gate[] = [];
  for (let depth = 0; depth <= DEEPEST; depth++) {
    // Each finding that has been ruled out helps with the next.
    const latest = inductive.extend([...findings, ...invariants]);
    assumed.push(...latest.splice(findings.length));
    const isInductive = latest.every(
      (finding, index) =>
        inductive.solver.solve([...assumed, ...latest.slice(0, index).map(not), finding], MOST_CONFLICTS) ===
        'unsatisfiable',
    );
    if (isInductive) return 'holds';
    assumed.push(...latest.map(not));
    for (const finding of base.extend(findings)) {
      const answer = base.solver.solve([finding], MOST_CONFLICTS);
      if (answer !== 'unsatisfiable') return answer === 'unknown' ? 'open' : 'fails';
    }
  }
  return 'open';
}

/** More guesses cost more, so they come second. */
export function byInduction(step: StepCircuit): Conclusion {
  const first = assuming(invariantsOf(step, 'in support'), step);
  return first === 'open' ? assuming(invariantsOf(step, 'subset of support'), step) : first;
}
