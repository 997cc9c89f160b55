import { createRequire } from 'node:module';
import type * as TraceMapping from '@jridgewell/trace-mapping';
import type * as Acorn from 'acorn';
import type * as ES from 'estree';
import { badInput, messageOf } from '../../base/errors.ts';
import { countBelow } from '../../base/search.ts';

// Their CommonJS builds load sooner, and only when they are needed.
const require = createRequire(import.meta.url);

/** The name by which a script calls stepsweep. Other names that stepsweep adds begin with it. */
export const HOST = '$stepsweep';

/** Some modules, linked. As plain data, it can be sent to a worker. */
export interface Script {
  /** A function of the host, which gives the async function that runs the modules. */
  readonly code: string;
  /** Of the bundled part of the code, which begins on its second line. */
  readonly map: TraceMapping.EncodedSourceMap;
  /** The CommonJS modules that follow that part, and the offset of each. */
  readonly verbatim: readonly { readonly name: string; readonly start: number }[];
  /** The modules whose exports it gives. */
  readonly entries: readonly string[];
  /** The files in it, by name, and where each was read. */
  readonly paths: ReadonlyMap<string, string>;
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

const finders = new WeakMap<Script, (offset: number) => Place | undefined>();

function placeFinder({ code, map, verbatim }: Script): (offset: number) => Place | undefined {
  const { TraceMap, originalPositionFor, LEAST_UPPER_BOUND } =
    require('@jridgewell/trace-mapping') as typeof TraceMapping;
  const traced = new TraceMap(map);
  const lineStarts = [0, ...Array.from(code.matchAll(/\n/g), ({ index }) => index + 1)];
  const lineOf = (offset: number) => countBelow(lineStarts, offset + 1) - 1;
  return (offset) => {
    const line = lineOf(offset);
    const module = verbatim.findLast(({ start }) => start <= offset);
    if (module) return { file: module.name, line: line - lineOf(module.start) + 1 };
    const position = { line: Math.max(line, 1), column: offset - lineStarts[line] };
    const found = [position, { ...position, bias: LEAST_UPPER_BOUND } as const]
      .map((wanted) => originalPositionFor(traced, wanted))
      .find(({ source }) => source !== null);
    return found?.source ? { file: found.source, line: found.line } : undefined;
  };
}

/** Where some code was written. The bundler's own helpers have no place. */
export function placeIn(script: Script, offset: number): Place | undefined {
  const place = finders.getOrInsertComputed(script, placeFinder)(offset);
  return place && script.paths.has(place.file) ? place : undefined;
}

export const showPlace = (place: Place | undefined) => (place ? `${place.file}:${place.line}` : 'the bundle');

export function parseJavaScript(code: string, sourceType: 'script' | 'module'): ES.Program {
  const { parse } = require('acorn') as typeof Acorn;
  return parse(code, {
    ecmaVersion: 'latest',
    sourceType,
    ranges: true,
    allowReturnOutsideFunction: true,
  }) as ES.Program;
}

const trees = new WeakMap<Script, ES.Program>();

/** The tree is shared, and must not be changed. */
export function treeOf(script: Script): ES.Program {
  try {
    return trees.getOrInsertComputed(script, ({ code }) => parseJavaScript(code, 'script'));
  } catch (error) {
    const place = showPlace(placeIn(script, (error as { pos?: number }).pos ?? 0));
    throw badInput(`${place}: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`);
  }
}
