// Packages that subjects import. They are pinned by version, not by content.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { badInput, integrityFailure } from '../../base/errors.ts';

/** What a subject imports to declare its events. */
export const OWN_PACKAGE = 'stepsweep';

const requireFrom = (folder: string) => createRequire(join(folder, 'package.json'));

export function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

export function installedVersion(name: string, folder: string): string | undefined {
  const file = requireFrom(folder)
    .resolve.paths(name)
    ?.map((modules) => join(modules, name, 'package.json'))
    .find((candidate) => existsSync(candidate));
  return file && (JSON.parse(readFileSync(file, 'utf8')) as { version?: string }).version;
}

export function checkPackages(packages: Record<string, string>, folder: string): void {
  for (const [name, version] of Object.entries(packages)) {
    const installed = installedVersion(name, folder) ?? 'none';
    if (installed !== version) {
      throw integrityFailure(`the package ${name} is pinned at ${version}, but ${installed} is installed`);
    }
  }
}

export function loadPackage(
  specifier: string,
  version: string,
  folders: readonly string[],
): Record<string, unknown> {
  const name = packageOf(specifier);
  const folder = folders.find((candidate) => installedVersion(name, candidate) === version);
  if (folder === undefined) throw badInput(`a subject needs a package; run: npm install ${name}@${version}`);
  const exports = requireFrom(folder)(specifier) as object;
  return { default: exports, ...exports };
}
