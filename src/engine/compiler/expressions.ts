import type * as ES from 'estree';
import { asNaming } from '../loader/syntax.ts';
import { not, TRUE } from './circuit.ts';
import { Declined } from './declined.ts';
import { evaluateArguments, evaluateArray, evaluateObject } from './literals.ts';
import type { Context } from './machine.ts';
import { construct } from './natives.ts';
import { binary, isNullish } from './operators.ts';
import { bind } from './patterns.ts';
import {
  Cases,
  Closure,
  HeapArray,
  HeapObject,
  Native,
  UNDECLARED,
  type Cell,
  type Value,
} from './values.ts';
import { applyBinary, applyUnary } from './word-operators.ts';

/** Something that can be assigned to. Its parts have been evaluated, once. */
interface Reference {
  readonly get: () => Value;
  readonly set: (value: Value) => void;
}

/** The compiler's own array methods are the only code that belongs to no module. */
const inArrayMethod = ({ scope }: Context) => scope.module === undefined;

/** "TryStatement" as "a try statement". */
export function unsupported({ type }: { type: string }): Declined {
  const words = type.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return new Declined(`${/^[aeiou]/.test(words) ? 'an' : 'a'} ${words}`);
}

export function evaluate(node: ES.Node, context: Context): Value {
  const { branches } = context.machine.flow;
  const outer = branches.site;
  branches.site = node;
  try {
    return compute(node, context);
  } finally {
    branches.site = outer;
  }
}

function compute(node: ES.Node, context: Context): Value {
  const { flow, heap, host } = context.machine;
  switch (node.type) {
    case 'Literal':
      if ('regex' in node || 'bigint' in node)
        throw new Declined('regex' in node ? 'a regular expression' : 'a bigint');
      return node.value;
    case 'Identifier': {
      const cell = context.scope.find(node.name);
      return cell ? readVariable(cell, context) : host.global(node.name, context.scope.module);
    }
    case 'ThisExpression': {
      const cell = context.scope.find('this');
      if (!cell) throw unsupported(node);
      return flow.read(cell);
    }
    case 'TemplateLiteral':
      return node.expressions.reduce<Value>(
        (text, part, index) =>
          flow.combine([text, evaluate(part, context)], ([start, atom]) =>
            binary('+', binary('+', start, atom), node.quasis[index + 1].value.cooked),
          ),
        node.quasis[0].value.cooked,
      );
    case 'ArrayExpression':
      return evaluateArray(node, context);
    case 'ObjectExpression':
      return evaluateObject(node, context);
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      context.scope.capture();
      return new Closure(node, context.scope);
    case 'MemberExpression':
      return heap.get(evaluate(node.object, context), propertyKey(node.property, node.computed, context));
    case 'CallExpression':
    case 'ChainExpression':
      return evaluateChain(
        node.type === 'ChainExpression' ? node.expression : node,
        context,
        (value) => value,
      );
    case 'NewExpression': {
      const callee = evaluate(node.callee, context);
      if (!(callee instanceof Native)) throw new Declined('a class or a constructor');
      return construct(
        callee,
        node.arguments.map((argument) => evaluate(argument, context)),
      );
    }
    case 'UnaryExpression':
      return applyUnary(flow, node.operator, evaluate(node.argument, context));
    case 'BinaryExpression':
      return operate(node.operator, evaluate(node.left, context), evaluate(node.right, context), context);
    case 'LogicalExpression':
      return shortCircuit(
        node.operator,
        evaluate(node.left, context),
        () => evaluate(node.right, context),
        context,
      );
    case 'ConditionalExpression':
      return flow.branch(
        flow.truthy(evaluate(node.test, context)),
        () => evaluate(node.consequent, context),
        () => evaluate(node.alternate, context),
      );
    case 'SequenceExpression':
      return node.expressions.map((part) => evaluate(part, context)).at(-1);
    case 'AssignmentExpression':
      return assign(node, context);
    case 'UpdateExpression': {
      const target = reference(node.argument, context);
      const before = applyUnary(flow, '+', target.get());
      const after = operate(node.operator === '++' ? '+' : '-', before, 1, context);
      target.set(after);
      return node.prefix ? after : before;
    }
    default:
      throw unsupported(node);
  }
}

export function propertyKey(key: ES.Node, computed: boolean, context: Context): Value {
  return !computed && key.type === 'Identifier' ? key.name : evaluate(key, context);
}

function readVariable(cell: Cell, { machine: { flow } }: Context): Value {
  const value = flow.read(cell);
  if (value === UNDECLARED) flow.throwIf(TRUE);
  if (value instanceof Cases && value.kinds.some(([atom]) => atom === UNDECLARED)) {
    throw new Declined('a variable that may be read before its declaration');
  }
  return value;
}

export function reference(node: ES.Node, context: Context): Reference {
  const { flow, heap } = context.machine;
  if (node.type === 'MemberExpression') {
    const object = evaluate(node.object, context);
    const key = propertyKey(node.property, node.computed, context);
    const dense = inArrayMethod(context);
    return {
      get: () => heap.get(object, key),
      set: (value) => {
        heap.set(object, key, value, dense);
      },
    };
  }
  const cell = node.type === 'Identifier' ? context.scope.find(node.name) : undefined;
  if (!cell) throw new Declined('an assignment to this target');
  return {
    get: () => readVariable(cell, context),
    set(value) {
      readVariable(cell, context);
      if (cell.constant) flow.throwIf(TRUE);
      flow.write(cell, value);
    },
  };
}

export function operate(operator: ES.BinaryOperator, a: Value, b: Value, context: Context): Value {
  const { flow, heap } = context.machine;
  if (operator !== 'in') return applyBinary(flow, operator, a, b);
  return flow.flatMap(b, (object) => {
    if (object instanceof HeapArray && inArrayMethod(context)) return heap.hasItem(object, a);
    if (!(object instanceof HeapObject) || typeof a !== 'string' || a in Object.prototype) {
      throw new Declined('this use of the operator in');
    }
    const cell = object.properties.get(a);
    return cell !== undefined && flow.boolean(heap.isPresent(flow.read(cell)));
  });
}

function shortCircuit(
  operator: string,
  left: Value,
  right: () => Value,
  { machine: { flow } }: Context,
): Value {
  const truthy = operator === '??' ? not(flow.whereKind(left, isNullish)) : flow.truthy(left);
  return flow.branch(operator === '&&' ? not(truthy) : truthy, () => flow.narrow(left), right);
}

function assign({ left, operator, right }: ES.AssignmentExpression, context: Context): Value {
  if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') {
    const value = evaluate(right, context);
    bind(left, value, context, 'assign');
    return value;
  }
  const target = reference(left, context);
  const store = (value: Value) => (target.set(value), value);
  const kind = operator.slice(0, -1);
  if (kind === '') return store(evaluate(right, context));
  if (['&&', '||', '??'].includes(kind)) {
    return shortCircuit(kind, target.get(), () => store(evaluate(right, context)), context);
  }
  return store(operate(kind as ES.BinaryOperator, target.get(), evaluate(right, context), context));
}

/** Members and calls, each handing its value to the rest of the chain so that `?.` can skip that rest. */
function evaluateChain(
  node: ES.Node,
  context: Context,
  rest: (value: Value, receiver?: Value) => Value,
): Value {
  if (node.type === 'ChainExpression') throw new Declined('an optional chain in parentheses');
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression')
    return rest(evaluate(node, context));
  // A function's name cannot be read here, so setting it makes no difference.
  const naming = asNaming(node);
  if (naming) return rest(evaluate(naming.target, context));
  const { machine } = context;
  const { flow, heap } = machine;
  return evaluateChain(
    node.type === 'MemberExpression' ? node.object : node.callee,
    context,
    (head, receiver) => {
      const proceed = () => {
        const value = flow.narrow(head);
        if (node.type === 'MemberExpression') {
          return rest(heap.get(value, propertyKey(node.property, node.computed, context)), value);
        }
        return rest(
          evaluateArguments(node.arguments, context, (args) => machine.call(value, args, receiver)),
        );
      };
      return flow.branches.at(node, () =>
        node.optional ? flow.branch(flow.whereKind(head, isNullish), () => undefined, proceed) : proceed(),
      );
    },
  );
}
