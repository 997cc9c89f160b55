// Which parts of a model's files are the code under test: what its steps use, and the functions that `initial` makes.
import type * as ES from 'estree';
import { walk } from '../../base/tree.ts';
import { isFunction, namesIn } from '../loader/syntax.ts';
import type { Node } from './edits.ts';

/** Something at the top of a file. An import under another name only leads to the original. */
export interface Definition {
  readonly file: string;
  /** Using any of these names uses it. */
  readonly names: readonly string[];
  readonly node: Node;
  /** Whether it only names other definitions, and so has nothing to mutate. */
  readonly isAlias?: boolean;
}

const nameOf = (node: ES.Node) =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';

/** `Queue.prototype.push = …` belongs to both `Queue` and `push`. */
function namesAssigned(node: ES.Node): string[] {
  if (node.type === 'ExpressionStatement') return namesAssigned(node.expression);
  if (node.type === 'AssignmentExpression') return namesAssigned(node.left);
  if (node.type === 'CallExpression')
    return node.arguments.flatMap((argument) =>
      argument.type === 'LogicalExpression' ? nameOf(argument.left) : [],
    );
  if (node.type !== 'MemberExpression') return [nameOf(node)];
  return [...namesAssigned(node.object), nameOf(node.property)].filter((name) => name !== 'prototype');
}

/** The names by which a file's whole exports are known to one that imports it without naming them. */
const WHOLE_MODULE = ['default', 'exports'];

export function definitionsIn(file: string, program: ES.Program): Definition[] {
  const define = (node: ES.Node, names: readonly string[], isAlias = false): Definition => ({
    file,
    names,
    node: node as Node,
    isAlias,
  });
  const alias = (name: string, ...originals: string[]) =>
    originals.map((original) => define({ type: 'Identifier', name: original }, [name], true));
  return program.body.flatMap((statement): Definition[] => {
    const node = ('declaration' in statement && (statement.declaration as ES.Node | null)) || statement;
    const exported = statement.type === 'ExportDefaultDeclaration' ? ['default'] : [];
    if (node.type === 'VariableDeclaration')
      return node.declarations.map((part) => define(part, namesIn(part.id)));
    if (node.type === 'ExportNamedDeclaration')
      return node.specifiers.flatMap(({ exported, local }) => alias(nameOf(exported), nameOf(local)));
    if (node.type === 'ImportDeclaration')
      return node.specifiers.flatMap((part) =>
        alias(part.local.name, ...(part.type === 'ImportSpecifier' ? [nameOf(part.imported)] : WHOLE_MODULE)),
      );
    return [
      define(node, [...exported, ...('id' in node && node.id ? namesIn(node.id) : namesAssigned(node))]),
    ];
  });
}

/** The `model` of the object that a subject file exports, as a definition for each of its parts. */
export function modelPartsIn(file: string, program: ES.Program): Definition[] {
  const keyOf = (property: ES.Property | ES.SpreadElement) =>
    property.type === 'Property' ? nameOf(property.key) : 'step';
  let model: ES.Node = program;
  walk<ES.Node>(program, (node) => {
    const parts = node.type === 'ObjectExpression' ? node.properties : [];
    const found = parts.find((part) => keyOf(part) === 'model');
    if (found?.type === 'Property' && parts.some((part) => keyOf(part) === 'events')) model = found.value;
  });
  const declared = definitionsIn(file, program).find(({ names }) => names.includes(nameOf(model)))?.node as
    ES.Node | undefined;
  const value = (declared?.type === 'VariableDeclarator' && declared.init) || (model as ES.Node);
  if (value.type !== 'ObjectExpression') return [{ file, names: ['step'], node: model as ES.Node as Node }];
  return value.properties.map((part) => ({
    file,
    names: [keyOf(part)],
    node: (part.type === 'Property' ? part.value : part) as Node,
  }));
}

/** The outermost functions and classes inside a function's body. */
function functionsWithin(root: Node): Node[] {
  const found: Node[] = [];
  walk(root as ES.Node, (node, ancestors) => {
    if (
      (isFunction(node) || node.type.startsWith('Class')) &&
      ancestors.filter(isFunction).length === 1 &&
      !ancestors.some((outer) => found.includes(outer as Node))
    )
      found.push(node as Node);
  });
  return found;
}

/** Goes by names alone, so it may find too much but never too little. */
export function codeUnderTest(
  roots: readonly Definition[],
  definitions: readonly Definition[],
): Definition[] {
  const used = new Set(roots);
  for (const { node } of used) {
    walk(node, ({ name }, ancestors) => {
      const parent = ancestors.at(-1);
      const names = parent?.callee?.name === 'require' ? WHOLE_MODULE : [name];
      for (const other of definitions) if (other.names.some((own) => names.includes(own))) used.add(other);
    });
  }
  // A starting value and a view of the state are not what the bounds are meant to test.
  const isSetUp = (definition: Definition) =>
    roots.includes(definition) && /^(initial|observe)$/.test(definition.names[0]);
  return [...new Set([...roots, ...definitions])]
    .filter((definition) => used.has(definition) && !definition.isAlias)
    .flatMap((definition) =>
      isSetUp(definition)
        ? functionsWithin(definition.node).map((node) => ({ ...definition, node }))
        : definition,
    );
}
