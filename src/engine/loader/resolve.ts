// Finds on the disk every file that some modules import, as Node and TypeScript would, and reads each once.
import { realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, resolve, sep } from 'node:path';
import type * as Esbuild from 'esbuild';
import type * as GetTsconfig from 'get-tsconfig';
import { badInput, messageOf } from '../../base/errors.ts';
import { packaged } from '../../base/package.ts';
import { AS_NODE_WOULD, esbuild, explainBuild, loaderOf, messagesOf } from './esbuild.ts';
import { installedVersion, packageFileOf, packageOf, readPackage } from './packages.ts';
import {
  impliedTarget,
  isInPackage,
  isObserver,
  isRelative,
  nameWithin,
  OWN_PACKAGE,
  readSource,
  type ModuleFacts,
  type Sources,
} from './sources.ts';

interface Found {
  readonly isCommonJs: boolean;
  /** The absolute path that each import leads to. */
  readonly imports: ReadonlyMap<string, string>;
}

function build(
  entries: readonly string[],
  nodePaths: readonly string[],
  missing: string[],
  format: Esbuild.Format = 'cjs',
): Esbuild.Metafile {
  try {
    return esbuild().buildSync({
      ...AS_NODE_WOULD,
      stdin: {
        contents: entries.map((path) => `import ${JSON.stringify(path)};`).join(''),
        resolveDir: process.cwd(),
      },
      absWorkingDir: process.cwd(),
      metafile: true,
      // Without these two, esbuild prefers the builds that packages make for bundlers.
      conditions: ['module-sync'],
      mainFields: ['main', 'module'],
      format,
      nodePaths: [...nodePaths],
      external: [OWN_PACKAGE, ...missing],
      loader: { '.node': 'empty' },
    }).metafile;
  } catch (error) {
    // Only the imports are wanted, but one format refuses sloppy code and the other a top-level await.
    if (format === 'cjs' && messagesOf(error).some(({ text }) => /top-level await/i.test(text)))
      return build(entries, nodePaths, missing, 'esm');
    const unresolved = messagesOf(error).flatMap(
      ({ text }) => /^Could not resolve "(.*)"$/.exec(text)?.[1] ?? [],
    );
    const fresh = unresolved.filter((specifier) => !missing.includes(specifier));
    if (fresh.length === 0) throw explainBuild(error);
    // A require() that is never called does no harm.
    missing.push(...fresh);
    return build(entries, nodePaths, missing, format);
  }
}

/** Formulas are linked from their source, which is pinned and compiled like the subject's own. */
function shippedFileOf(specifier: string): string {
  const name = specifier.slice(OWN_PACKAGE.length + 1);
  return realPathOf(packaged(name === 'formula' ? 'src/formula/formula.ts' : name));
}

function graphOf(entries: readonly string[], nodePaths: readonly string[]): Map<string, Found> {
  const missing: string[] = [];
  const graph = new Map<string, Found>();
  const shipped = new Set<string>();
  for (const [file, { format, imports }] of Object.entries(build(entries, nodePaths, missing).inputs)) {
    if (file === '<stdin>') continue;
    const targets = new Map<string, string>();
    for (const { path, original = path, external, kind } of imports) {
      if (!external) targets.set(original, resolve(path));
      else if (path.startsWith(`${OWN_PACKAGE}/`)) {
        targets.set(path, shippedFileOf(path));
        shipped.add(targets.get(path) as string);
      } else if (kind === 'import-statement' && missing.includes(path) && !isBuiltin(path)) {
        const cause = isRelative(path) ? 'does not exist' : 'is not an installed package';
        throw badInput(`${resolve(file)}: imports "${path}", which ${cause}`);
      }
    }
    graph.set(resolve(file), { isCommonJs: format === 'cjs' && loaderOf(file) === 'js', imports: targets });
  }
  const unread = [...shipped].filter((path) => !graph.has(path));
  return unread.length > 0 ? graphOf([...entries, ...unread], nodePaths) : graph;
}

/** The options of tsconfig.json that can change what a file does. */
const EMIT_OPTIONS =
  /^(experimentalDecorators|useDefineForClassFields|target|jsx\w*|verbatimModuleSyntax|preserveValueImports|importsNotUsedAsValues)$/;

function tsconfigOf(path: string, cache: GetTsconfig.Cache): GetTsconfig.TsConfigResult | undefined {
  if (isInPackage(path) || loaderOf(path) === 'json') return undefined;
  const { getTsconfig } = createRequire(import.meta.url)('get-tsconfig') as typeof GetTsconfig;
  try {
    return getTsconfig(dirname(path), 'tsconfig.json', cache) ?? undefined;
  } catch (error) {
    throw badInput(`the tsconfig.json of ${path}: ${messageOf(error)}`);
  }
}

/**
 * The files whose code their tsconfig.json changes. Options are recorded only for those, so that a plan
 * does not depend on where it was made.
 */
function changedByTsconfig(paths: readonly string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const entryPoints = paths.map((path, index) => ({ in: path, out: `${index}` }));
  const [plain, configured] = [{}, undefined].map((tsconfigRaw) => {
    try {
      const options = { ...AS_NODE_WOULD, bundle: false, entryPoints, outdir: 'out', tsconfigRaw };
      return esbuild()
        .buildSync(options)
        .outputFiles.map(({ text }) => text);
    } catch {
      return undefined;
    }
  });
  return new Set(paths.filter((_, index) => plain?.[index] !== configured?.[index]));
}

const emitOptionsOf = ({ config }: GetTsconfig.TsConfigResult) =>
  Object.fromEntries(Object.entries(config.compilerOptions ?? {}).filter(([key]) => EMIT_OPTIONS.test(key)));

export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    // Reading it will say what is wrong.
    return resolve(path);
  }
}

const asName = (path: string) => path.replaceAll(sep, '/');

/**
 * Reads modules and all that they import, and other files as they are. The names are absolute paths.
 * `nodePaths` are more folders in which to look for packages.
 */
export function collectSources(
  entries: readonly string[],
  documents: readonly string[] = [],
  nodePaths: readonly string[] = [],
): Sources {
  const files = new Map<string, Uint8Array>();
  const include = (path: string | undefined) => {
    if (path !== undefined && !files.has(path)) files.set(path, readSource(path));
  };
  const roots = entries.map(realPathOf);
  const scripts = roots.filter((path) => !isObserver(path));
  // A file that cannot be read is best reported in the system's words.
  scripts.forEach(readSource);
  const graph = scripts.length > 0 ? graphOf(scripts, nodePaths) : new Map<string, Found>();
  const visit = (path: string) => {
    if (files.has(path)) return;
    include(path);
    graph.get(path)?.imports.forEach(visit);
  };
  roots.forEach(visit);

  const names = new Set([...files.keys()].map(asName));
  const modules = new Map<string, ModuleFacts>();
  const packages: Record<string, string> = {};
  const tsconfigs: GetTsconfig.Cache = new Map();
  const configured = changedByTsconfig(
    [...graph.keys()].filter((path) => loaderOf(path) !== 'js' && tsconfigOf(path, tsconfigs)),
  );
  for (const [path, { isCommonJs, imports }] of graph) {
    const tsconfig = tsconfigOf(path, tsconfigs);
    const links: Record<string, string> = {};
    for (const [specifier, target] of imports) {
      const isImplied = impliedTarget(asName(path), specifier, (name) => names.has(name)) === asName(target);
      // A CommonJS module is not parsed again, so its links are the only list of what it requires.
      if (isCommonJs || !isImplied) links[specifier] = nameWithin(dirname(path), target);
      if (isRelative(specifier) || packageOf(specifier) === OWN_PACKAGE) continue;
      const version = installedVersion(packageOf(specifier), dirname(path));
      if (version && !isInPackage(path)) packages[packageOf(specifier)] = version;
      // The file that decided where this import leads.
      include(
        specifier.startsWith('#') ? packageFileOf(path) : version ? packageFileOf(target) : tsconfig?.path,
      );
    }
    const compilerOptions = tsconfig && configured.has(path) ? emitOptionsOf(tsconfig) : undefined;
    if (compilerOptions) include(tsconfig?.path);

    const importsCommonJs = [...imports.values()].some((target) => graph.get(target)?.isCommonJs);
    const owner = importsCommonJs && !isCommonJs ? packageFileOf(path) : undefined;
    const type = isCommonJs
      ? 'commonjs'
      : owner && readPackage(owner).type === 'module'
        ? 'module'
        : undefined;
    const hasLinks = Object.keys(links).length > 0;
    if (hasLinks || type || compilerOptions)
      modules.set(path, { links: hasLinks ? links : undefined, type, compilerOptions });
  }
  documents.map(realPathOf).forEach(include);
  return { files, modules, packages, paths: new Map([...files.keys()].map((path) => [path, path])) };
}
