// k-induction (Sheeran, Singh and Stålmarck): no finding in the first k steps, and none after any k steps that had none.
import { not, type Gate } from '../../compiler/circuit/circuit.ts';
import { invariantsOf } from './invariants.ts';
import type { StepCircuit } from './step-circuit.ts';
import { Unrolling } from './unrolling.ts';

export type Conclusion = 'holds' | 'fails' | 'open';

const DEEPEST = 4;
const MOST_CONFLICTS = 50_000;

function inductionAssuming(
  invariants: readonly Gate[],
  step: StepCircuit,
  findings: readonly Gate[],
): Conclusion {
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

/** Whether it holds that none of `findings` is ever true. More candidate invariants cost more, so they come second. */
export function byInduction(step: StepCircuit, findings: readonly Gate[]): Conclusion {
  const first = inductionAssuming(invariantsOf(step, 'in support'), step, findings);
  return first === 'open'
    ? inductionAssuming(invariantsOf(step, 'subset of support'), step, findings)
    : first;
}
