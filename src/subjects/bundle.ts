import { posix } from 'node:path';
import { badInput, integrityFailure } from '../base/errors.ts';
import { decodeText } from '../base/files.ts';
import { entriesOf, type Suite } from './manifest.ts';
import { OWN_PACKAGE, packageOf } from './packages.ts';
import { candidatesFor, isRelative, type Sources } from './sources.ts';
import { transpile, type Transpiled } from './transpile.ts';

export interface BundledModule extends Transpiled {
  /** The module that each relative import names. */
  readonly links: Readonly<Record<string, string>>;
}

/** All that a suite runs, as plain data that can be sent to a worker. */
export interface Bundle extends Omit<Sources, 'files'> {
  readonly suite: Suite;
  readonly modules: Readonly<Record<string, BundledModule>>;
}

const transpiled = new WeakMap<Uint8Array, Transpiled>();

function applyEdit(text: string, { name, model, edit }: Suite): string {
  if (!edit) return text;
  const pieces = text.split(edit.find);
  if (pieces.length === 2) return pieces.join(edit.replace);
  throw badInput(
    `suite ${name}: the edit must match once in ${model}, but matches ${pieces.length - 1} times`,
  );
}

export function bundle(suite: Suite, { files, packages, packageRoots }: Sources): Bundle {
  const modules: Record<string, BundledModule> = {};

  function read(name: string): Transpiled {
    const bytes = files.get(name);
    if (!bytes) throw integrityFailure(`${name} is not pinned`);
    if (name === suite.model && suite.edit) return transpile(name, applyEdit(decodeText(bytes, name), suite));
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
      if (isRelative(specifier)) {
        const target = candidatesFor(posix.join(posix.dirname(name), specifier)).find((file) =>
          files.has(file),
        );
        if (!target) throw notPinned();
        links[specifier] = target;
        include(target, [...importers, name]);
      } else if (specifier !== OWN_PACKAGE && !(packageOf(specifier) in packages)) throw notPinned();
    }
    modules[name] = { ...module, links };
  }

  for (const entry of entriesOf(suite)) include(entry, []);
  return { suite, modules, packages, packageRoots };
}
