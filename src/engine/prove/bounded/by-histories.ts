// Decides with one diagram for each gate, over whole histories with the latest event on top, so that each
// length builds on the one before. It suits a small state, however its arithmetic is tangled.
import { nodeOf } from '../../compiler/circuit/circuit.ts';
import { Diagrams, LEAF, ONE, ZERO, type Node } from '../diagrams/diagrams.ts';
import { findingsAmong } from '../../results/signals.ts';
import { Copies } from '../../compiler/circuit/copies.ts';
import { until, type Method } from './method.ts';
import { leastBits } from './counterexample.ts';

export const byHistories: Method = (encoding, budget, { counted, stopsAtFinding }) => {
  const { circuit } = encoding.layered;
  const diagrams = new Diagrams(budget.check);
  const models = new Map<Node, bigint>([
    [ZERO, 0n],
    [ONE, 1n],
  ]);

  /** On how many settings of the variables from some level down a function holds. */
  function count(node: Node, from: number): bigint {
    const level = diagrams.level(node);
    let own = models.get(node);
    if (own === undefined)
      models.set(node, (own = count(diagrams.low(node), level + 1) + count(diagrams.high(node), level + 1)));
    return own << BigInt(level - from);
  }

  function* lengths() {
    const functions = new Copies(circuit, (node) => diagrams.not(node));
    const conjoin = (node: number) =>
      diagrams.and(functions.of(circuit.left[node]), functions.of(circuit.right[node]));
    let [top, allValid] = [LEAF, ONE];
    for (const { bits, valid, outputs } of encoding.layers()) {
      top -= bits.length;
      const levels = bits.map((_, index) => top + index);
      bits.forEach((bit, index) => functions.set(nodeOf(bit), diagrams.variable(levels[index])));
      const [isValid, ...all] = functions.fill([valid, ...outputs], conjoin);
      allValid = diagrams.and(isValid, allValid);
      const holding = all.map((output) => diagrams.and(output, allValid));
      yield { top, levels, holding, findings: diagrams.or(...findingsAmong(holding)) };
    }
  }

  const found = budget.gather(
    1,
    until(lengths(), ({ findings }) => stopsAtFinding && findings !== ZERO),
  );
  function* counts() {
    for (const { top, holding } of found) yield holding.slice(0, counted).map((output) => count(output, top));
  }
  const failing = found.findIndex(({ findings }) => findings !== ZERO);
  let open = found.at(failing)?.findings ?? ZERO;
  const choose = ({ levels }: { levels: number[] }) => {
    const [bits, rest] = leastBits(diagrams, open, levels);
    open = rest;
    return bits;
  };
  return {
    possible: found.map(({ holding }) => holding.map((output) => output !== ZERO)),
    count: () => budget.gather(1, counts()),
    witness: failing < 0 ? undefined : found.slice(0, failing + 1).map(choose),
    evaluate(events) {
      const values = events.toReversed().flat();
      const holds = (node: Node): boolean => {
        while (node > ONE)
          node = values[values.length - (LEAF - diagrams.level(node))]
            ? diagrams.high(node)
            : diagrams.low(node);
        return node === ONE;
      };
      return events.map((_, time) => found[time].holding.slice(0, counted).map(holds));
    },
  };
};
