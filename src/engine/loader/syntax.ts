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
