// Binding values to names: declarations, parameters, assignments and destructuring.
import type * as ES from 'estree';
import { namesIn } from '../../loader/syntax.ts';
import { not } from '../circuit/circuit.ts';
import { Declined } from '../declined.ts';
import { evaluate, propertyKey, reference } from './expressions.ts';
import { itemsOf } from './loops.ts';
import type { Context } from './machine.ts';
import { eachProperty } from '../built-ins/objects.ts';
import { isNullish, primitive } from '../values/operators.ts';
import {
  Cell,
  HeapArray,
  HeapObject,
  kindsOf,
  UNDECLARED,
  type Scope,
  type Value,
} from '../values/values.ts';

type Mode = 'declare' | 'assign';

/** Names exist from the start of their scope, and throw if read before their declaration. */
export function declare(pattern: ES.Pattern, scope: Scope, constant: boolean): void {
  for (const name of namesIn(pattern)) scope.variables.set(name, new Cell(UNDECLARED, constant));
}

export function bindParameters(
  patterns: readonly ES.Pattern[],
  args: readonly Value[],
  context: Context,
): void {
  if (patterns.every((pattern) => pattern.type === 'Identifier')) {
    patterns.forEach(({ name }, index) => context.scope.variables.set(name, new Cell(args[index])));
    return;
  }
  for (const pattern of patterns) declare(pattern, context.scope, false);
  for (const [index, pattern] of patterns.entries()) {
    if (pattern.type === 'RestElement')
      bind(pattern.argument, new HeapArray(args.slice(index)), context, 'declare');
    else bind(pattern, args[index], context, 'declare');
  }
}

export function bind(pattern: ES.Pattern, value: Value, context: Context, mode: Mode): void {
  targetOf(pattern, context, mode)(value);
}

/** Evaluates a target such as `a[i++]`, which JavaScript does before it fetches the value or its default. */
function targetOf(pattern: ES.Pattern, context: Context, mode: Mode): (value: Value) => void {
  const { flow } = context.machine;
  switch (pattern.type) {
    case 'Identifier':
    case 'MemberExpression': {
      const cell = mode === 'declare' && pattern.type === 'Identifier' && context.scope.find(pattern.name);
      if (!cell) return reference(pattern, context).set;
      return (value) => {
        flow.write(cell, value);
      };
    }
    case 'AssignmentPattern': {
      const write = targetOf(pattern.left, context, mode);
      return (value) => {
        const missing = flow.whereKind(value, (atom) => atom === undefined);
        const fallback = () => evaluate(pattern.right, context);
        write(flow.branches.at(pattern, () => flow.branch(missing, fallback, () => flow.narrow(value))));
      };
    }
    case 'ArrayPattern':
      return (value) => {
        bindItems(pattern, value, context, mode);
      };
    case 'ObjectPattern':
      return (value) => {
        bindProperties(pattern, value, context, mode);
      };
    case 'RestElement':
      throw new Declined('a rest element here');
  }
}

function bindItems({ elements }: ES.ArrayPattern, source: Value, context: Context, mode: Mode): void {
  const { machine } = context;
  const { flow, store } = machine;
  flow.throwIf(flow.whereKind(source, isNullish));
  const isArray = kindsOf(source).every(
    ([atom]) => (atom instanceof HeapArray && !atom.exotic) || isNullish(atom),
  );
  // Taking all the items at once is the same, so long as taking them apart runs no code.
  if (
    !isArray &&
    elements.some((element) => element && element.type !== 'Identifier' && element.type !== 'RestElement')
  )
    throw new Declined('this pattern on something other than an array');
  const array = isArray ? source : itemsOf(source, machine);
  const wasResized = store.watchLength(array);
  for (const [index, element] of elements.entries()) {
    if (!element) continue;
    const isRest = element.type === 'RestElement';
    const write = targetOf(isRest ? element.argument : element, context, mode);
    // An iterator that has reached the end stays there, which reading by index would not show.
    if (wasResized()) throw new Declined('an array that changes length while it is destructured');
    write(isRest ? machine.call(store.get(array, 'slice'), [index], array) : store.get(array, index));
  }
}

function bindProperties({ properties }: ES.ObjectPattern, object: Value, context: Context, mode: Mode): void {
  const { machine } = context;
  const { flow, store } = machine;
  flow.throwIf(flow.whereKind(object, isNullish));
  const taken: Value[] = [];
  for (const part of properties) {
    if (part.type === 'RestElement') {
      const [write, rest] = [targetOf(part.argument, context, mode), new HeapObject()];
      eachProperty(
        machine,
        object,
        (key, value) => {
          const isTaken = flow.circuit.any(
            taken.map((name) => flow.where(name, (atom) => String(primitive(atom)) === key)),
          );
          flow.choose(not(isTaken), () => store.define(rest, key, value()));
        },
        rest,
      );
      write(rest.settle());
      continue;
    }
    const key = propertyKey(part.key, part.computed, context);
    const write = targetOf(part.value, context, mode);
    taken.push(key);
    write(store.get(object, key));
  }
}
