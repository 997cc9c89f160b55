// Scope analysis: which outer variables each function, class and object with methods captures.
import { createRequire } from 'node:module';
import type * as EslintScope from 'eslint-scope';
import type * as ES from 'estree';
import { walk } from '../../base/tree.ts';
import type { Variable } from '../heap/hidden.ts';
import { HOST } from './script.ts';
import { asNaming, isFunction } from './syntax.ts';

export interface Captures {
  readonly parentOf: (node: ES.Node) => ES.Node | undefined;
  /** The class or the object literal of a method, or else the function itself. */
  readonly ownerOf: (node: ES.Function) => ES.Node;
  readonly variablesOf: (owner: ES.Node) => Variable[];
  /** False for a helper that is only ever called, by the function that makes it or by itself. */
  readonly canEscape: (node: ES.Function) => boolean;
  readonly unreadArguments: (node: ES.Function) => number;
  /** The names that the script uses and does not declare. */
  readonly globals: readonly string[];
  /** The places that can make code from a string, or whose variables `with` makes unknown. */
  readonly evaluations: readonly ES.Node[];
}

export const isMethod = (node: ES.Node | undefined): node is ES.Property =>
  node?.type === 'Property' && (node.method || node.kind !== 'init');

const THIS: Variable = { name: 'this', mutable: false };

const NEW_TARGET: Variable = { name: 'new.target', mutable: false };

/** As in `Object.getPrototypeOf(async () => {}).constructor`, unless it is only looked at. */
function isFunctionConstructor(node: ES.Node, user: ES.Node | undefined): boolean {
  if (node.type !== 'MemberExpression' || (node.property as ES.Identifier).name !== 'constructor')
    return false;
  const source = node.object.type === 'CallExpression' ? node.object.arguments.at(0) : node.object;
  return source !== undefined && isFunction(source) && !/^(Member|Binary)Expression$/.test(user?.type ?? '');
}

export function capturesIn(program: ES.Program): Captures {
  const parents = new Map<ES.Node, ES.Node | undefined>();
  const captured = new Map<ES.Node, Map<string, Variable>>();
  const evaluations: ES.Node[] = [];
  let hasWith = false;
  const parentOf = (node: ES.Node) => parents.get(node);

  function capture(owner: ES.Node, variable: Variable): void {
    const variables = captured.getOrInsertComputed(owner, () => new Map());
    if (variables.get(variable.name)?.onlyIndexed ?? true) variables.set(variable.name, variable);
  }

  walk<ES.Node>(program, (node, ancestors) => {
    parents.set(node, ancestors.at(-1));
    if (isFunctionConstructor(node, ancestors.at(-1))) evaluations.push(node);
    if (node.type === 'WithStatement') hasWith = true;
    if (hasWith && isFunction(node) && ancestors.some(({ type }) => type === 'WithStatement'))
      evaluations.push(node);
    const isNewTarget = node.type === 'MetaProperty' && node.meta.name === 'new';
    if (node.type !== 'ThisExpression' && node.type !== 'Super' && !isNewTarget) return;
    for (const outer of ancestors.toReversed()) {
      if (outer.type === 'ArrowFunctionExpression') capture(outer, isNewTarget ? NEW_TARGET : THIS);
      else if (isFunction(outer) || outer.type === 'ClassBody') break;
    }
  });

  function ownerOf(node: ES.Function): ES.Node {
    const member = parentOf(node);
    const holder = member && parentOf(member);
    if (member?.type === 'MethodDefinition' && member.value === node)
      return parentOf(holder as ES.Node) as ES.Node;
    return isMethod(member) && member.value === node ? (holder as ES.Node) : node;
  }

  /** Whether a use is the read of a property, and nothing more. */
  function isIndexing(identifier: ES.Node): boolean {
    const member = parentOf(identifier);
    if (member?.type !== 'MemberExpression' || member.object !== identifier) return false;
    if (member.property.type === 'Identifier' && member.property.name === 'buffer') return false;
    const user = parentOf(member) as ES.Node;
    if (user.type === 'AssignmentExpression') return user.right === member;
    if (user.type === 'CallExpression') return user.callee !== member;
    if (user.type === 'UnaryExpression') return user.operator !== 'delete';
    return /^(Binary|Logical|Conditional|Member)Expression$|^(Return|If|Switch)Statement$|^(VariableDeclarator|SwitchCase|ArrowFunctionExpression)$/.test(
      user.type,
    );
  }

  const { analyze } = createRequire(import.meta.url)('eslint-scope') as typeof EslintScope;
  const manager = analyze(program, { ecmaVersion: 2022, optimistic: true, ignoreEval: true });
  for (const { name, scope, references } of manager.scopes.flatMap(({ variables }) => variables)) {
    if (name === HOST) continue;
    // A variable that only its own function assigns is fixed once that returns, unless it can be suspended.
    const { block } = scope.variableScope;
    const canResume = isFunction(block) && (block.generator === true || block.async === true);
    const mutable = references.some(
      (use) => use.isWrite() && !use.init && (canResume || use.from.variableScope !== scope.variableScope),
    );
    for (const { from, identifier } of references) {
      const variable = { name, mutable, onlyIndexed: isIndexing(identifier as ES.Node) };
      for (let inner: typeof from | null = from; inner && inner !== scope; inner = inner.upper) {
        // A function's own name cannot be seen from outside it.
        if (inner.block === scope.block) continue;
        if (inner.type === 'class' && name !== 'arguments') capture(inner.block, variable);
        else if (inner.type === 'function') capture(ownerOf(inner.block as ES.Function), variable);
      }
    }
  }

  function canEscape(node: ES.Function): boolean {
    const parent = parentOf(node);
    const declaration =
      node.type === 'FunctionDeclaration'
        ? node
        : parent?.type === 'CallExpression' && asNaming(parent)
          ? parentOf(parent)
          : parent;
    if (declaration !== node && declaration?.type !== 'VariableDeclarator') return true;
    const variable = manager.getDeclaredVariables(declaration).at(0);
    const isNamed = node.type === 'FunctionExpression' && node.id;
    // In sloppy code, a function that is declared in a block is seen outside it too.
    if (
      !variable ||
      isNamed ||
      node.generator ||
      node.async ||
      !variable.scope.isStrict ||
      variable.defs.length > 1
    )
      return true;
    return !variable.references.every(({ identifier, from, init }) => {
      const user = parentOf(identifier as ES.Node);
      const isLocal =
        from.variableScope === variable.scope.variableScope || from.variableScope.block === node;
      return (
        init === true ||
        (isLocal &&
          user?.type === 'CallExpression' &&
          (user.callee === identifier || asNaming(user) !== undefined))
      );
    });
  }

  function unreadArguments(node: ES.Function): number {
    const scope = manager.acquire(node, true);
    const isUsed = (name: string) => scope?.set.get(name)?.references.some(({ init }) => !init) ?? false;
    if (
      isUsed('arguments') ||
      scope?.through.some(({ identifier }) => identifier.name === 'eval') ||
      node.params.at(-1)?.type === 'RestElement'
    )
      return 0;
    return node.params.reduce(
      (bits, pattern, index) =>
        pattern.type !== 'Identifier' || isUsed(pattern.name) ? bits & ~(1 << index) : bits,
      -1,
    );
  }

  function isEvaluation({ name }: ES.Identifier, user: ES.Node | undefined): boolean {
    if (name !== 'Function') return name === 'eval';
    const body = user && 'callee' in user ? user.arguments.at(-1) : undefined;
    // Many packages find the global object this way.
    return body !== undefined && !(body.type === 'Literal' && /^return this;?$/.test(String(body.value)));
  }

  const free = manager.scopes[0].through.map(({ identifier }) => identifier as ES.Identifier);
  return {
    parentOf,
    ownerOf,
    variablesOf: (owner) => [...(captured.get(owner)?.values() ?? [])],
    canEscape,
    unreadArguments,
    globals: [...new Set(free.map(({ name }) => name))],
    evaluations: [
      ...evaluations,
      ...free.filter((identifier) => isEvaluation(identifier, parentOf(identifier))),
    ],
  };
}
