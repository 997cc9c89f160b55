// Forward reachability with decision diagrams: image computation on the frontier, until no new state appears.
import { nodeOf, type Gate } from '../../compiler/circuit/circuit.ts';
import type { Budget } from '../budget.ts';
import { Diagrams, ONE, ZERO, type Node } from '../diagrams/diagrams.ts';
import { Copies } from '../../compiler/circuit/copies.ts';
import { orderVariables } from '../diagrams/order.ts';
import { exists } from '../diagrams/products.ts';
import type { Conclusion } from './induction.ts';
import type { Bit, StepCircuit } from './step-circuit.ts';

/** The level of each bit's node. A latch's next value is the level after its own. */
function levelsOf({ circuit, inputs, latches }: StepCircuit): Map<number, number> {
  const bits: Bit[] = [...inputs, ...latches];
  const plain = new Set(bits.flatMap(({ gate, place }) => (place === undefined ? nodeOf(gate) : [])));
  const uses = latches.flatMap(({ gate, next }) =>
    plain.has(nodeOf(gate))
      ? { reads: [...new Set([nodeOf(gate), ...circuit.cone([next]).filter((node) => plain.has(node))])] }
      : [],
  );
  // Words are copied and compared bit by bit, so they are interleaved, below whatever selects among them.
  const words = bits
    .filter(({ place }) => place !== undefined)
    .sort((a, b) => (b.place ?? 0) - (a.place ?? 0));
  const order = [...orderVariables([...plain], uses), ...words.map(({ gate }) => nodeOf(gate))];
  return new Map(order.map((node, index) => [node, 2 * index]));
}

export function byReachability(step: StepCircuit, findings: readonly Gate[], budget: Budget): Conclusion {
  const { circuit, latches } = step;
  const diagrams = new Diagrams(budget.check);
  const levels = levelsOf(step);
  const levelOf = (gate: Gate) => levels.get(nodeOf(gate)) ?? 0;
  const isPresent = Array.from({ length: 2 * levels.size }, (_, level) => level % 2 === 0);
  const upwards = latches.toSorted((a, b) => levelOf(b.gate) - levelOf(a.gate));

  let reached = upwards.reduce((rest, { gate }) => diagrams.node(levelOf(gate), rest, ZERO), ONE);
  for (let frontier = reached; frontier !== ZERO;) {
    const functions = new Copies(circuit, (node) => diagrams.not(node));
    for (const [node, level] of levels)
      functions.set(node, diagrams.constrain(diagrams.variable(level), frontier));
    const functionsOf = (gates: readonly Gate[]): Node[] =>
      functions.fill(gates, (node) =>
        diagrams.and(functions.of(circuit.left[node]), functions.of(circuit.right[node])),
      );
    if (functionsOf(findings).some((finding) => finding !== ZERO)) return 'fails';

    // A generalised cofactor takes no value that the function does not take on the frontier, so this is the image.
    const relation = functionsOf(upwards.map(({ next }) => next)).reduce((rest, value, index) => {
      const next = diagrams.variable(levelOf(upwards[index].gate) + 1);
      return diagrams.and(rest, diagrams.ite(value, next, diagrams.not(next)));
    }, ONE);
    const image = diagrams.import(diagrams, exists(diagrams, relation, isPresent), (level) => level - 1);
    frontier = diagrams.and(image, diagrams.not(reached));
    reached = diagrams.or(reached, image);
  }
  return 'holds';
}
