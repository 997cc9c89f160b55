// Decides event by event, on the states that can be reached. It suits a state of few bits that takes many values, such as a sum.
import { FALSE, type Gate } from '../../compiler/circuit/circuit.ts';
import { countOutputs } from './counting.ts';
import { Diagrams, ZERO } from '../diagrams/diagrams.ts';
import { findingsAmong } from '../../results/signals.ts';
import { Copies } from '../../compiler/circuit/copies.ts';
import { evaluate, Layered, type Layer } from './layers.ts';
import { until, type Method } from './method.ts';
import { Regrouping } from './regroup.ts';
import { Traversal, type Transition } from './traversal.ts';
import { firstCounterexample } from './counterexample.ts';

/** The circuit with each gate replaced by the one that it was found equal to, and only its first outputs. */
function reduce(
  layered: Layered,
  layers: readonly Layer[],
  equals: ReadonlyMap<number, Gate>,
  outputs: number,
): Layered {
  const { left, right } = layered.circuit;
  const [reduced, copies] = [new Layered(), new Copies(layered.circuit)];
  const operandsOf = (node: number) =>
    equals.has(node) ? [equals.get(node) ?? FALSE] : [left[node], right[node]];
  for (const layer of layers) {
    const copy = (node: number) => reduced.circuit.all(operandsOf(node).map((operand) => copies.of(operand)));
    reduced.addCopy({ ...layer, outputs: layer.outputs.slice(0, outputs) }, copies, copy, operandsOf);
  }
  return reduced;
}

/** A traversal must know what later events read. It is repeated to twice the length each time, so that an early finding comes early. */
const FIRST_HORIZON = 16;

export const byStates: Method = (encoding, budget, { counted, stopsAtFinding }) => {
  const regrouping = new Regrouping(encoding.layered, budget);
  const { layers } = regrouping.layered;
  const coming = regrouping.layers(encoding.layers());
  const diagrams = new Diagrams(budget.check);
  const findingsOf = ({ outputs }: Transition) => diagrams.or(...findingsAmong(outputs));
  const isFinding = (transition: Transition) => findingsOf(transition) !== ZERO;

  let transitions: Transition[] = [];
  let equals: Traversal['equals'] = new Map();
  for (let horizon = FIRST_HORIZON; budget.stoppedBy === undefined; horizon *= 2) {
    // Leaving a loop over `coming` would end it.
    budget.gather(
      0.6,
      until({ [Symbol.iterator]: () => ({ next: () => coming.next() }) }, () => layers.length === horizon),
    );
    const traversal = new Traversal(regrouping.layered, [...layers], diagrams);
    const traversed = budget.gather(
      1,
      until(traversal.transitions(), (transition) => stopsAtFinding && isFinding(transition)),
    );
    if (traversed.length > transitions.length) [transitions, equals] = [traversed, traversal.equals];
    if (transitions.length < horizon || (stopsAtFinding && transitions.some(isFinding))) break;
  }
  const failing = transitions.findIndex(isFinding);

  // Once the oracle's signals have given way to the model's, counting needs only the model's small state.
  const reduced = reduce(regrouping.layered, layers.slice(0, transitions.length), equals, counted);
  return {
    possible: transitions.map(({ outputs }) => outputs.map((output) => output !== ZERO)),
    witness:
      failing < 0
        ? undefined
        : firstCounterexample(diagrams, transitions.slice(0, failing + 1), findingsOf(transitions[failing])),
    count: () => countOutputs(reduced, encoding.source.subject, budget),
    evaluate: (events) => evaluate(reduced, events),
  };
};
