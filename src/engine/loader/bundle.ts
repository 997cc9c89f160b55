import { posix } from 'node:path';
import { badInput, integrityFailure } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { packaged } from '../../base/package.ts';
import { asModel, RUNTIME } from '../uppaal/as-model.ts';
import { readObserver } from '../uppaal/observer.ts';
import { isObserver, modulesOf, type Suite } from '../manifest/manifest.ts';
import { OWN_PACKAGE, packageOf } from './packages.ts';
import { candidatesFor, isRelative, readSource, type Sources } from './sources.ts';
import { transpile, type Transpiled } from './transpile.ts';

export interface BundledModule extends Transpiled {
  /** The module that each relative import names. */
  readonly links: Readonly<Record<string, string>>;
}

export interface Modules extends Omit<Sources, 'files'> {
  readonly modules: Readonly<Record<string, BundledModule>>;
}

/** All that a suite runs, as plain data that can be sent to a worker. */
export interface Bundle extends Modules {
  readonly suite: Suite;
  /** The files of an external program. They stay on the main thread. */
  readonly programFiles: ReadonlyMap<string, Uint8Array>;
}

const transpiled = new WeakMap<Uint8Array, Transpiled>();

export function applyEdit(text: string, { name, model = '', edit }: Suite): string {
  if (!edit) return text;
  const pieces = text.split(edit.find);
  if (pieces.length === 2) return pieces.join(edit.replace);
  throw badInput(
    `suite ${name}: the edit must match once in ${model}, but matches ${pieces.length - 1} times`,
  );
}

function modelText(model: string, bytes: Uint8Array, suite: Suite): string {
  const text = applyEdit(decodeText(bytes, model), suite);
  if (!isObserver(model)) return text;
  const observer = readObserver(model, text);
  if (!suite.uppaal)
    throw badInput(
      `suite ${suite.name} cannot run ${model}: it names no "uppaal" adapter for an observer's variables`,
    );
  return asModel(observer, { ...suite, adapter: `./${posix.relative(posix.dirname(model), suite.uppaal)}` });
}

let runtime: Uint8Array | undefined;

function bytesOf(name: string, { files }: Sources): Uint8Array {
  const bytes =
    name === RUNTIME ? (runtime ??= readSource(packaged('src/engine/uppaal/runtime.ts'))) : files.get(name);
  if (!bytes) throw integrityFailure(`${name} is not pinned`);
  return bytes;
}

/** Some modules and all that they import. A suite, if there is one, says how to read its model. */
export function bundleModules(entries: readonly string[], sources: Sources, suite?: Suite): Modules {
  const { files, packages, packageRoots } = sources;
  const modules: Record<string, BundledModule> = {};

  function read(name: string): Transpiled {
    const bytes = bytesOf(name, sources);
    if (name === suite?.model && (suite.edit || isObserver(name)))
      return transpile(name, modelText(name, bytes, suite));
    if (isObserver(name)) throw badInput(`${name}: an UPPAAL file can only be a suite's model`);
    const module = transpiled.get(bytes) ?? transpile(name, decodeText(bytes, name));
    transpiled.set(bytes, module);
    return module;
  }

  function include(name: string, importers: readonly string[]): void {
    if (importers.includes(name)) throw badInput(`imports form a cycle: ${[...importers, name].join(' → ')}`);
    if (name in modules) return;
    const module = read(name);
    const links: Record<string, string> = {};
    for (const specifier of module.specifiers) {
      const notPinned = () => integrityFailure(`${name} imports "${specifier}", which is not pinned`);
      if (isRelative(specifier) || specifier === RUNTIME) {
        const target =
          specifier === RUNTIME
            ? RUNTIME
            : candidatesFor(posix.join(posix.dirname(name), specifier)).find((file) => files.has(file));
        if (!target) throw notPinned();
        links[specifier] = target;
        include(target, [...importers, name]);
      } else if (specifier !== OWN_PACKAGE && !(packageOf(specifier) in packages)) throw notPinned();
    }
    modules[name] = { ...module, links };
  }

  for (const entry of entries) include(entry, []);
  return { modules, packages, packageRoots };
}

export function bundle(suite: Suite, sources: Sources): Bundle {
  // The adapter is wanted only by an observer, which imports it.
  const modules = bundleModules(modulesOf({ ...suite, uppaal: undefined }), sources, suite);
  const programFiles = new Map(suite.exec?.files.map((name) => [name, bytesOf(name, sources)]));
  return { ...modules, suite, programFiles };
}
