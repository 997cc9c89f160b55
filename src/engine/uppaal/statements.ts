// UPPAAL's declarations and statements as JavaScript. Every function takes the state, `g`, first.
import { walk } from '../../base/tree.ts';
import type {
  Block,
  Declaration,
  Declarator,
  Expression,
  FunctionDeclaration,
  Initialiser,
  Statement,
} from './ast.ts';
import { rangeOver, sequenceOf, stored, testOf, valueFor } from './expressions.ts';
import { isScalar, keyFor, type Scope, type Type, type Variable } from './scope.ts';
import { isConstant, isStatic, sized, typeOf } from './types.ts';

/** Marks where a line of the file begins, so that the translation can keep its number. */
const lineMark = (node: Pick<Statement, 'range'>, { source }: Scope) => `/*${source.lineAt(node.range[0])}*/`;

function initialiserFor(type: Type, node: Initialiser, scope: Scope): string {
  if (node.type !== 'List') return valueFor(type, node, scope);
  if (type.kind === 'array') {
    const items = node.items.map((item) => initialiserFor(type.item, item, scope));
    return `listed(${type.code}, [${items.join()}], ${scope.at(node)})`;
  }
  if (type.kind !== 'struct' || type.fields.size !== node.items.length)
    throw scope.error(node, 'this initialiser does not have the shape of its variable');
  const fields = [...type.fields].map(
    ([name, field], index) => `${keyFor(name)}: ${initialiserFor(field, node.items[index], scope)}`,
  );
  return `{ ${fields.join()} }`;
}

/** A variable that is passed by reference lives in an array of one. */
function declareLocal(node: Pick<Declarator, 'name' | 'range'>, type: Type, constant: boolean, scope: Scope) {
  const name = scope.output.newName(node.name);
  const boxed = isScalar(type) && !constant && scope.within?.referred.has(node.name);
  const place = boxed ? { code: `${name}[0]`, address: [name, '0'] as const } : { code: name };
  const variable = scope.declare(node, { means: 'variable', type, storage: 'local', constant, ...place });
  return { variable, name, holding: (value: string) => (boxed ? `[${value}]` : value) };
}

function declareVariable(node: Declarator, type: Type, constant: boolean, scope: Scope): string {
  const { output } = scope;
  const { name, init } = node;
  const at = scope.at(node);
  if (constant && !init) throw scope.error(node, `the constant ${name} needs an initialiser`);
  const [given, uses] = output.watch(() => (init ? initialiserFor(type, init, scope) : 'undefined'));
  const value = `make(${type.code}, ${given}, ${at})`;

  if (scope.within && !(constant && isStatic(uses))) {
    for (const use of uses) output.uses.add(use);
    const { name: local, holding } = declareLocal(node, type, constant, scope);
    return `${lineMark(node, scope)}let ${local} = ${holding(value)};`;
  }
  if (!isStatic(uses)) throw scope.error(node, `the initialiser of ${name} must be a compile-time constant`);

  const storage = constant ? 'static' : 'global';
  if (constant && (isScalar(type) || scope.within)) {
    const code = output.define(name, scope.within ? value : `setting('${name}') ?? ${value}`);
    scope.declare(node, { means: 'variable', type, code, storage, constant });
    return '';
  }
  const key = output.state.has(keyFor(name)) ? output.newName(name) : keyFor(name);
  output.state.set(key, { type, constant, at });
  output.statements.push(`g.${key} = isInput('${key}') ? unfed(${type.code}, ${at}) : ${value};`);
  scope.declare(node, {
    means: 'variable',
    type,
    code: `g.${key}`,
    address: ['g', `'${key}'`],
    storage,
    constant,
  });
  return '';
}

function namesPassedByReference(body: Block, scope: Scope): Set<string> {
  const names = new Set<string>();
  walk<Statement | Expression>(body, (node) => {
    const callee = node.type === 'Call' ? scope.find(node.name) : undefined;
    if (node.type !== 'Call' || callee?.means !== 'function') return;
    for (const [index, argument] of node.args.entries()) {
      if (argument.type === 'Identifier' && callee.parameters.at(index)?.storage === 'reference')
        names.add(argument.name);
    }
  });
  return names;
}

function declareFunction(node: FunctionDeclaration, outer: Scope): void {
  const { output } = outer;
  if (outer.within) throw outer.error(node, 'a function cannot be declared inside another');
  const result = typeOf(node.base, outer);
  const scope = outer.child({ result, referred: namesPassedByReference(node.body, outer) });
  const [names, entry] = [['g'], [] as string[]];
  const parameters = node.params.map((parameter): Variable => {
    const type = sized(typeOf(parameter.base, outer), parameter, outer);
    const constant = isConstant(parameter.base, outer);
    if (!parameter.byReference) {
      const { variable, name, holding } = declareLocal(parameter, type, constant, scope);
      names.push(name);
      if (holding(name) !== name) entry.push(`${name} = ${holding(name)};`);
      return variable;
    }
    const [holder, key] = [output.newName(parameter.name), output.newName('key')];
    names.push(...(isScalar(type) ? [holder, key] : [holder]));
    const place = isScalar(type)
      ? { code: `${holder}[${key}]`, address: [holder, key] as const }
      : { code: holder };
    return scope.declare(parameter, { means: 'variable', type, storage: 'reference', constant, ...place });
  });

  // The function is declared only after its body, which is what rules out recursion.
  const [body, uses] = output.watch(() => statement(node.body, scope));
  const code = output.newName(node.name);
  const end = result.kind === 'void' ? '' : `fail(${outer.at(node)}, '${node.name} ended without a return');`;
  output.statements.push(
    `${lineMark(node, outer)}function ${code}(${names.join()}) { ${entry.join('')} ${body} ${end} }`,
  );
  outer.declare(node, { means: 'function', type: result, code, parameters, uses });
}

/** Gives the code of a function's local variables. All else goes to the top level. */
export function declare(node: Declaration, scope: Scope): string {
  if (node.type === 'FunctionDeclaration') {
    declareFunction(node, scope);
    return '';
  }
  const base = typeOf(node.base, scope);
  const constant = isConstant(node.base, scope);
  const declared = node.names.map((declarator) => {
    const type = sized(base, declarator, scope);
    if (node.type === 'Variables') return declareVariable(declarator, type, constant, scope);
    scope.declare(declarator, { means: 'type', type, constant });
    return '';
  });
  return declared.join('');
}

const statement = (node: Statement, scope: Scope): string =>
  `{${lineMark(node, scope)}${unmarked(node, scope)}}`;

function unmarked(node: Statement, scope: Scope): string {
  switch (node.type) {
    case 'BlockStatement': {
      const inner = scope.child();
      const declared = node.declarations.map((declaration) => declare(declaration, inner));
      return [...declared, ...node.body.map((part) => lineMark(part, inner) + unmarked(part, inner))].join(
        ' ',
      );
    }
    case 'ExpressionStatement':
      return `${sequenceOf(node.expressions, scope)};`;
    case 'IfStatement': {
      const then = `if (${testOf(node.test, scope)}) ${statement(node.consequent, scope)}`;
      return node.alternate ? `${then} else ${statement(node.alternate, scope)}` : then;
    }
    case 'ForStatement': {
      const head = [
        sequenceOf(node.init, scope),
        node.test ? testOf(node.test, scope) : '',
        sequenceOf(node.update, scope),
      ];
      return `for (${head.join(';')}) ${statement(node.body, scope)}`;
    }
    case 'DoWhileStatement':
      return `do ${statement(node.body, scope)} while (${testOf(node.test, scope)});`;
    case 'RangeStatement': {
      const { scope: inner, code, values } = rangeOver(node, scope);
      return `for (const ${code} of ${values}) ${statement(node.body, inner)}`;
    }
    case 'ReturnStatement': {
      const result = scope.within?.result;
      if (!result || (result.kind === 'void') !== !node.argument)
        throw scope.error(node, "this return does not fit the function's type");
      return node.argument
        ? `return ${stored(result, valueFor(result, node.argument, scope), scope.at(node))};`
        : 'return;';
    }
  }
}
