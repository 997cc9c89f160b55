// Runs a bundle's modules as ordinary JavaScript, then freezes everything that they made.
import { compileFunction } from 'node:vm';
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { array, choice, range, record, union } from '../domain/domain.ts';
import type { BundledModule, Modules } from './bundle.ts';
import { withDeadline } from '../../base/deadline.ts';
import { deepFreeze, OUTSIDE_STATE } from './freeze.ts';
import { DEFAULT_BINDING, type Import } from './module-syntax.ts';
import { loadPackage, OWN_PACKAGE, packageOf } from './packages.ts';

export type Exports = Readonly<Record<string, unknown>>;

export interface LinkedModule {
  readonly name: string;
  readonly code: string;
  readonly exports: Exports;
  /** The frozen value of each top-level name. */
  readonly bindings: Exports;
}

/** Where a subject's function was written. */
export interface Origin {
  readonly module: LinkedModule;
  readonly start: number;
}

const DOMAINS = Object.freeze({ array, choice, range, record, union });

export class Linker {
  readonly origins = new Map<object, Origin>();
  readonly #modules = new Map<string, LinkedModule>();
  readonly #frozen = new Set<unknown>();
  readonly #closureTexts = new Set<string>();

  constructor(private readonly bundle: Modules) {}

  load(name: string): Exports {
    const module = this.#modules.get(name) ?? this.#run(name, this.bundle.modules[name]);
    this.#modules.set(name, module);
    return module.exports;
  }

  #require(specifier: string, importer: BundledModule): Exports {
    if (Object.hasOwn(importer.links, specifier)) return this.load(importer.links[specifier]);
    const { packages, packageRoots } = this.bundle;
    const exports =
      specifier === OWN_PACKAGE
        ? DOMAINS
        : loadPackage(specifier, packages[packageOf(specifier)], packageRoots);
    // A package's values are not the subject's to freeze.
    for (const value of [exports, ...Object.values(exports)]) this.#frozen.add(value);
    return exports;
  }

  #run(name: string, source: BundledModule): LinkedModule {
    const required = new Map(
      source.specifiers.map((specifier) => [specifier, this.#require(specifier, source)]),
    );
    const take = ({ from, name: wanted }: Import): unknown => {
      const exports = required.get(from) ?? {};
      if (wanted === '*' || Object.hasOwn(exports, wanted)) return wanted === '*' ? exports : exports[wanted];
      throw new Error(`"${from}" does not export ${wanted}`);
    };
    const locals = [
      ...source.bindings,
      ...(source.exports.default === DEFAULT_BINDING ? [DEFAULT_BINDING] : []),
    ];
    const body = `'use strict';${source.code}\n;return { ${locals.join(', ')} };`;
    try {
      const run = compileFunction(body, Object.keys(source.imports), { filename: name }) as (
        ...args: unknown[]
      ) => Exports;
      const bindings = withDeadline(
        () => run(...Object.values(source.imports).map(take)),
        () => `${name}, while loading,`,
      );
      const passedOn = source.stars
        .flatMap((from) => Object.entries(required.get(from) ?? {}))
        .filter(([key]) => key !== 'default');
      const own = Object.entries(source.exports).map(
        ([key, from]) => [key, typeof from === 'string' ? bindings[from] : take(from)] as const,
      );
      const module = {
        name,
        code: source.code,
        exports: Object.freeze(Object.fromEntries([...passedOn, ...own])),
        bindings,
      };
      this.#freeze(module, source);
      return module;
    } catch (error) {
      throw error instanceof StepsweepError ? error : badInput(`${name}: ${messageOf(error)}`);
    }
  }

  #freeze(module: LinkedModule, { code, outerFunctions, innerFunctions }: BundledModule): void {
    for (const span of innerFunctions) this.#closureTexts.add(code.slice(...span));
    const starts = new Map(outerFunctions.map(([start, end]) => [code.slice(start, end), start]));

    const adopt = (candidate: object) => {
      const text = Function.prototype.toString.call(candidate);
      const start = starts.get(text);
      const isClosure = this.#closureTexts.has(text) && start === undefined;
      if (isClosure || (candidate as { name: string }).name.startsWith('bound ')) {
        throw new Error(`a closure made while the module loads can hide state; ${OUTSIDE_STATE}`);
      }
      // A text that is written both inside and outside a function has no certain origin.
      if (start !== undefined && !this.#closureTexts.has(text))
        this.origins.set(candidate, { module, start });
      return start !== undefined;
    };
    for (const [binding, value] of Object.entries(module.bindings)) {
      try {
        deepFreeze(value, this.#frozen, adopt);
      } catch (error) {
        throw new Error(`${binding}: ${messageOf(error)}`, { cause: error });
      }
    }
  }
}
