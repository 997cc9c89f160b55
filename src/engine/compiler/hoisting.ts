// A var belongs to its whole function, even where its declaration is never reached.
import type * as ES from 'estree';
import { namesIn } from '../loader/syntax.ts';
import { Cell, type Scope } from './values.ts';

const hoisted = new WeakMap<ES.Node, readonly string[]>();

function varsIn(node: ES.Node | null | undefined): string[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      return node.kind === 'var' ? node.declarations.flatMap(({ id }) => namesIn(id)) : [];
    case 'BlockStatement':
      return node.body.flatMap(varsIn);
    case 'IfStatement':
      return [node.consequent, node.alternate].flatMap(varsIn);
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(varsIn));
    case 'ForStatement':
      return [node.init, node.body].flatMap(varsIn);
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left, node.body].flatMap(varsIn);
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'LabeledStatement':
    case 'CatchClause':
      return varsIn(node.body);
    case 'TryStatement':
      return [node.block, node.handler, node.finalizer].flatMap(varsIn);
    default:
      return [];
  }
}

/** The scope of a function's vars. One that shares its name with a parameter starts with its value. */
export function hoistVars({ body, params }: ES.Function, parameters: Scope): Scope {
  let names = hoisted.get(body);
  if (!names) hoisted.set(body, (names = varsIn(body)));
  if (names.length === 0) return parameters;
  const scope = parameters.child();
  const given = params.flatMap(namesIn);
  for (const name of names)
    scope.variables.set(name, new Cell(given.includes(name) ? parameters.find(name)?.value : undefined));
  return scope;
}
