// Binding values to names: declarations, parameters, assignments and destructuring.
import type * as ES from 'estree';
import { namesIn } from '../loader/syntax.ts';
import { TRUE } from './circuit.ts';
import { Declined } from './declined.ts';
import { evaluate, propertyKey, reference } from './expressions.ts';
import type { Context } from './machine.ts';
import { isNullish } from './operators.ts';
import { Cell, HeapArray, UNDECLARED, type Scope, type Value } from './values.ts';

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

export function bind(pattern: ES.Pattern, value: Value, context: Context, mode: 'declare' | 'assign'): void {
  const { machine } = context;
  const { flow, heap } = machine;
  switch (pattern.type) {
    case 'Identifier':
    case 'MemberExpression': {
      const cell = mode === 'declare' && pattern.type === 'Identifier' && context.scope.find(pattern.name);
      if (cell) flow.write(cell, value);
      else reference(pattern, context).set(value);
      return;
    }
    case 'AssignmentPattern': {
      const missing = flow.where(value, (atom) => atom === undefined);
      const fallback = () => evaluate(pattern.right, context);
      bind(
        pattern.left,
        flow.branch(missing, fallback, () => flow.narrow(value)),
        context,
        mode,
      );
      return;
    }
    case 'ArrayPattern':
      checkIterable(value, context);
      for (const [index, element] of pattern.elements.entries()) {
        if (element?.type === 'RestElement') {
          bind(element.argument, machine.call(heap.get(value, 'slice'), [index], value), context, mode);
        } else if (element) bind(element, heap.get(value, index), context, mode);
      }
      return;
    case 'ObjectPattern':
      flow.throwIf(flow.where(value, isNullish));
      for (const part of pattern.properties) {
        if (part.type === 'RestElement') throw new Declined('a rest property in a pattern');
        bind(part.value, heap.get(value, propertyKey(part.key, part.computed, context)), context, mode);
      }
      return;
    case 'RestElement':
      throw new Declined('a rest element here');
  }
}

/** Arrays are the only iterables that compile. Iterating over null or undefined throws. */
export function checkIterable(value: Value, { machine: { flow } }: Context): void {
  flow.throwIf(flow.where(value, isNullish));
  if (flow.where(value, (atom) => atom instanceof HeapArray || isNullish(atom)) !== TRUE) {
    throw new Declined('iterating over something other than an array');
  }
}
