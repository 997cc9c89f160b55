// @datastructures-js/binary-search-tree 5.3.1: the wrong rotation leaves an AVL tree unbalanced.
import trees from '@datastructures-js/binary-search-tree';
import { choice, defineSubject, range, record } from 'stepsweep';

const keysOf = (node) =>
  node ? [...keysOf(node.getLeft()), node.getValue(), ...keysOf(node.getRight())] : [];

/** NaN if the subtrees of any node differ in height by more than 1. */
function balancedHeight(node) {
  if (!node) return 0;
  const [left, right] = [balancedHeight(node.getLeft()), balancedHeight(node.getRight())];
  return Math.abs(left - right) <= 1 ? 1 + Math.max(left, right) : NaN;
}

export default defineSubject({
  events: record({ op: choice('insert', 'remove'), key: range(1, 7) }),
  model: {
    initial: () => new trees.AvlTree(),
    apply: (tree, { op, key }) => void tree[op](key),
    observe: (tree) => keysOf(tree.root()),
  },
  reference: {
    initial: () => new Set(),
    apply: (keys, { op, key }) => void (op === 'insert' ? keys.add(key) : keys.delete(key)),
    observe: (keys) => [...keys].sort((a, b) => a - b),
  },
  invariants: { balanced: (tree) => !Number.isNaN(balancedHeight(tree.root())) },
});
