// The condition model's oracle (§4.3, §6.5), as a past-time formula.
import { and, combine, is, latest, not, since, type Formula, type Now } from 'stepsweep/formula';
import type { ConditionEvent, ConditionState } from '../../enumerators/condition.ts';
import type { Parameters } from '../../enumerators/driving.ts';
import { created, ever, go, judgement, slots, type Problem } from './judgement.ts';

export { label, labels } from './judgement.ts';

type Present = Now<ConditionEvent>;

function obligation(slot: number) {
  // The latest known observation, even one from before the obligation was created.
  const evidence = latest(({ event }: Present) => event.observed[slot]);
  const unreleased = not(is(evidence, true));
  // Created, with evidence that was true neither then nor since.
  const active = since(unreleased, and(created(slot), unreleased));
  return {
    active,
    evidence,
    p1: { slot, occurs: and(go, active, is(evidence, false)) },
    m: { slot, occurs: and(go, active, is(evidence, null)) },
  };
}

export function formula(parameters: Parameters): Formula<ConditionState, Present> {
  const obligations = slots(parameters).map(obligation);
  const precondition = latest(({ event }: Present) => event.precondition);
  const p1 = obligations.map(({ p1 }) => p1);
  const p3: Problem<Present> = { slot: 'precondition', occurs: and(go, is(precondition, false)) };
  const m = obligations.map(({ m }) => m);
  return combine({
    ...judgement(obligations, [p3, ...p1], m),
    precondition,
    heldObligation: ever(p1),
    falsePrecondition: ever([p3]),
  });
}
