// Quantification and the relational product: removes variables from a diagram, or from a product of two without building it.
import { LEAF, ONE, ZERO, type Diagrams, type Node } from './diagrams.ts';

/** Each call has its own key in the operation cache. */
let operations = -2;

/** Whether a relation holds for some values of the variables that are removed. `removed` has a flag for each level. */
export function exists(diagrams: Diagrams, relation: Node, removed: readonly boolean[]): Node {
  const operation = --operations;
  function visit(node: Node): Node {
    if (node === ZERO || node === ONE) return node;
    const known = diagrams.recall(ONE, node, operation);
    if (known >= 0) return known;
    const level = diagrams.level(node);
    const low = visit(diagrams.lowCofactor(node, level));
    const high = removed[level] && low === ONE ? ONE : visit(diagrams.highCofactor(node, level));
    return diagrams.remember(
      ONE,
      node,
      operation,
      removed[level] ? diagrams.or(low, high) : diagrams.node(level, low, high),
    );
  }
  return visit(relation);
}

/** The sum of the weights where a relation holds, over all values of the variables that are removed. */
export function sumWhere(
  diagrams: Diagrams,
  weights: Node,
  relation: Node,
  removed: readonly boolean[],
): Node {
  const operation = --operations;
  const removedAbove = [0];
  for (const [level, isRemoved] of removed.entries())
    removedAbove.push(removedAbove[level] + Number(isRemoved));

  /** Sums over the levels from `from` down. One that neither diagram tests doubles the sum. */
  function sumFrom(from: number, weights: Node, relation: Node): Node {
    if (weights === ZERO || relation === ZERO) return ZERO;
    const level = Math.min(diagrams.level(weights), diagrams.level(relation));
    let sum = level === LEAF ? weights : diagrams.recall(weights, relation, operation);
    if (sum < 0) {
      const low = sumFrom(
        level + 1,
        diagrams.lowCofactor(weights, level),
        diagrams.lowCofactor(relation, level),
      );
      const high = sumFrom(
        level + 1,
        diagrams.highCofactor(weights, level),
        diagrams.highCofactor(relation, level),
      );
      sum = diagrams.remember(
        weights,
        relation,
        operation,
        removed[level] ? diagrams.add(low, high) : diagrams.node(level, low, high),
      );
    }
    for (
      let skipped = removedAbove[Math.min(level, removed.length)] - removedAbove[from];
      skipped > 0;
      skipped--
    )
      sum = diagrams.add(sum, sum);
    return sum;
  }
  return sumFrom(0, weights, relation);
}
