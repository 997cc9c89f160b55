// A var belongs to its whole function, even where its declaration is never reached.
import type * as ES from 'estree';
import { walk } from '../../../base/tree.ts';
import { namesIn } from '../../loader/syntax.ts';
import { Cell, HeapArray, Native, type Scope, type Value } from '../values/values.ts';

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

const usesOfArguments = new WeakMap<ES.Node, { isUsed: boolean; assigns: boolean }>();

/** Declares `arguments` where a function mentions it. In sloppy code it follows any change to a parameter. */
export function declareArguments(node: ES.Function, args: readonly Value[], scope: Scope): void {
  let use = usesOfArguments.get(node);
  if (!use) {
    const [found, parameters] = [{ isUsed: false, assigns: false }, node.params.flatMap(namesIn)];
    walk<ES.Node>(node.body, (inner, ancestors) => {
      if (inner.type !== 'Identifier') return;
      const parent = ancestors[ancestors.length - 1];
      const isTarget =
        /Update|Pattern|Rest|Property$/.test(parent.type) ||
        (Reflect.get(parent, 'left') === inner && !/Binary|Logical/.test(parent.type)) ||
        Reflect.get(parent, 'id') === inner;
      found.isUsed ||= inner.name === 'arguments';
      found.assigns ||= isTarget && parameters.includes(inner.name);
    });
    usesOfArguments.set(node, (use = found));
  }
  if (!use.isUsed) return;
  const list = Object.assign(new HeapArray(args), { exotic: 'arguments', isLocked: true });
  const isAliased = use.assigns && scope.module?.maybeSloppy;
  scope.variables.set(
    'arguments',
    new Cell(isAliased ? new Native({}, 'arguments, beside an assigned parameter') : list),
  );
}
