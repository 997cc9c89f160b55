import { LEAF, ONE, ZERO, type Diagrams, type Node } from '../diagrams/diagrams.ts';
import { exists } from '../diagrams/products.ts';
import { having, type Transition } from './traversal.ts';

/** The least setting of some bits, most significant first, that a function allows; and what then remains of it. */
export function leastBits(
  diagrams: Diagrams,
  allowed: Node,
  levels: readonly number[],
): [bits: boolean[], rest: Node] {
  const bits = levels.map((level) => {
    const withZero = diagrams.and(allowed, diagrams.node(level, ONE, ZERO));
    if (withZero !== ZERO) allowed = withZero;
    return withZero === ZERO;
  });
  return [bits, allowed];
}

/** The bits of each event of the first sequence, in enumeration order, that takes all the transitions and ends in `goal`. */
export function firstCounterexample(
  diagrams: Diagrams,
  transitions: readonly Transition[],
  goal: Node,
): boolean[][] {
  // Backwards: the moves at each event from which the goal can still be reached.
  const moves = [goal];
  for (let time = transitions.length - 1; time > 0; time--) {
    const states = exists(diagrams, moves[0], having(transitions[time], 'event', 'next'));
    const earlier = new Map([...transitions[time].carried].map(([before, now]) => [now, before]));
    moves.unshift(
      diagrams.and(
        transitions[time - 1].relation,
        diagrams.import(diagrams, states, (level) => earlier.get(level) ?? LEAF),
      ),
    );
  }
  // Forwards: the least of those moves from the state at hand.
  let state = ONE;
  return transitions.map((transition, time) => {
    const here = diagrams.import(diagrams, state, (level) => transition.carried.get(level) ?? LEAF);
    const [bits, open] = leastBits(diagrams, diagrams.and(moves[time], here), transition.bits);
    state = exists(diagrams, open, having(transition, 'state', 'event'));
    return bits;
  });
}
