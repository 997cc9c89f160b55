import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { integrityFailure } from '../../base/errors.ts';
import { MEBIBYTE, readText } from '../../base/files.ts';
import { parseJson } from '../../base/json.ts';

export const packageOf = (specifier: string) =>
  specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');

export const readPackage = (file: string) =>
  parseJson(readText(file, 4 * MEBIBYTE), file) as { readonly version?: string; readonly type?: string };

/** The node_modules folders that Node searches from a folder. */
export const packageFolders = (folder: string) =>
  createRequire(join(folder, 'package.json')).resolve.paths('_') ?? [];

export function installedVersion(name: string, folder: string): string | undefined {
  const file = packageFolders(folder)
    .map((modules) => join(modules, name, 'package.json'))
    .find((candidate) => existsSync(candidate));
  return file && readPackage(file).version;
}

/** The package.json that governs a file. */
export function packageFileOf(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return existsSync(join(folder, 'package.json')) ? join(folder, 'package.json') : packageFileOf(folder);
}

/** `folders` are those of the files that may import them. */
export function checkVersions(packages: Readonly<Record<string, string>>, folders: readonly string[]): void {
  for (const [name, version] of Object.entries(packages)) {
    const installed = folders.flatMap((folder) => installedVersion(name, folder) ?? []);
    if (installed.includes(version)) continue;
    throw integrityFailure(
      `the package ${name} is pinned at ${version}, but ${installed.at(0) ?? 'none'} is installed`,
    );
  }
}
