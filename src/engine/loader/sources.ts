import { statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { decodeText, MEBIBYTE, readBytes } from '../../base/files.ts';
import { isObserver } from '../manifest/manifest.ts';
import { installedVersion, OWN_PACKAGE, packageOf } from './packages.ts';
import { transpile } from './transpile.ts';

/** The bytes of subjects, by name. Names are relative paths with forward slashes. */
export interface Sources {
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly packages: Record<string, string>;
  /** The folders from which packages are looked up. They are no part of a plan. */
  readonly packageRoots: readonly string[];
}

export const readSource = (path: string) =>
  readBytes(path, (/\.(xml|json|m?[jt]s)$/i.test(path) ? 16 : 256) * MEBIBYTE);

export const nameWithin = (folder: string, path: string) => relative(folder, path).replaceAll(sep, '/');

export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (paths.some((path) => nameWithin(folder, path).startsWith('../'))) folder = dirname(folder);
  return folder;
}

export const isRelative = (specifier: string) => /^\.\.?(\/|$)/.test(specifier);

/** The files that an import can mean, in the order in which TypeScript tries them. */
export function candidatesFor(path: string): string[] {
  return [
    path.replace(/\.(m?)js$/, '.$1ts'),
    ...['', '.ts', '.js', '/index.ts', '/index.js'].map((end) => path + end),
  ];
}

/** Reads modules and all that they import, and other files as they are. Paths are absolute. */
export function collectSources(modules: readonly string[], documents: readonly string[] = []) {
  const files = new Map<string, Buffer>();
  const packages: Record<string, string> = {};

  function visit(path: string): void {
    if (files.has(path)) return;
    const bytes = readSource(path);
    files.set(path, bytes);
    if (isObserver(path)) return;
    for (const specifier of transpile(path, decodeText(bytes, path)).specifiers) {
      if (isRelative(specifier)) {
        const found = candidatesFor(resolve(dirname(path), specifier)).find((candidate) =>
          statSync(candidate, { throwIfNoEntry: false })?.isFile(),
        );
        if (!found) throw badInput(`${path}: imports "${specifier}", which does not exist`);
        visit(found);
      } else if (specifier !== OWN_PACKAGE) {
        const version = installedVersion(packageOf(specifier), dirname(path));
        if (!version) throw badInput(`${path}: imports "${specifier}", which is not an installed package`);
        packages[packageOf(specifier)] = version;
      }
    }
  }

  modules.forEach(visit);
  for (const path of documents) files.set(path, files.get(path) ?? readSource(path));
  return { files, packages };
}
