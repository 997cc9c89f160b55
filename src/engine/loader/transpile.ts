// Turns a subject's text into the one form that both engines run. Lines keep their numbers.
import { createRequire } from 'node:module';
import type * as Acorn from 'acorn';
import type * as ES from 'estree';
import type * as Sucrase from 'sucrase';
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { parseJson } from '../../base/json.ts';
import { inspectModule, type ModuleFacts } from './isolation.ts';
import { isObserver } from '../manifest/manifest.ts';
import { readModuleSyntax, type ModuleSyntax } from './module-syntax.ts';

export type Transpiled = ModuleSyntax & ModuleFacts;

// Their CommonJS builds load in two thirds of the time, and only when a subject is read.
const require = createRequire(import.meta.url);

/** The compiler asks for the same trees again. They are never changed. */
const trees = new Map<string, ES.Program>();
const KEPT_TREES = 256;

export function parseJavaScript(code: string): ES.Program {
  const { parse } = require('acorn') as typeof Acorn;
  return (
    trees.get(code) ?? (parse(code, { ecmaVersion: 2025, sourceType: 'module', ranges: true }) as ES.Program)
  );
}

export function toJavaScript(name: string, text: string): string {
  if (name.endsWith('.json')) {
    parseJson(text, name);
    return `export default ${text}`;
  }
  // An observer gets here already translated.
  if (/\.m?js$/.test(name) || isObserver(name)) return text;
  if (!/\.m?ts$/.test(name))
    throw badInput(`${name}: a subject must be a .ts or .js module, or an UPPAAL .xml model`);
  const { transform } = require('sucrase') as typeof Sucrase;
  return transform(text, { transforms: ['typescript'], disableESTransforms: true }).code;
}

export function transpile(name: string, text: string): Transpiled {
  try {
    const source = toJavaScript(name, text.replace(/^#!/, '//'));
    const program = parseJavaScript(source);
    const syntax = readModuleSyntax(source, program);
    if (trees.size >= KEPT_TREES) trees.clear();
    trees.set(syntax.code, program);
    return { ...syntax, ...inspectModule({ name, code: source }, program) };
  } catch (error) {
    throw error instanceof StepsweepError ? error : badInput(`${name}: ${messageOf(error)}`);
  }
}
