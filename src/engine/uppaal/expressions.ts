// UPPAAL's expressions as JavaScript. Booleans are the numbers 0 and 1, as they are there.
import type { Binary, Call, Expression } from './ast.ts';
import { BOOL, isScalar, keyFor, WIDE_INT, type Scope, type Type, type Variable, VOID } from './scope.ts';
import { boundedType, compatible } from './types.ts';

interface Operand extends Partial<Pick<Variable, 'address' | 'storage' | 'constant'>> {
  readonly code: string;
  readonly type: Type;
  /** The same as a condition, where that is simpler. */
  readonly test?: string;
}

const integer = (code: string): Operand => ({ code, type: WIDE_INT });
const boolean = (test: string): Operand => ({ code: `(${test} ? 1 : 0)`, test, type: BOOL });

function scalar(node: Expression, scope: Scope): Operand {
  const operand = translate(node, scope);
  if (isScalar(operand.type)) return operand;
  throw scope.error(node, `an integer or a boolean is needed here, not ${describe(operand.type)}`);
}

const describe = ({ kind }: Type) =>
  kind === 'void' ? 'void' : `${/^[ai]/.test(kind) ? 'an' : 'a'} ${kind}`;

export const numberOf = (node: Expression, scope: Scope) => scalar(node, scope).code;

export function testOf(node: Expression, scope: Scope): string {
  const { code, test } = scalar(node, scope);
  return test ?? `(${code} !== 0)`;
}

/** The code of a value that is to be stored in some type. */
export function valueFor(type: Type, node: Expression, scope: Scope): string {
  const operand = translate(node, scope);
  if (compatible(type, operand.type)) return operand.code;
  throw scope.error(node, `${describe(operand.type)} does not fit ${describe(type)} of this type`);
}

/** A checked copy. */
export const stored = (type: Type, code: string, at: string) =>
  `${isScalar(type) ? 'fit' : 'make'}(${type.code}, ${code}, ${at})`;

export const sequenceOf = (nodes: readonly Expression[], scope: Scope) =>
  nodes.map((node) => translate(node, scope).code).join(', ');

function arithmetic(operator: string, a: string, b: string, at: string): string {
  switch (operator) {
    case '/':
      return `Math.trunc(${a} / divisor(${b}, ${at}))`;
    case '%':
      return `(${a} % divisor(${b}, ${at}))`;
    case '<<':
      return `(${a} * power(2, ${b}, ${at}))`;
    case '>>':
      return `Math.floor(${a} / power(2, ${b}, ${at}))`;
    case '**':
      return `power(${a}, ${b}, ${at})`;
    case '<?':
      return `Math.min(${a}, ${b})`;
    case '>?':
      return `Math.max(${a}, ${b})`;
    default:
      return `(${a} ${operator} ${b})`;
  }
}

function binary(node: Binary, scope: Scope): Operand {
  const { operator, left, right } = node;
  switch (operator) {
    case '&&':
    case '||':
      return boolean(`(${testOf(left, scope)} ${operator} ${testOf(right, scope)})`);
    case 'imply':
      return boolean(`(!${testOf(left, scope)} || ${testOf(right, scope)})`);
    case 'xor':
      return boolean(`(${testOf(left, scope)} !== ${testOf(right, scope)})`);
    case '==':
    case '!=': {
      const { code, type } = translate(left, scope);
      const other = valueFor(type, right, scope);
      const same = isScalar(type) ? `(${code} === ${other})` : `equal(${type.code}, ${code}, ${other})`;
      return boolean(operator === '==' ? same : `(!${same})`);
    }
    default: {
      const code = arithmetic(operator, numberOf(left, scope), numberOf(right, scope), scope.at(node));
      return /^[<>]=?$/.test(operator) ? boolean(code) : integer(code);
    }
  }
}

function target(node: Expression, scope: Scope) {
  const { storage, constant, ...operand } = translate(node, scope);
  if (!storage || constant)
    throw scope.error(node, storage ? 'this is read-only' : 'a variable is needed here');
  return { ...operand, storage };
}

/** `operator` is empty for a plain assignment. */
function assignment(left: Expression, operator: string, right: Expression, scope: Scope): Operand {
  const { code, type, address, storage } = target(left, scope);
  const [value, at] = [valueFor(type, right, scope), scope.at(left)];
  scope.output.uses.add(`writes ${storage}`);
  if (!isScalar(type)) {
    if (operator) throw scope.error(left, `${operator}= needs an integer`);
    return { type, code: `overwrite(${code}, ${type.code}, ${value}, ${at})` };
  }
  const next = (old: string) => stored(type, operator ? arithmetic(operator, old, value, at) : value, at);
  if (!address) return { type, code: `(${code} = ${next(code)})` };
  const [holder, key] = address;
  return {
    type,
    code: operator
      ? `change(${holder}, ${key}, (old) => ${next('old')})`
      : `(${holder}[${key}] = ${next('')})`,
  };
}

const DOUBLE_FUNCTIONS =
  /^(f(abs|mod|ma|max|min|dim|int)|exp2?|ln|log(2|10)?|pow|sqrt|cbrt|hypot|a?(sin|cos|tan)h?|atan2|ceil|floor|trunc|round|random(_\w+)?)$/;

function call(node: Call, scope: Scope): Operand {
  const { name, args } = node;
  if (name === 'abs' && args.length === 1 && !scope.find(name))
    return integer(`Math.abs(${numberOf(args[0], scope)})`);
  if (name === 'assert' && args.length === 1 && !scope.find(name))
    return {
      type: VOID,
      code: `(${testOf(args[0], scope)} ? 0 : fail(${scope.at(node)}, 'an assertion failed'))`,
    };
  if (DOUBLE_FUNCTIONS.test(name) && !scope.find(name))
    throw scope.error(node, `the built-in function ${name} works on doubles, which are not supported`);
  const { code, type, parameters, uses } = scope.get(node, 'function');
  if (args.length !== parameters.length)
    throw scope.error(node, `${name} takes ${parameters.length} arguments, not ${args.length}`);
  const { output } = scope;
  for (const use of uses) if (use.endsWith('global')) output.uses.add(use);

  const passed = parameters.map((parameter, index) => {
    const argument = args[index];
    if (parameter.storage !== 'reference')
      return stored(parameter.type, valueFor(parameter.type, argument, scope), scope.at(argument));
    if (parameter.constant && !isScalar(parameter.type)) return valueFor(parameter.type, argument, scope);
    const variable = parameter.constant ? scalar(argument, scope) : target(argument, scope);
    if (!parameter.constant) {
      if (uses.has('writes reference')) output.uses.add(`writes ${variable.storage ?? 'local'}`);
      output.statements.push(
        `requireSame(${parameter.type.code}, ${variable.type.code}, ${scope.at(argument)});`,
      );
    }
    return isScalar(parameter.type) ? (variable.address ?? [`[${variable.code}]`, 0]).join() : variable.code;
  });
  return { type, code: `${code}(${['g', ...passed].join()})` };
}

/** Declares the read-only variable of a ranged loop or a quantifier, in a scope of its own. */
export function rangeOver(
  node: Pick<Extract<Expression, { type: 'Quantified' }>, 'name' | 'base' | 'range'>,
  outer: Scope,
) {
  const type = boundedType(node.base, outer);
  const scope = outer.child();
  const code = scope.output.newName(node.name);
  scope.declare(node, { means: 'variable', type, code, storage: 'local', constant: true });
  return {
    scope,
    code,
    values: scope.output.define(
      'values',
      `valuesOf(limited({ kind: 'array', item: BOOL, indices: ${type.code} }, ${scope.at(node)}).indices)`,
    ),
  };
}

export function translate(node: Expression, scope: Scope): Operand {
  switch (node.type) {
    case 'Literal':
      if (Number(node.value) > 2 ** 31) throw scope.error(node, 'this number does not fit in 32 bits');
      return typeof node.value === 'boolean'
        ? { code: node.value ? '1' : '0', type: BOOL }
        : integer(`${node.value}`);
    case 'Identifier': {
      const variable = scope.get(node, 'variable');
      scope.output.uses.add(`reads ${variable.storage}`);
      return variable;
    }
    case 'Element': {
      const { code, type, storage, constant } = translate(node.object, scope);
      if (type.kind !== 'array') throw scope.error(node, `${describe(type)} cannot be indexed`);
      const index = `${type.code}, ${numberOf(node.index, scope)}, ${scope.at(node)}`;
      return {
        code: `item(${code}, ${index})`,
        type: type.item,
        address: [code, `slot(${index})`],
        storage,
        constant,
      };
    }
    case 'Member': {
      // A query names the template's locations and variables through its process.
      const qualified = node.object.type === 'Identifier' && `${node.object.name}.${node.name}`;
      if (qualified && scope.find(qualified))
        return translate({ ...node, type: 'Identifier', name: qualified }, scope);
      if (qualified && !scope.find(qualified.split('.')[0]))
        throw scope.error(node, `${qualified} is not declared`);
      const { code, type, storage, constant } = translate(node.object, scope);
      const field = type.kind === 'struct' && type.fields.get(node.name);
      if (!field) throw scope.error(node, `there is no field ${node.name}`);
      const key = keyFor(node.name);
      return { code: `${code}.${key}`, type: field, address: [code, `'${key}'`], storage, constant };
    }
    case 'UnaryExpression':
      if (node.operator === '!') return boolean(`(!${testOf(node.argument, scope)})`);
      return integer(`(0 ${node.operator} ${numberOf(node.argument, scope)})`);
    case 'UpdateExpression': {
      const { code } = assignment(
        node.argument,
        node.operator[0],
        { ...node, type: 'Literal', value: 1 },
        scope,
      );
      return integer(node.prefix ? code : `(${code} - ${node.operator[0]}1)`);
    }
    case 'AssignmentExpression':
      return assignment(node.left, node.operator.slice(0, -1), node.right, scope);
    case 'BinaryExpression':
      return binary(node, scope);
    case 'ConditionalExpression': {
      const test = testOf(node.test, scope);
      const { code, type } = translate(node.consequent, scope);
      const other =
        type.kind === 'void' ? translate(node.alternate, scope).code : valueFor(type, node.alternate, scope);
      return { type, code: `(${test} ? ${code} : ${other})` };
    }
    case 'Call':
      return call(node, scope);
    case 'Quantified': {
      const { scope: inner, code, values } = rangeOver(node, scope);
      const [body, uses] = scope.output.watch(() =>
        (node.operator === 'sum' ? numberOf : testOf)(node.body, inner),
      );
      for (const use of uses) {
        if (use.startsWith('writes')) throw scope.error(node, 'a quantifier cannot have side effects');
        if (use !== 'reads local' || scope.within) scope.output.uses.add(use);
      }
      if (node.operator === 'sum') return integer(`${values}.reduce((total, ${code}) => total + ${body}, 0)`);
      return boolean(`${values}.${node.operator === 'forall' ? 'every' : 'some'}((${code}) => ${body})`);
    }
  }
}
