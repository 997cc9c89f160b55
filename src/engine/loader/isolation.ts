// Refuses, from its text, a module that could keep state outside the model's own.
// What text cannot show is caught when the module's values are frozen (freeze.ts).
import { createRequire, isBuiltin } from 'node:module';
import type * as EslintScope from 'eslint-scope';
import type * as ES from 'estree';
import { badInput } from '../../base/errors.ts';
import { walk } from '../../base/tree.ts';
import { OUTSIDE_STATE } from './freeze.ts';
import { isFunction, placeOf, type Script } from './syntax.ts';

type Span = readonly [start: number, end: number];

export interface ModuleFacts {
  /** The names declared at the top level. */
  readonly bindings: readonly string[];
  /** Functions and classes that can see nothing but the top level. */
  readonly outerFunctions: readonly Span[];
  /** Those that can also see the variables of a function or a block. */
  readonly innerFunctions: readonly Span[];
}

const CONSTANTS = new Set(['undefined', 'NaN', 'Infinity']);
const COMMON_JS = new Set(['exports', 'module', 'require']);
const CONVERSIONS = new Set(['Boolean', 'Number', 'String']);
const STATELESS_GLOBALS = new Set(
  `Array BigInt Boolean Error Float64Array Int8Array Int16Array Int32Array JSON Map Math Number Object RangeError
   Set String Symbol TypeError Uint8Array Uint16Array Uint32Array console isFinite isNaN parseFloat parseInt
   structuredClone`.split(/\s+/),
);
const OPENS_SCOPE = /Function|Block|^For|^Switch|^Catch/;

export function inspectModule(script: Script, program: ES.Program): ModuleFacts {
  const refuse = (node: ES.Node, cause: string) => badInput(`${placeOf(script, node)}: ${cause}`);
  const parents = new Map<ES.Node, ES.Node | undefined>();
  const outerFunctions: Span[] = [];
  const innerFunctions: Span[] = [];
  walk<ES.Node>(program, (node, ancestors) => {
    parents.set(node, ancestors.at(-1));
    if (node.type === 'ImportExpression') throw refuse(node, 'import() cannot be pinned');
    const imported = 'source' in node && node.source?.type === 'Literal' ? String(node.source.value) : '';
    if (isBuiltin(imported)) throw refuse(node, `imports ${imported}; ${OUTSIDE_STATE}`);
    if (node.type === 'PropertyDefinition' && node.static && node.key.type === 'PrivateIdentifier') {
      throw refuse(node, `a static private field cannot be frozen; ${OUTSIDE_STATE}`);
    }
    if (isFunction(node) || node.type === 'ClassDeclaration' || node.type === 'ClassExpression') {
      const parent = ancestors.at(-1);
      // A method's text starts at its name.
      const { range } =
        parent?.type === 'Property' && (parent.method || parent.kind !== 'init') ? parent : node;
      const nested = ancestors.some(({ type }) => OPENS_SCOPE.test(type));
      if (range) (nested ? innerFunctions : outerFunctions).push(range);
    }
  });

  /** `a.b.c` and its parent, given `a`. */
  function outermostMember(node: ES.Node): [ES.Node, ES.Node | undefined] {
    const parent = parents.get(node);
    return parent?.type === 'MemberExpression' && parent.object === node
      ? outermostMember(parent)
      : [node, parent];
  }

  function isWritten(identifier: ES.Node): boolean {
    const [target, parent] = outermostMember(identifier);
    if (parent?.type === 'AssignmentExpression') return parent.left === target;
    return (
      parent?.type === 'UpdateExpression' ||
      (parent?.type === 'UnaryExpression' && parent.operator === 'delete')
    );
  }

  /** A global that is passed around as a value could be written to under another name. */
  function checkGlobal(identifier: ES.Identifier): void {
    if (!STATELESS_GLOBALS.has(identifier.name)) {
      throw refuse(identifier, `${identifier.name} is not available to a subject; ${OUTSIDE_STATE}`);
    }
    const [used, parent] = outermostMember(identifier);
    if (isWritten(identifier)) throw refuse(identifier, `writes to ${identifier.name}; ${OUTSIDE_STATE}`);
    if (used.type === 'MemberExpression') {
      const member = used.computed || used.property.type !== 'Identifier' ? '[…]' : used.property.name;
      if (!['[…]', 'random', 'prototype'].includes(member)) return;
      throw refuse(
        identifier,
        `${identifier.name}.${member} is not available to a subject; ${OUTSIDE_STATE}`,
      );
    }
    const called = parent && 'callee' in parent && parent.callee === used;
    const harmless = parent?.type === 'BinaryExpression' || parent?.type.startsWith('Class');
    if (called || harmless || (CONVERSIONS.has(identifier.name) && parent?.type === 'CallExpression')) return;
    throw refuse(
      identifier,
      `${identifier.name} may be called or read from, not passed on; ${OUTSIDE_STATE}`,
    );
  }

  const { analyze } = createRequire(import.meta.url)('eslint-scope') as typeof EslintScope;
  const [outside, topLevel] = analyze(program, { ecmaVersion: 2022, sourceType: 'module' }).scopes;
  const { variables } = topLevel;

  for (const reference of [...variables.flatMap(({ references }) => references), ...outside.through]) {
    const identifier = reference.identifier as ES.Identifier;
    const insideFunction = reference.from.variableScope !== topLevel;
    if (reference.resolved) {
      if (insideFunction && (reference.isWrite() || isWritten(identifier))) {
        throw refuse(
          identifier,
          `writes to ${identifier.name}, which outlives the sequence; ${OUTSIDE_STATE}`,
        );
      }
    } else if (COMMON_JS.has(identifier.name))
      throw refuse(identifier, 'a subject must use import and export, not CommonJS');
    else if (!CONSTANTS.has(identifier.name)) checkGlobal(identifier);
  }
  return {
    bindings: variables.map(({ name }) => name),
    outerFunctions,
    innerFunctions,
  };
}
