// Multiplies two diagrams and removes some variables in the same pass, so that the whole product is never built.
import { LEAF, ONE, ZERO, type Diagrams, type Node } from './diagrams.ts';

/** Each call is an operation of its own among the remembered results. */
let operations = -2;

/** Whether both hold for some values of the variables that are removed. `removed` has a flag for each level. */
export function existsBoth(diagrams: Diagrams, a: Node, b: Node, removed: readonly boolean[]): Node {
  const operation = --operations;
  function visit(a: Node, b: Node): Node {
    if (a === ZERO || b === ZERO) return ZERO;
    if (a === ONE && b === ONE) return ONE;
    const known = diagrams.recall(a, b, operation);
    if (known >= 0) return known;
    const level = Math.min(diagrams.level(a), diagrams.level(b));
    const low = visit(diagrams.without(a, level), diagrams.without(b, level));
    const high =
      removed[level] && low === ONE ? ONE : visit(diagrams.with(a, level), diagrams.with(b, level));
    return diagrams.remember(
      a,
      b,
      operation,
      removed[level] ? diagrams.or(low, high) : diagrams.node(level, low, high),
    );
  }
  return visit(a, b);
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
      const low = sumFrom(level + 1, diagrams.without(weights, level), diagrams.without(relation, level));
      const high = sumFrom(level + 1, diagrams.with(weights, level), diagrams.with(relation, level));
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
