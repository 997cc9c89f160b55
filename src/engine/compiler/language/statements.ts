import type * as ES from 'estree';
import { FALSE, TRUE } from '../circuit/circuit.ts';
import { Declined, locate } from '../declined.ts';
import { executeTry } from './exceptions.ts';
import { evaluate, operate, unsupported } from './expressions.ts';
import { executeLoop } from './loops.ts';
import type { Context, Target } from './machine.ts';
import { bind, declare } from './patterns.ts';
import { Cell, Closure, type Scope } from '../values/values.ts';

/** Hoists the declarations of a block. */
export function declareAll(statements: readonly ES.Statement[], scope: Scope): void {
  for (const node of statements) {
    if (node.type === 'VariableDeclaration' && node.kind !== 'var') {
      if (node.kind.endsWith('using')) throw new Declined('a using declaration');
      for (const { id } of node.declarations) declare(id, scope, node.kind === 'const');
    } else if (node.type === 'FunctionDeclaration') {
      scope.capture();
      scope.variables.set(node.id.name, new Cell(new Closure(node, scope)));
    } else if (node.type === 'ClassDeclaration') declare(node.id, scope, false);
  }
}

/** In sloppy code a function is hoisted out of its block. */
function requireStrictBlock(statements: readonly ES.Statement[], { scope }: Context): void {
  if (scope.module?.maybeSloppy && statements.some(({ type }) => type === 'FunctionDeclaration'))
    throw new Declined('a function declared in a block of CommonJS');
}

function executeAll(statements: readonly ES.Statement[], context: Context): void {
  for (const node of statements) if (context.machine.flow.alive) execute(node, context);
}

export function executeBlock(statements: readonly ES.Statement[], outer: Context, isBody = false): void {
  if (!isBody) requireStrictBlock(statements, outer);
  if (!statements.some(({ type }) => type.endsWith('Declaration'))) {
    executeAll(statements, outer);
    return;
  }
  const context = { ...outer, scope: outer.scope.child() };
  declareAll(statements, context.scope);
  executeAll(statements, context);
  context.scope.close();
}

export function execute(node: ES.Statement, context: Context, label?: string): void {
  const { branches } = context.machine.flow;
  const outer = branches.site;
  branches.site = node;
  try {
    context.machine.countStatement();
    perform(node, context, label);
  } catch (error) {
    throw locate(error, node, context.scope);
  } finally {
    branches.site = outer;
  }
}

function perform(node: ES.Statement, context: Context, label?: string): void {
  const { flow } = context.machine;
  switch (node.type) {
    case 'EmptyStatement':
    case 'FunctionDeclaration':
      break;
    case 'ExpressionStatement':
      evaluate(node.expression, context);
      break;
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        if (init) bind(id, evaluate(init, context), context, 'declare');
        else if (node.kind !== 'var') bind(id, undefined, context, 'declare');
      }
      break;
    case 'BlockStatement':
      executeBlock(node.body, context);
      break;
    case 'IfStatement':
      requireStrictBlock([node.consequent, node.alternate ?? node.consequent], context);
      flow.choose(
        flow.truthy(evaluate(node.test, context)),
        () => {
          execute(node.consequent, context);
        },
        () => {
          executeAll(node.alternate ? [node.alternate] : [], context);
        },
      );
      break;
    case 'SwitchStatement':
      executeSwitch(node, context);
      break;
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      executeLoop(node, context, label);
      break;
    case 'LabeledStatement':
      if (node.body.type === 'LabeledStatement') throw new Declined('two labels on one statement');
      breakable(context, node.label.name, (inner) => {
        execute(node.body, inner, node.label.name);
      });
      break;
    case 'BreakStatement':
      flow.leave(targetOf('break', node.label?.name, context).join);
      break;
    case 'ContinueStatement':
      flow.leave(targetOf('continue', node.label?.name, context).join);
      break;
    case 'ReturnStatement':
      flow.leave(context.exit, node.argument ? evaluate(node.argument, context) : undefined);
      break;
    case 'ThrowStatement':
      // Where nothing can catch it, what is thrown makes no difference. A stand-in throws JavaScript's own error.
      flow.throwIf(TRUE, flow.handler && context.scope.module && { value: evaluate(node.argument, context) });
      break;
    case 'TryStatement':
      executeTry(node, context);
      break;
    default:
      throw unsupported(node);
  }
}

function breakable(context: Context, label: string | undefined, body: (inner: Context) => void): void {
  context.machine.flow.block((join) => {
    body({ ...context, targets: { kind: 'break', label, join, outer: context.targets } });
  });
}

function targetOf(kind: Target['kind'], label: string | undefined, { targets }: Context): Target {
  for (let target = targets; target; target = target.outer) {
    if (target.kind === kind && (target.label === label || (kind === 'continue' && !label))) return target;
  }
  throw new Declined(`a ${kind} with nowhere to go`);
}

function executeSwitch({ discriminant, cases }: ES.SwitchStatement, outer: Context): void {
  const { flow } = outer.machine;
  const value = evaluate(discriminant, outer);
  const scope = outer.scope.child();
  for (const { consequent } of cases) requireStrictBlock(consequent, outer);
  declareAll(
    cases.flatMap(({ consequent }) => consequent),
    scope,
  );

  breakable({ ...outer, scope }, undefined, (context) => {
    const fallFrom = (first: number) => {
      if (first >= 0)
        executeAll(
          cases.slice(first).flatMap(({ consequent }) => consequent),
          context,
        );
    };
    const testFrom = (index: number) => {
      if (index === cases.length) {
        fallFrom(cases.findIndex(({ test }) => !test));
        return;
      }
      const { test } = cases[index];
      const matches = test
        ? flow.truthy(operate('===', flow.narrow(value), evaluate(test, context), context))
        : FALSE;
      flow.branches.site = cases[index];
      flow.choose(
        matches,
        () => {
          fallFrom(index);
        },
        () => {
          testFrom(index + 1);
        },
      );
    };
    testFrom(0);
  });
  scope.close();
}
