import type * as ES from 'estree';
import { placeIn, showPlace, type Script } from '../loader/script.ts';
import { startOf } from '../loader/syntax.ts';
import type { Scope } from './values/values.ts';

/** The compiler will not guess: code whose meaning it cannot keep exactly runs on the scalar engine. */
export class Declined extends Error {
  #located = false;

  /** Names the file and the line. The first place given, which is the innermost, stands. */
  at(script: Script, node: ES.Node): this {
    if (!this.#located) this.message += ` at ${showPlace(placeIn(script, startOf(node)))}`;
    this.#located = true;
    return this;
  }
}

/** Gives a refusal its place, unless that is inside a stand-in for a built-in method. */
export function locate(error: unknown, node: ES.Node, { module }: Scope): unknown {
  return error instanceof Declined && module ? error.at(module.script, node) : error;
}

/** Past any of these the compiler declines. docs/compiler.md lists them. */
export const CAPS = {
  gates: 4_000_000,
  casesPerValue: 4096,
  casesPerOperation: 65_536,
  loopIterations: 10_000,
  statements: 20_000_000,
  callDepth: 100,
  arrayLength: 65_536,
} as const;

/** The result of some compiling, or else what was declined. */
export function unlessDeclined<T extends object>(compile: () => T): T | string {
  try {
    return compile();
  } catch (error) {
    if (error instanceof Declined) return error.message;
    if (error instanceof RangeError && error.message.includes('call stack')) return 'code nested too deeply';
    throw error;
  }
}
