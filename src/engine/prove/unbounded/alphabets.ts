// A proof for every length needs the events to be the same from some position on.
import type * as ES from 'estree';
import { walk } from '../../../base/tree.ts';
import { Declined } from '../../compiler/declined.ts';
import { hiddenOf } from '../../heap/hidden.ts';
import { treeOf } from '../../loader/script.ts';
import { isFunction, startOf } from '../../loader/syntax.ts';
import type { Subject } from '../../subject/contract.ts';
import { reads } from '../../subject/position.ts';

const COMPARISONS = ['===', '!==', '==', '!=', '<', '<=', '>', '>='];
const LATEST_CHANGE = 16;

/**
 * The first position after which `events` cannot tell one from another. That is sure only if it
 * does nothing with its position but compare it with numbers that are written out.
 */
export function steadyFrom({ specification: { definition, script } }: Subject): number {
  const { events } = definition;
  if (!reads(events, 1)) return 0;
  const hidden = hiddenOf(events);
  const start = hidden?.site.functions.at(hidden.member)?.start;
  let source: ES.Function | undefined;
  if (script)
    walk<ES.Node>(treeOf(script), (node) => isFunction(node) && startOf(node) === start && (source = node));
  const position = source?.params.at(1);
  const isPosition = (node: ES.Node) =>
    node.type === 'Identifier' && position?.type === 'Identifier' && node.name === position.name;
  const bounds: number[] = [];
  let uses = 0;
  if (source)
    walk<ES.Node>(source, (node) => {
      if (isPosition(node) || (node.type === 'Identifier' && ['arguments', 'eval'].includes(node.name)))
        uses++;
      if (node.type !== 'BinaryExpression' || !COMPARISONS.includes(node.operator)) return;
      const other = isPosition(node.left) ? node.right : isPosition(node.right) ? node.left : undefined;
      if (other?.type === 'Literal' && typeof other.value === 'number') bounds.push(other.value);
    });
  // One of the uses is the parameter itself.
  if (
    position?.type !== 'Identifier' ||
    uses > bounds.length + 1 ||
    bounds.some((bound) => bound > LATEST_CHANGE)
  )
    throw new Declined(
      `events that depend on their position, other than by comparing it with a number up to ${LATEST_CHANGE}`,
    );
  return Math.floor(Math.max(-1, ...bounds)) + 1;
}
