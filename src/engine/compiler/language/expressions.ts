import type * as ES from 'estree';
import { asNaming } from '../../loader/syntax.ts';
import { not, TRUE } from '../circuit/circuit.ts';
import { callSuper, construct, hasPrivate, isInstance, privateMember, superMember } from './classes.ts';
import { Declined } from '../declined.ts';
import { evaluateArguments, evaluateArray, evaluateObject } from './literals.ts';
import type { Context } from './machine.ts';
import { binary, isNullish } from '../values/operators.ts';
import { bind } from './patterns.ts';
import {
  Cases,
  Closure,
  isPrimitive,
  kindsOf,
  UNDECLARED,
  type Cell,
  type HeapArray,
  type Value,
} from '../values/values.ts';
import { applyBinary, applyUnary } from '../values/word-operators.ts';

/** Something that can be assigned to. Its parts have been evaluated, once. */
export interface Reference {
  readonly get: () => Value;
  readonly set: (value: Value) => void;
}

/** The compiler's stand-ins for built-in methods are the only code that belongs to no module. */
const inStandIn = ({ scope }: Context) => scope.module === undefined;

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
  const { flow, host } = context.machine;
  switch (node.type) {
    case 'Literal':
      if ('regex' in node || 'bigint' in node)
        throw new Declined('regex' in node ? 'a regular expression' : 'a bigint');
      return node.value;
    case 'Identifier': {
      const cell = context.scope.find(node.name);
      return cell ? readVariable(cell, context) : host.global(node.name, context.scope.module);
    }
    case 'ThisExpression':
      return thisIn(context);
    case 'MetaProperty':
      if (node.meta.name !== 'new' || !context.scope.findFrame()) throw unsupported(node);
      return context.scope.findFrame()?.newTarget;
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
      return member(node, objectOf(node, context), context);
    case 'CallExpression':
    case 'ChainExpression':
      return evaluateChain(
        node.type === 'ChainExpression' ? node.expression : node,
        context,
        (value) => value,
      );
    case 'NewExpression': {
      const callee = evaluate(node.callee, context);
      return evaluateArguments(node.arguments, context, (args) => construct(context.machine, callee, args));
    }
    case 'UnaryExpression':
      if (node.operator === 'delete') return remove(node.argument, context);
      return applyUnary(flow, node.operator, evaluate(node.argument, context));
    case 'BinaryExpression':
      if (node.left.type === 'PrivateIdentifier')
        return hasPrivate(evaluate(node.right, context), node.left.name, context);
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
  const { flow, store } = context.machine;
  if (node.type === 'MemberExpression') {
    const object = objectOf(node, context);
    if (node.property.type === 'PrivateIdentifier') return privateMember(object, node.property.name, context);
    const key = propertyKey(node.property, node.computed, context);
    if (node.object.type === 'Super') return superMember(object, key, context);
    const dense = inStandIn(context);
    return {
      get: () => store.get(object, key),
      set: (value) => {
        store.set(object, key, value, { dense, maybeSloppy: context.scope.module?.maybeSloppy });
      },
    };
  }
  const cell = node.type === 'Identifier' ? context.scope.find(node.name) : undefined;
  if (!cell) throw new Declined('an assignment to this target');
  return {
    get: () => readVariable(cell, context),
    set(value) {
      readVariable(cell, context);
      if (cell.constant && context.scope.module?.maybeSloppy)
        throw new Declined('an assignment to a constant in CommonJS');
      if (cell.constant) flow.throwIf(TRUE);
      flow.write(cell, value);
    },
  };
}

export function operate(operator: ES.BinaryOperator, a: Value, b: Value, context: Context): Value {
  const { flow, store } = context.machine;
  if (operator === 'instanceof') return isInstance(context.machine, a, b);
  if (operator !== 'in') return applyBinary(flow, operator, a, b);
  if (inStandIn(context)) return flow.flatMap(b, (array) => store.hasItem(array as HeapArray, a));
  flow.throwIf(flow.whereKind(b, isPrimitive));
  return store.has(b, a, 'or inherited');
}

function thisIn(context: Context): Value {
  const cell = context.scope.find('this');
  if (!cell) throw new Declined('this, outside any function');
  const { flow } = context.machine;
  const self = flow.read(cell);
  if (context.scope.module?.maybeSloppy && kindsOf(self).some(([atom]) => isPrimitive(atom)))
    throw new Declined('this in CommonJS, where it is no object');
  return readVariable(cell, context);
}

function remove(target: ES.Node, context: Context): Value {
  if (target.type !== 'MemberExpression' || target.object.type === 'Super')
    throw new Declined('this use of delete');
  context.machine.store.remove(
    evaluate(target.object, context),
    propertyKey(target.property, target.computed, context),
  );
  return true;
}

/** Reads a member, which may be private, or one of `super`. */
function member({ object, property, computed }: ES.MemberExpression, owner: Value, context: Context): Value {
  if (property.type === 'PrivateIdentifier') return privateMember(owner, property.name, context).get();
  const key = propertyKey(property, computed, context);
  return object.type === 'Super'
    ? superMember(owner, key, context).get()
    : context.machine.store.get(owner, key);
}

const objectOf = ({ object }: ES.MemberExpression, context: Context) =>
  object.type === 'Super' ? thisIn(context) : evaluate(object, context);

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
  const write = (value: Value) => (target.set(value), value);
  const kind = operator.slice(0, -1);
  if (kind === '') return write(evaluate(right, context));
  if (['&&', '||', '??'].includes(kind)) {
    return shortCircuit(kind, target.get(), () => write(evaluate(right, context)), context);
  }
  return write(operate(kind as ES.BinaryOperator, target.get(), evaluate(right, context), context));
}

/** Members and calls, each handing its value to the rest of the chain so that `?.` can skip that rest. */
function evaluateChain(
  node: ES.Node,
  context: Context,
  rest: (value: Value, receiver?: Value) => Value,
): Value {
  if (node.type === 'ChainExpression') throw new Declined('an optional chain in parentheses');
  if (node.type === 'Super') return rest(thisIn(context));
  if (node.type === 'CallExpression' && node.callee.type === 'Super')
    return rest(evaluateArguments(node.arguments, context, (args) => callSuper(args, context)));
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression')
    return rest(evaluate(node, context));
  // A function's name cannot be read here, so setting it makes no difference.
  const naming = asNaming(node);
  if (naming) return rest(evaluate(naming.target, context));
  const { machine } = context;
  const { flow } = machine;
  return evaluateChain(
    node.type === 'MemberExpression' ? node.object : node.callee,
    context,
    (head, receiver) => {
      const proceed = () => {
        const value = flow.narrow(head);
        if (node.type === 'MemberExpression') {
          return rest(member(node, value, context), value);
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
