// Loops unroll until no case of the condition can hold.
import type * as ES from 'estree';
import { TRUE, type Gate } from './circuit.ts';
import { CAPS, Declined } from './declined.ts';
import { evaluate, operate } from './expressions.ts';
import type { Join } from './flow.ts';
import type { Context, Target } from './machine.ts';
import { bind, checkIterable } from './patterns.ts';
import { declareAll, execute } from './statements.ts';
import { Cell, HeapArray, type Value } from './values.ts';

type Loop = ES.ForStatement | ES.ForOfStatement | ES.WhileStatement | ES.DoWhileStatement;

function repeat(
  { machine: { flow } }: Context,
  test: (turn: number) => Gate,
  body: (turn: number, end: Join) => void,
): void {
  flow.block((end) => {
    for (let turn = 0; flow.alive && flow.leaveUnless(test(turn), end); turn++) {
      if (turn >= CAPS.loopIterations)
        throw new Declined(`a loop of more than ${CAPS.loopIterations} iterations`);
      body(turn, end);
    }
  });
}

/** Visits the items of an array, or of its entries(), keys() or values(), which compile only here. */
export function iterate(
  source: ES.Expression,
  context: Context,
  visit: (item: Value, end: Join) => void,
): void {
  const { flow, heap } = context.machine;
  const callee =
    source.type === 'CallExpression' && source.arguments.length === 0 ? source.callee : undefined;
  const member = callee?.type === 'MemberExpression' && !callee.computed ? callee : undefined;
  const method = member?.property.type === 'Identifier' ? member.property.name : '';
  const view = member && ['entries', 'keys', 'values'].includes(method) ? member.object : undefined;

  const array = evaluate(view ?? source, context);
  checkIterable(array, context);
  repeat(
    context,
    (index) => flow.truthy(operate('<', index, heap.get(array, 'length'), context)),
    (index, end) => {
      const item = heap.get(array, index);
      visit(
        view && method === 'keys'
          ? index
          : view && method === 'entries'
            ? new HeapArray([index, item])
            : item,
        end,
      );
    },
  );
}

export function executeLoop(node: Loop, outer: Context, label?: string): void {
  const { flow } = outer.machine;

  function runBody(context: Context, end: Join): void {
    flow.block((next) => {
      const breaks: Target = { kind: 'break', label: undefined, join: end, outer: context.targets };
      execute(node.body, { ...context, targets: { kind: 'continue', label, join: next, outer: breaks } });
    });
  }

  if (node.type === 'ForOfStatement') {
    const { left } = node;
    // The loop's own names already hide outer ones in the expression that it iterates over.
    const head = { ...outer, scope: outer.scope.child() };
    if (left.type === 'VariableDeclaration') declareAll([left], head.scope);
    iterate(node.right, head, (item, end) => {
      const context = { ...outer, scope: outer.scope.child() };
      if (left.type === 'VariableDeclaration') {
        declareAll([left], context.scope);
        bind(left.declarations[0].id, item, context, 'declare');
      } else bind(left, item, context, 'assign');
      runBody(context, end);
      context.scope.close();
    });
    return;
  }

  let context = { ...outer, scope: outer.scope.child() };
  /** Each iteration has its own copy of the loop's variables, which only a closure can tell. */
  function renewScope(): void {
    if (!context.scope.captured) return;
    const scope = outer.scope.child();
    for (const [name, cell] of context.scope.variables)
      scope.variables.set(name, new Cell(cell.value, cell.constant));
    context = { ...outer, scope };
  }

  const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
  if (init?.type === 'VariableDeclaration') {
    declareAll([init], context.scope);
    execute(init, context);
  } else if (init) evaluate(init, context);
  renewScope();

  function test(turn: number): Gate {
    if (turn > 0) renewScope();
    if (turn > 0 && update) evaluate(update, context);
    const condition = node.type === 'DoWhileStatement' && turn === 0 ? null : (node as ES.ForStatement).test;
    // Entering a `do` is not passing its test.
    flow.branches.site = condition ? node : undefined;
    return condition ? flow.truthy(evaluate(condition, context)) : TRUE;
  }
  repeat(context, test, (_, end) => {
    runBody(context, end);
  });
  context.scope.close();
}
