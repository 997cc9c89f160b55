import type * as ES from 'estree';

export const startOf = (node: ES.BaseNode) => node.range?.[0] ?? 0;
export const endOf = (node: ES.BaseNode) => node.range?.[1] ?? 0;

/** The parts of a call with which the bundler gives a function back the name that it had in its own file. */
export function asNaming(node: ES.Node | undefined): { target: ES.Node; name: string } | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier' || node.callee.name !== '__name')
    return undefined;
  const [target, name] = [node.arguments[0], node.arguments.at(1)];
  return name?.type === 'Literal' && typeof name.value === 'string'
    ? { target, name: name.value }
    : undefined;
}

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
