// What both formulas share: from what is true of each slot to the records and the verdict.
import { combine, each, first, index, once, or, type Formula, type Now } from 'stepsweep/formula';
import type { BoundaryEvent } from '../../enumerators/boundary.ts';
import type { ConditionEvent } from '../../enumerators/condition.ts';
import type { Judgement, Location, Parameters, Truth, Verdict } from '../../enumerators/driving.ts';

type Present = Now<ConditionEvent | BoundaryEvent>;

export const slots = ({ obligations }: Parameters) => Array.from({ length: obligations }, (_, slot) => slot);

export const go = ({ event }: Present) => event.action === 'GO';

export const created =
  (slot: number) =>
  ({ event }: Present) =>
    event.creates === slot;

/** A problem that the latest event may have, and the slot that it is recorded against. */
export interface Problem<N> {
  readonly slot: Location['slot'];
  readonly occurs: Formula<boolean, N>;
}

export interface Obligation<N> {
  readonly active: Formula<boolean, N>;
  readonly evidence: Formula<Truth, N>;
}

/** Whether any of these problems has occurred so far. */
export const ever = <N>(problems: readonly Problem<N>[]) => once(or(...problems.map(({ occurs }) => occurs)));

/** Equation 12: the earliest event with one of these problems, and the first listed of those that it has. */
function earliest<N>(problems: readonly Problem<N>[]): Formula<Location | null, N> {
  const occurring = each(problems.map(({ occurs }) => occurs));
  return first(
    combine({ index, occurring }, ({ index, occurring }) =>
      occurring.includes(true) ? { event: index, slot: problems[occurring.indexOf(true)].slot } : null,
    ),
  );
}

/** A formula for each field that both models are compared on. */
export function judgement<N>(
  obligations: readonly Obligation<N>[],
  contradictions: readonly Problem<N>[],
  insufficiencies: readonly Problem<N>[],
): { [Field in keyof Judgement]: Formula<Judgement[Field], N> } {
  const contradiction = ever(contradictions);
  const insufficient = ever(insufficiencies);
  return {
    active: each(obligations.map(({ active }) => active)),
    evidence: each(obligations.map(({ evidence }) => evidence)),
    contradiction,
    insufficient,
    firstContradiction: earliest(contradictions),
    firstInsufficient: earliest(insufficiencies),
    verdict: combine({ contradiction, insufficient }, ({ contradiction, insufficient }): Verdict =>
      contradiction ? 'contradiction' : insufficient ? 'insufficient' : 'consistent',
    ),
  };
}

export const labels: readonly Verdict[] = ['contradiction', 'insufficient', 'consistent'];

export const label = ({ verdict }: Judgement) => verdict;
