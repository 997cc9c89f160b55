// What a running script calls: for the modules that are not in it, and to hand over what instrumentation reveals.
import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { array, choice, range, record, union } from '../domain/builders.ts';
import { advanceClock } from '../environment/settle.ts';
import { timerPromises, timers } from '../environment/timers.ts';
import { attach, hiddenOf, markIrregular, type Access, type Hidden } from '../heap/hidden.ts';
import { addToPlatform } from '../heap/platform.ts';
import { expectAnything, noteKey, noteReshaping, noteTarget } from '../heap/unusual.ts';
import { defineSubject } from '../subject/define.ts';
import type { Instrumented } from './instrument.ts';
import { OWN_PACKAGE } from './sources.ts';

/** What a subject can import from stepsweep. */
export const LIBRARY = Object.freeze({ advanceClock, array, choice, defineSubject, range, record, union });

const nodeRequire = createRequire(import.meta.url);

function requireBuiltin(specifier: string): unknown {
  const name = specifier.replace(/^node:/, '');
  if (name === 'timers') return { ...timers, promises: timerPromises };
  if (name === 'timers/promises') return timerPromises;
  const real = nodeRequire(specifier) as object;
  // Code that Node loaded by itself would be neither pinned nor reset.
  const guarded = (from: string | URL) => (wanted: string) =>
    wanted.endsWith('.json')
      ? structuredClone(createRequire(from)(wanted) as unknown)
      : requireFromHost(wanted);
  return name === 'module' ? { ...real, createRequire: guarded } : real;
}

const builtins = new Map<string, unknown>([[OWN_PACKAGE, LIBRARY]]);

function requireFromHost(specifier: string): unknown {
  if (!builtins.has(specifier) && !isBuiltin(specifier)) {
    const cause = specifier.endsWith('.node')
      ? 'a native addon cannot be reset'
      : 'it is missing, or is not named in a plain import or require()';
    throw Object.assign(new Error(`Cannot find module '${specifier}' among the pinned files: ${cause}`), {
      code: 'MODULE_NOT_FOUND',
    });
  }
  const exports = builtins.getOrInsertComputed(specifier, requireBuiltin);
  addToPlatform(specifier, exports);
  return exports;
}

/** These add no properties to objects that are not of their own classes. */
const WRITES_NOTHING = /^(node:)?(assert|buffer|diagnostics_channel|os|path|perf_hooks|timers)(\/|$)/;

/** A module that has no parent takes itself for a program. */
const PARENT = Object.freeze({});

type Wrapper = (
  this: unknown,
  exports: unknown,
  require: unknown,
  module: object,
  file: string,
  folder: string,
) => void;
type Member = readonly [key: PropertyKey, part: 'value' | 'get' | 'set'];

/** One run of a script's modules. */
export class Host {
  /** The exports of the script's entries, once they have run. */
  entries: readonly Readonly<Record<string, unknown>>[] = [];
  /** The closures made while loading. */
  readonly closures: [target: object, hidden: Hidden][] = [];
  readonly namespaces = new Set<unknown>();
  isLoading = true;
  /** The CommonJS modules that ran while loading. */
  readonly #modules = new Map<string, { exports: unknown }>();
  /** Whether it has required one of Node's modules whose writes would go unreported. */
  usesNode = false;
  usesVm = false;
  readonly key = noteKey;
  readonly target = noteTarget;

  /** `reach` hears of each probe whose flag is not yet set. */
  constructor(
    private readonly script: Instrumented,
    readonly reach: (probe: number) => void,
    /** Hears of a module that a function requires after loading. */
    private readonly expose: (exports: unknown) => void,
  ) {}

  require(specifier: string): unknown {
    if (isBuiltin(specifier) && !WRITES_NOTHING.test(specifier)) {
      this.usesNode = true;
      expectAnything();
    }
    this.usesVm ||= /^(node:)?vm$/.test(specifier);
    return requireFromHost(specifier);
  }

  reshape<T>(target: T): T {
    markIrregular(noteReshaping(noteTarget(target)));
    return target;
  }

  finish(entries: Host['entries']): void {
    this.entries = entries;
  }

  commonJs(
    wrapper: Wrapper,
    module: { exports: unknown },
    name: string,
    links: Record<string, readonly [target: string, load: () => unknown]>,
  ): void {
    const path = this.script.paths.get(name) ?? name;
    const require = (specifier: string) => {
      if (!Object.hasOwn(links, specifier)) return this.require(specifier);
      const [target, load] = links[specifier];
      // Going through the bundler's own cache would expose all of it.
      const loaded = this.#modules.get(target);
      if (!loaded) return load();
      this.expose(loaded.exports);
      return loaded.exports;
    };
    if (this.isLoading) this.#modules.set(name, module);
    const resolve = (specifier: string) => createRequire(path).resolve(specifier);
    Object.assign(module, { id: path, filename: path, require, parent: PARENT });
    wrapper.call(
      module.exports,
      module.exports,
      Object.assign(require, { resolve }),
      module,
      path,
      dirname(path),
    );
    this.namespaces.add(module.exports);
  }

  closure<T extends object>(target: T, site: number, access: Access, member = 0): T {
    const hidden = attach(target, this.script.sites[site], access, member);
    if (this.isLoading && member === 0) this.closures.push([target, hidden]);
    return target;
  }

  methods<T extends object>(literal: T, site: number, access: Access, members: readonly Member[]): T {
    // The variables must be known even if the first method was overwritten or left out.
    if (this.isLoading) this.closure(Object.freeze({}), site, access);
    members.forEach(([key, part], index) => {
      if (part !== 'value') markIrregular(literal);
      const method: unknown = Reflect.get(Object.getOwnPropertyDescriptor(literal, key) ?? {}, part);
      if (typeof method === 'function' && !hiddenOf(method))
        attach(method, this.script.sites[site], access, index);
    });
    return literal;
  }

  /** Called before any static field is set, when every function on the class is one of its methods. */
  class(constructor: { prototype: object }, site: number, access: Access): void {
    this.closure(constructor, site, access);
    let member = 0;
    for (const holder of [constructor, constructor.prototype]) {
      markIrregular(holder);
      for (const key of Reflect.ownKeys(holder)) {
        for (const part of Object.values(Object.getOwnPropertyDescriptor(holder, key) ?? {}))
          if (typeof part === 'function' && part !== constructor)
            this.closure(part as object, site, access, ++member);
      }
    }
  }

  fields(target: object, site: number, access: Access): void {
    attach(target, this.script.sites[site], access);
  }
}
