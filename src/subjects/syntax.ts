import type * as ES from 'estree';

export interface Script {
  readonly name: string;
  readonly code: string;
}

/** A node's place, as file:line. */
export const placeOf = ({ name, code }: Script, node: ES.Node) =>
  `${name}:${code.slice(0, node.range?.[0]).split('\n').length}`;

export function isFunction(node: ES.Node): node is ES.Function {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node.type);
}

const isNode = (value: unknown): value is ES.Node => typeof (value as ES.Node | null)?.type === 'string';

/** Visits every node of a syntax tree, with its ancestors from the root down. */
export function walk(root: ES.Node, visit: (node: ES.Node, ancestors: readonly ES.Node[]) => void): void {
  const ancestors: ES.Node[] = [];
  function descend(node: ES.Node): void {
    visit(node, ancestors);
    ancestors.push(node);
    for (const key in node) {
      const child: unknown = node[key as keyof ES.Node];
      if (typeof child !== 'object' || key === 'range') continue;
      if (isNode(child)) descend(child);
      else if (Array.isArray(child)) for (const item of child) if (isNode(item)) descend(item);
    }
    ancestors.pop();
  }
  descend(root);
}

/** The names that a pattern binds. */
export function namesIn(pattern: ES.Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
    default:
      return [];
  }
}
