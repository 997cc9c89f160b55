// A misspelt parameter reads as undefined on both sides, which then agree on nonsense. So reading one is refused.
import type * as ES from 'estree';
import { badInput, type StepsweepError } from '../../base/errors.ts';
import { walk } from '../../base/tree.ts';
import { addToPlatform } from '../heap/platform.ts';
import type { Instrumented } from '../loader/instrument.ts';
import { placeIn, treeOf } from '../loader/script.ts';
import { isInPackage } from '../loader/sources.ts';
import { startOf } from '../loader/syntax.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Parameters } from './define.ts';

/** Promises and JSON ask any object for these. */
const PROTOCOL = new Set(['then', 'toJSON']);

const isUndefined = (node: ES.Node) =>
  (node.type === 'UnaryExpression' && node.operator === 'void') ||
  (node.type === 'Identifier' && node.name === 'undefined');

/** The part of a node for which the code allows that there may be no value. */
function optionalPartOf(node: ES.Node): ES.Node | undefined {
  if (node.type === 'Property') return node.value.type === 'AssignmentPattern' ? node.key : undefined;
  const isFallback = node.type === 'LogicalExpression' && node.operator !== '&&';
  if (isFallback || (node.type === 'BinaryExpression' && isUndefined(node.right))) return node.left;
  return node.type === 'IfStatement' || node.type === 'ConditionalExpression' ? node.test : undefined;
}

/** Taken before it is replaced: once a subject has made a proxy, every object is tested for being one. */
const UnwatchedProxy = Proxy;

/** The names in the subject's own files, and those of them that it is ready to find missing. */
function namesIn(scripts: readonly Instrumented[]) {
  const [mentioned, optional] = [new Set<unknown>(), new Set<unknown>()];
  for (const script of scripts) {
    walk<ES.Node>(treeOf(script), (node) => {
      if (node.type === 'Identifier' || node.type === 'Literal')
        mentioned.add('name' in node ? node.name : node.value);
      const part = optionalPartOf(node);
      const name = part?.type === 'MemberExpression' ? part.property : part;
      if (name?.type === 'Identifier' && !isInPackage(placeIn(script, startOf(node))?.file ?? ''))
        optional.add(name.name);
    });
  }
  return { mentioned, optional };
}

/** An inline subject has no scripts, so the text of its functions is searched instead. */
export function guardParameters(
  { name: suite, parameters: given }: Suite,
  scripts: readonly Instrumented[],
  inlineSource = '',
) {
  const declared = Object.keys(given);
  const allowed = new Set(PROTOCOL);
  let fault: StepsweepError | undefined;

  function isOptional(name: string): boolean {
    if (scripts.length === 0)
      return new RegExp(`\\b${name.replace(/\W/g, '')}\\s*(=[^=]|\\?\\?|\\|\\|)`).test(inlineSource);
    const { mentioned, optional } = namesIn(scripts);
    return optional.has(name) && declared.every((other) => mentioned.has(other));
  }

  // Only a name that is missing gets as far as the prototype, so the others cost nothing to read.
  const missing = new UnwatchedProxy(Object.freeze({}), {
    get(target, name): unknown {
      if (typeof name === 'symbol' || name in target || allowed.has(name)) return Reflect.get(target, name);
      if (isOptional(name)) return void allowed.add(name);
      const known = declared.join(', ') || 'none';
      throw (fault ??= badInput(
        `suite ${suite} reads the parameter "${name}", which it was not given; its parameters are ${known}`,
      ));
    },
  });
  const parameters = Object.freeze(Object.setPrototypeOf({ ...given }, missing)) as Parameters;
  addToPlatform('parameters', parameters, 0);
  return {
    parameters,
    isOptionalParameter: (name: string) =>
      allowed.has(name) || (isOptional(name) && Boolean(allowed.add(name))),
    /** The subject may have caught the error. */
    requireKnownParameters: (): void => {
      if (fault) throw fault;
    },
  };
}
