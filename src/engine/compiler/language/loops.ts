// Loops unroll until no case of the condition can hold.
import type * as ES from 'estree';
import { not, TRUE, type Gate } from '../circuit/circuit.ts';
import { hasNext, iteratorOf, takeNext } from '../built-ins/collections.ts';
import { CAPS, Declined } from '../declined.ts';
import { evaluate } from './expressions.ts';
import type { Flow, Join } from './flow.ts';
import type { Context, Machine, Target } from './machine.ts';
import { inheritedKeys, listed } from '../built-ins/objects.ts';
import { isNullish } from '../values/operators.ts';
import { bind } from './patterns.ts';
import { declareAll, execute } from './statements.ts';
import {
  casesOf,
  Cell,
  HeapArray,
  HeapObject,
  isPrimitive,
  type Atom,
  type Value,
} from '../values/values.ts';
import { applyBinary } from '../values/word-operators.ts';

type Loop = ES.ForStatement | ES.ForInStatement | ES.ForOfStatement | ES.WhileStatement | ES.DoWhileStatement;

/** From this turn on, at each doubling, the solver is asked whether a loop can still be running. */
const FIRST_SOLVER_TURN = 128;

function repeat(flow: Flow, test: (turn: number) => Gate, body: (turn: number, end: Join) => void): void {
  flow.block((end) => {
    for (let turn = 0; flow.alive && flow.leaveUnless(test(turn), end); turn++) {
      if (turn >= CAPS.loopIterations)
        throw new Declined(`a loop of more than ${CAPS.loopIterations} iterations`);
      if (turn >= FIRST_SOLVER_TURN && Number.isInteger(Math.log2(turn))) flow.dropIfImpossible();
      body(turn, end);
    }
  });
}

/** Visits the items of anything that can be iterated over. */
export function iterate(source: Value, machine: Machine, visit: (item: Value, end: Join) => void): void {
  const { flow, store } = machine;
  const iterable = flow.flatMap(source, (atom) =>
    typeof atom === 'string' ? new HeapArray(Array.from(atom)) : atom,
  );
  flow.throwIf(flow.where(iterable, isPrimitive));
  if (casesOf(iterable).every(([atom]) => atom instanceof HeapArray || isPrimitive(atom))) {
    repeat(
      flow,
      (index) => flow.truthy(applyBinary(flow, '<', index, store.get(iterable, 'length'))),
      (index, end) => visit(store.get(iterable, index), end),
    );
    return;
  }
  eachCase(iterable, flow, (atom) => {
    if (isPrimitive(atom)) return;
    const iterator = iteratorOf(atom);
    // The body may spend it.
    const test = () => hasNext(machine, iteratorOf(iterator));
    repeat(flow, test, (_, end) => visit(takeNext(machine, iterator), end));
    iterator.isSpent = iterator.cursor.expired = true;
  });
}

function eachCase(value: Value, flow: Flow, work: (atom: Atom) => void): void {
  flow.split(value, (atom) => {
    work(atom);
    return undefined;
  });
}

export function itemsOf(source: Value, machine: Machine): HeapArray {
  const items = new HeapArray();
  iterate(source, machine, (item) => machine.store.push(items, item));
  return items;
}

/** The keys that `for…in` visits. One that is deleted before its turn is skipped. */
function enumerate(source: Value, machine: Machine, visit: (key: Value, end: Join) => void): void {
  const { flow, store } = machine;
  eachCase(source, flow, (object) => {
    if (isNullish(object)) return;
    const keys = listed(machine, object, (key) => key);
    for (const key of object instanceof HeapObject ? inheritedKeys(object) : [])
      flow.choose(not(flow.truthy(store.has(object, key, 'own'))), () => store.push(keys, key));
    iterate(keys, machine, (key, end) =>
      flow.choose(flow.truthy(store.has(object, key, 'or inherited')), () => visit(key, end)),
    );
  });
}

export function executeLoop(node: Loop, outer: Context, label?: string): void {
  const { flow } = outer.machine;

  function runBody(context: Context, end: Join): void {
    flow.block((next) => {
      const breaks: Target = { kind: 'break', label: undefined, join: end, outer: context.targets };
      execute(node.body, { ...context, targets: { kind: 'continue', label, join: next, outer: breaks } });
    });
  }

  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') {
    const { left } = node;
    // The loop's own names already hide outer ones in the expression that it iterates over.
    const head = { ...outer, scope: outer.scope.child() };
    if (left.type === 'VariableDeclaration') declareAll([left], head.scope);
    (node.type === 'ForOfStatement' ? iterate : enumerate)(
      evaluate(node.right, head),
      outer.machine,
      (item, end) => {
        const context = { ...outer, scope: outer.scope.child() };
        if (left.type === 'VariableDeclaration') {
          declareAll([left], context.scope);
          bind(left.declarations[0].id, item, context, 'declare');
        } else bind(left, item, context, 'assign');
        runBody(context, end);
        context.scope.close();
      },
    );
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
  repeat(flow, test, (_, end) => {
    runBody(context, end);
  });
  context.scope.close();
}
