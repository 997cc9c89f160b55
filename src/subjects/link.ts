// Runs a bundle's modules as ordinary JavaScript, then freezes everything that they made.
import { compileFunction } from 'node:vm';
import { badInput, messageOf, StepsweepError } from '../base/errors.ts';
import { array, choice, range, record, union } from '../domain/domain.ts';
import type { Bundle, BundledModule } from './bundle.ts';
import { withDeadline } from './deadline.ts';
import { deepFreeze, OUTSIDE_STATE } from './freeze.ts';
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

const DOMAINS = Object.freeze({ __esModule: true, array, choice, range, record, union });

export class Linker {
  readonly origins = new Map<object, Origin>();
  readonly #modules = new Map<string, LinkedModule>();
  readonly #frozen = new Set<unknown>();
  readonly #closureTexts = new Set<string>();

  constructor(private readonly bundle: Bundle) {}

  load(name: string): Exports {
    const module = this.#modules.get(name) ?? this.#run(name, this.bundle.modules[name]);
    this.#modules.set(name, module);
    return module.exports;
  }

  #import(specifier: string, importer: BundledModule): unknown {
    if (specifier in importer.links) return this.load(importer.links[specifier]);
    const { packages, packageRoots } = this.bundle;
    const exports =
      specifier === OWN_PACKAGE ? DOMAINS : loadPackage(specifier, packages[packageOf(specifier)], packageRoots);
    this.#frozen.add(exports);
    return exports;
  }

  #run(name: string, source: BundledModule): LinkedModule {
    const imported = new Map(source.imports.map((specifier) => [specifier, this.#import(specifier, source)]));
    const commonJs = { exports: {} };
    const body = `${source.code}\n;return { ${['exports', 'module', ...source.bindings].join(', ')} };`;
    try {
      const run = compileFunction(body, ['exports', 'module', 'require'], { filename: name }) as (
        ...args: unknown[]
      ) => Exports;
      const bindings = withDeadline(
        () => run(commonJs.exports, commonJs, (specifier: string) => imported.get(specifier)),
        () => `${name}, while loading,`,
      );
      const module = { name, code: source.code, exports: commonJs.exports, bindings };
      this.#freeze(module, source);
      return module;
    } catch (error) {
      throw error instanceof StepsweepError ? error : badInput(`${name}: ${messageOf(error)}`);
    }
  }

  #freeze(module: LinkedModule, { code, outerFunctions, innerFunctions }: BundledModule): void {
    // Re-exports arrive as getters, which are otherwise refused.
    for (const [key, value] of Object.entries(module.exports)) Object.defineProperty(module.exports, key, { value });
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
      if (start !== undefined && !this.#closureTexts.has(text)) this.origins.set(candidate, { module, start });
      return start !== undefined;
    };
    for (const [binding, value] of Object.entries(module.bindings).reverse()) {
      try {
        deepFreeze(value, this.#frozen, adopt);
      } catch (error) {
        throw new Error(`${binding}: ${messageOf(error)}`, { cause: error });
      }
    }
  }
}
