// Finds the absorbing states, after which no output changes whatever the events. Counting need not tell them apart.
import { isDeepStrictEqual } from 'node:util';
import { ZERO, type Diagrams, type Node } from '../diagrams/diagrams.ts';
import { exists } from '../diagrams/products.ts';
import { having, type Transition } from './traversal.ts';

/** For each output, the states from which it can still hold, and those from which it can still fail to. */
type Prospects = readonly (readonly [mayHold: Node, mayFail: Node])[];

/** Takes the moves into absorbing states out of one transition, given the prospects of the states after it. */
function cut(
  diagrams: Diagrams,
  transition: Transition,
  after: Prospects,
): { transition: Transition; before: Prospects } {
  const { relation, outputs } = transition;
  const movesTo = (states: Node) =>
    exists(diagrams, diagrams.and(relation, states), having(transition, 'next'));
  const statesWith = (now: Node, later: Node) =>
    exists(diagrams, diagrams.and(relation, diagrams.or(now, later)), having(transition, 'event', 'next'));
  const open = after.reduce(
    (states, [mayHold, mayFail]) => diagrams.or(states, diagrams.and(mayHold, mayFail)),
    ZERO,
  );
  const absorbed = after.map(([mayHold]) => movesTo(diagrams.and(mayHold, diagrams.not(open))));
  return {
    transition: { ...transition, relation: diagrams.and(relation, open), outputs: [...outputs, ...absorbed] },
    before: after.map(([mayHold, mayFail], index) => [
      statesWith(outputs[index], mayHold),
      statesWith(diagrams.not(outputs[index]), mayFail),
    ]),
  };
}

/**
 * The transitions without their moves into absorbing states, by backward reachability. Each has its outputs twice over:
 * the second of a pair holds for the moves that were left out and after which that output holds for good.
 */
export function withoutAbsorbing(diagrams: Diagrams, transitions: readonly Transition[]): Transition[] {
  let after: Prospects = transitions.at(-1)?.outputs.map(() => [ZERO, ZERO]) ?? [];
  let last: { given: unknown; result: ReturnType<typeof cut> } | undefined;
  const cuts = transitions.toReversed().map((transition) => {
    const given = [transition, after];
    if (!last || !isDeepStrictEqual(given, last.given))
      last = { given, result: cut(diagrams, transition, after) };
    const earlier = new Map([...transition.carried].map(([before, now]) => [now, before]));
    const moved = (states: Node) => diagrams.import(diagrams, states, (level) => earlier.get(level) ?? 0);
    after = last.result.before.map(([mayHold, mayFail]) => [moved(mayHold), moved(mayFail)]);
    return last.result.transition;
  });
  return cuts.reverse();
}
