// The boundary model's oracle (§4.4, §6.5), as a past-time formula.
import { and, combine, each, not, or, since, type Formula, type Now } from 'stepsweep/formula';
import type { BoundaryEvent, BoundaryState, Link } from '../../enumerators/boundary.ts';
import type { Parameters, Truth } from '../../enumerators/driving.ts';
import { created, go, judgement, slots } from './judgement.ts';

export { label, labels } from './judgement.ts';

type Present = Now<BoundaryEvent>;

function obligation(slot: number) {
  const crosses =
    (link: Link) =>
    ({ event }: Present) =>
      event.boundary !== null && event.boundary[slot] === link;
  const observed =
    (truth: boolean) =>
    ({ event }: Present) =>
      event.observed[slot] === truth;

  const creation = created(slot);
  const ended = crosses('ENDED');
  const verified = or(crosses('PERSISTENT'), crosses('MOMENTARY'));
  const unverified = or(ended, crosses('UNCERTAIN'));
  const reset = or(creation, crosses('MOMENTARY'), unverified);

  // `since` asks nothing more of the event that starts it. That gives the order within an event: the boundary, then the
  // creation, then the observation.
  const linked = since(not(unverified), or(creation, verified));

  // Observed while linked, and neither reset nor observed otherwise since.
  const seen = (truth: boolean) => and(linked, observed(truth));
  const known = (truth: boolean) => since(not(or(reset, seen(!truth))), seen(truth));
  const met = known(true);
  const unmet = known(false);
  const unknown = not(or(met, unmet));
  const evidence: Formula<Truth, Present> = combine({ met, unknown }, ({ met, unknown }) =>
    unknown ? null : met,
  );

  // Created, met neither then nor since, and not ended since.
  const active = since(not(or(met, ended)), and(creation, not(met)));

  return {
    active,
    evidence,
    linked,
    // Equations 10 and 11.
    contradiction: { slot, occurs: and(go, active, linked, unmet) },
    insufficiency: { slot, occurs: and(go, active, or(not(linked), unknown)) },
  };
}

export function formula(parameters: Parameters): Formula<BoundaryState, Present> {
  const obligations = slots(parameters).map(obligation);
  return combine({
    ...judgement(
      obligations,
      obligations.map(({ contradiction }) => contradiction),
      obligations.map(({ insufficiency }) => insufficiency),
    ),
    linked: each(obligations.map(({ linked }) => linked)),
  });
}
