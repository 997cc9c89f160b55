// Decides event by event, on the states that can be reached. It suits a state made of independent parts.
import { FALSE, nodeOf, type Gate } from '../compiler/circuit.ts';
import { countOutputs } from './counting.ts';
import { Diagrams, ZERO } from './diagrams.ts';
import { findingsAmong } from '../results/signals.ts';
import { Copies, Layered, type Layer } from './layers.ts';
import { until, type Method } from './method.ts';
import { Regrouping } from './regroup.ts';
import { Walk, type Transition } from './walk.ts';
import { firstWitness } from './witness.ts';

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
    copies.addLayer(reduced, { ...layer, outputs: layer.outputs.slice(0, outputs) }, copy, operandsOf);
  }
  return reduced;
}

function evaluate({ circuit, layers }: Layered, events: readonly (readonly boolean[])[]): boolean[][] {
  const values = new Uint8Array(circuit.size);
  const valueOf = (gate: Gate) => values[nodeOf(gate)] ^ (gate & 1);
  events.forEach((bits, time) =>
    bits.forEach((bit, index) => (values[nodeOf(layers[time].bits[index])] = Number(bit))),
  );
  for (let node = 1; node < circuit.size; node++)
    if (circuit.isAnd(node)) values[node] = valueOf(circuit.left[node]) & valueOf(circuit.right[node]);
  return events.map((_, time) => layers[time].outputs.map((output) => valueOf(output) === 1));
}

export const byStates: Method = (encoding, budget, { counted, stopsAtFinding }) => {
  const regrouping = new Regrouping(encoding.layered, budget);
  const layers = budget.gather(0.6, regrouping.layers(encoding.layers()));

  const diagrams = new Diagrams(budget.check);
  const walk = new Walk(regrouping.layered, layers, diagrams);
  const findingsOf = ({ outputs }: Transition) => diagrams.or(...findingsAmong(outputs));
  const isFinding = (transition: Transition) => findingsOf(transition) !== ZERO;
  const transitions = budget.gather(
    counted > 0 ? 0.7 : 1,
    until(walk.transitions(), (transition) => stopsAtFinding && isFinding(transition)),
  );
  const failing = transitions.findIndex(isFinding);

  // Once the oracle's signals have given way to the model's, counting needs only the model's small state.
  const reduced = reduce(regrouping.layered, layers.slice(0, transitions.length), walk.equals, counted);
  const shapes = new Diagrams(budget.check);
  const counting = () =>
    countOutputs(shapes, new Walk(reduced, reduced.layers, shapes).transitions(), budget);
  return {
    possible: transitions.map(({ outputs }) => outputs.map((output) => output !== ZERO)),
    witness:
      failing < 0
        ? undefined
        : firstWitness(diagrams, transitions.slice(0, failing + 1), findingsOf(transitions[failing])),
    counts: counted > 0 ? budget.gather(1, counting()) : [],
    evaluate: (events) => evaluate(reduced, events),
  };
};
