// Links pinned bytes into one script. Nothing here reads the disk, so the bytes that are hashed are the bytes that run.
import { isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Esbuild from 'esbuild';
import { badInput, integrityFailure } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { parseJson } from '../../base/json.ts';
import { AS_NODE_WOULD, esbuild, explainBuild, loaderOf } from './esbuild.ts';
import { LIBRARY } from './host.ts';
import { HOST, type Script } from './script.ts';
import { isObserver, OWN_PACKAGE, targetOf, type Sources } from './sources.ts';

/** Text to run in place of some files' own. It may add files that are imported by their bare name. */
export type Replacements = ReadonlyMap<string, string>;

const json = JSON.stringify;
const PINNED = 'pinned';

/** esbuild goes by a path's ending to tell how Node would treat its default imports. */
const AS_MODULE = '?.mjs';
const nameOf = (path: string) => path.replace(`${PINNED}:`, '').replace(AS_MODULE, '');

const hostModule = (specifier: string) =>
  specifier === OWN_PACKAGE
    ? `export const { ${Object.keys(LIBRARY).join()} } = ${HOST}.require(${json(specifier)});`
    : `module.exports = ${HOST}.require(${json(specifier)});`;

/**
 * A bundle is strict throughout, which would change what sloppy code does. So a CommonJS module keeps
 * its own text, in a function outside the bundle, and is linked through this stand-in.
 */
function commonJsStandIn(name: string, index: number, sources: Sources): string {
  const { links = {} } = sources.modules.get(name) ?? {};
  const requires = Object.keys(links).map(
    (specifier) =>
      `[${json(specifier)}]: [${json(targetOf(name, specifier, sources) ?? '')}, () => require(${json(specifier)})]`,
  );
  return `${HOST}.commonJs(${HOST}Module${index}, module, ${json(name)}, { ${requires.join()} });`;
}

/** Applies what is particular to one module, and so cannot be an option of the build. */
async function configured(
  name: string,
  text: string,
  { modules, paths }: Sources,
): Promise<Esbuild.OnLoadResult> {
  const { compilerOptions } = modules.get(name) ?? {};
  const loader = loaderOf(name);
  if (loader === 'json') parseJson(text, name);
  if (loader === 'json' || (!compilerOptions && !/import\.meta|__(dir|file)name/.test(text)))
    return { contents: text, loader };
  const path = paths.get(name) ?? name;
  const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
  const { code } = await esbuild()
    .transform(text, {
      loader,
      target: AS_NODE_WOULD.target,
      tsconfigRaw: { compilerOptions },
      define: { 'import.meta': json(meta), __filename: json(path), __dirname: json(meta.dirname) },
      sourcefile: `${PINNED}:${name}`,
      sourcemap: 'inline',
    })
    .catch((error: unknown) => Promise.reject(explainBuild(error, nameOf) as Error));
  return { contents: code, loader: 'js' };
}

/** The script of some modules. It gives their exports, in the same order. */
export async function bundle(
  entries: readonly string[],
  sources: Sources,
  replaced: Replacements = new Map(),
): Promise<Script> {
  const files = new Set<string>();
  const commonJs = [...sources.modules].flatMap(([name, { type }]) => (type === 'commonjs' ? [name] : []));

  function textOf(name: string): string {
    const bytes = sources.files.get(name) ?? new Uint8Array();
    // Node too lets a package's comments be in any encoding.
    return (
      replaced.get(name) ??
      (commonJs.includes(name) ? new TextDecoder().decode(bytes) : decodeText(bytes, name))
    );
  }

  function link({ path, importer, kind, namespace }: Esbuild.OnResolveArgs): Esbuild.OnResolveResult {
    const isListed = namespace !== PINNED || (replaced.has(path) && !sources.files.has(path));
    const target = isListed ? path : targetOf(nameOf(importer), path, sources);
    if (target !== undefined && (sources.files.has(target) || replaced.has(target))) {
      return {
        namespace: PINNED,
        path: target + (sources.modules.get(target)?.type === 'module' ? AS_MODULE : ''),
      };
    }
    if (path === OWN_PACKAGE || isBuiltin(path) || kind !== 'import-statement')
      return { namespace: 'host', path };
    throw integrityFailure(
      isListed ? `${path} is not pinned` : `${nameOf(importer)} imports "${path}", which is not pinned`,
    );
  }

  function load({ path }: Esbuild.OnLoadArgs): Esbuild.OnLoadResult | Promise<Esbuild.OnLoadResult> {
    const name = nameOf(path);
    files.add(name);
    if (name.endsWith('.node')) return { contents: hostModule(name) };
    if (isObserver(name) && !replaced.has(name))
      throw badInput(`${name}: an UPPAAL file can only be a suite's model`);
    if (commonJs.includes(name)) return { contents: commonJsStandIn(name, commonJs.indexOf(name), sources) };
    return configured(name, textOf(name), sources);
  }

  const imports = entries.map((name, index) => `import * as entry${index} from ${json(name)};`);
  const { outputFiles } = await esbuild()
    .build({
      ...AS_NODE_WOULD,
      stdin: {
        contents: `${imports.join('')}${HOST}.finish([${entries.map((_, index) => `entry${index}`).join()}]);`,
      },
      outfile: 'bundle.js',
      sourcemap: 'external',
      sourcesContent: false,
      keepNames: true,
      legalComments: 'none',
      tsconfigRaw: {},
      plugins: [
        {
          name: PINNED,
          setup(build) {
            build.onResolve({ filter: /^/ }, link);
            build.onLoad({ filter: /^/, namespace: PINNED }, load);
            build.onLoad({ filter: /^/, namespace: 'host' }, ({ path }) => ({ contents: hostModule(path) }));
          },
        },
      ],
    })
    .catch((error: unknown) => Promise.reject(explainBuild(error, nameOf) as Error));

  const [map, linked] = outputFiles.map(({ text }) => text);
  const sourceMap = JSON.parse(map) as Script['map'];
  let code = `(function (${HOST}) { return async () => { 'use strict';\n${linked}};\n`;
  const verbatim: Script['verbatim'][number][] = [];
  for (const [index, name] of commonJs.entries()) {
    if (!files.has(name)) continue;
    code += `function ${HOST}Module${index}(exports, require, module, __filename, __dirname) {`;
    verbatim.push({ name, start: code.length });
    code += `${textOf(name).replace(/^#!/, '//')}\n}\n`;
  }
  return {
    code: `${code}})`,
    map: { ...sourceMap, sources: sourceMap.sources.map((source) => nameOf(source ?? '')) },
    verbatim,
    entries,
    paths: new Map([...files].sort().map((name) => [name, sources.paths.get(name) ?? name])),
  };
}
