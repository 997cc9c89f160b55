// Turns a subject's text into the one form that both engines run. Lines keep their numbers.
import { createRequire } from 'node:module';
import type * as Acorn from 'acorn';
import type * as ES from 'estree';
import type * as Sucrase from 'sucrase';
import { badInput, messageOf, StepsweepError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { inspectModule, type ModuleFacts } from './isolation.ts';

export interface Transpiled extends ModuleFacts {
  /** The body of a CommonJS module, in strict mode. */
  readonly code: string;
}

// Their CommonJS builds load in two thirds of the time, and only when a subject is read.
const require = createRequire(import.meta.url);

/** The compiler asks for the same trees again. They are never changed. */
const trees = new Map<string, ES.Program>();
const KEPT_TREES = 256;

export function parseScript(code: string): ES.Program {
  const { parse } = require('acorn') as typeof Acorn;
  const tree = trees.get(code) ?? (parse(code, { ecmaVersion: 2023, ranges: true }) as ES.Program);
  if (trees.size >= KEPT_TREES) trees.clear();
  trees.set(code, tree);
  return tree;
}

function toCommonJs(name: string, text: string): string {
  if (name.endsWith('.json')) {
    parseJson(text, name);
    return `"use strict";module.exports = ${text}`;
  }
  if (!/\.[cm]?[jt]s$/.test(name)) throw badInput(`${name}: a subject must be a .ts or .js file`);
  const { transform } = require('sucrase') as typeof Sucrase;
  return transform(text, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
}

export function transpile(name: string, text: string): Transpiled {
  try {
    const code = toCommonJs(name, text);
    return { code, ...inspectModule({ name, code }, parseScript(code)) };
  } catch (error) {
    throw error instanceof StepsweepError ? error : badInput(`${name}: ${messageOf(error)}`);
  }
}
