import { dirname, posix, relative, sep } from 'node:path';
import * as v from 'valibot';
import { MEBIBYTE, readBytes } from '../../base/files.ts';

/** What a subject imports to declare itself. It is always the running copy. */
export const OWN_PACKAGE = 'stepsweep';

/** What must be known of a module, besides its bytes, to link it without the folders that it came from. */
export const moduleFactsSchema = v.strictObject({
  /** The file that each import leads to, from the module's folder, unless the import itself says so. */
  links: v.optional(v.record(v.string(), v.string())),
  /** `module` is noted only where it decides what a default import of CommonJS gives. */
  type: v.optional(v.picklist(['commonjs', 'module'])),
  /** The part of its tsconfig.json that changes its code. */
  compilerOptions: v.optional(v.record(v.string(), v.unknown())),
});

export type ModuleFacts = v.InferOutput<typeof moduleFactsSchema>;

/** The bytes of subjects, by name. Names are relative paths with forward slashes. */
export interface Sources {
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly modules: ReadonlyMap<string, ModuleFacts>;
  /** The version of each package that the subject's own files import. */
  readonly packages: Readonly<Record<string, string>>;
  /** Where each file was read, for `import.meta.url` and `__dirname`. It is no part of a plan. */
  readonly paths: ReadonlyMap<string, string>;
}

export function renamed(
  { files, modules, packages, paths }: Sources,
  rename: (name: string) => string,
): Sources {
  const withNames = <T>(map: ReadonlyMap<string, T>) =>
    new Map([...map].map(([name, value]) => [rename(name), value]));
  return { files: withNames(files), modules: withNames(modules), packages, paths: withNames(paths) };
}

/** Where both have a file, the second's stands. */
export const joined = (a: Sources, b: Sources): Sources => ({
  files: new Map([...a.files, ...b.files]),
  modules: new Map([...a.modules, ...b.modules]),
  packages: { ...a.packages, ...b.packages },
  paths: new Map([...a.paths, ...b.paths]),
});

export const readSource = (path: string) =>
  readBytes(path, (/\.(xml|json|[cm]?[jt]sx?)$/i.test(path) ? 16 : 256) * MEBIBYTE);

export const nameWithin = (folder: string, path: string) => relative(folder, path).replaceAll(sep, '/');

export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (paths.some((path) => nameWithin(folder, path).startsWith('../'))) folder = dirname(folder);
  return folder;
}

export const isObserver = (file: string | undefined) => /\.xml$/i.test(file ?? '');
export const isInPackage = (file: string) => /(^|[/\\])node_modules[/\\]/.test(file);
export const isRelative = (specifier: string) => /^\.\.?(\/|$)/.test(specifier);

/** The file that an import stands for when no link is recorded. This is part of the formats of manifests and runs. */
export function impliedTarget(
  importer: string,
  specifier: string,
  exists: (name: string) => boolean,
): string | undefined {
  if (!isRelative(specifier)) return undefined;
  const path = posix.join(posix.dirname(importer), specifier);
  const endings = ['', '.ts', '.js', '/index.ts', '/index.js'];
  return [path.replace(/\.(m?)js$/, '.$1ts'), ...endings.map((ending) => path + ending)].find(exists);
}

export function targetOf(
  importer: string,
  specifier: string,
  { files, modules }: Sources,
): string | undefined {
  const { links = {} } = modules.get(importer) ?? {};
  if (!Object.hasOwn(links, specifier)) return impliedTarget(importer, specifier, (name) => files.has(name));
  const target = posix.join(posix.dirname(importer), links[specifier]);
  return files.has(target) ? target : undefined;
}
