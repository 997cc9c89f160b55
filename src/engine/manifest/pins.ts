import { dirname, resolve } from 'node:path';
import { integrityFailure, messageOf } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { sha256, xxh64 } from '../../base/hashes.ts';
import { formatJson } from '../../base/json.ts';
import { checkVersions, packageOf } from '../loader/packages.ts';
import { collectSources, realPathOf } from '../loader/resolve.ts';
import {
  commonFolder,
  joined,
  nameWithin,
  readSource,
  renamed,
  type ModuleFacts,
  type Sources,
} from '../loader/sources.ts';
import {
  modulesOf,
  readManifest,
  withPaths,
  type DeclaredSuite,
  type Manifest,
  type Pin,
} from './manifest.ts';

const pinOf = (bytes: Uint8Array): Pin => ({ xxh64: xxh64(bytes), sha256: sha256(bytes) });

export const pinsOf = ({ files }: Sources) =>
  Object.fromEntries([...files].map(([name, bytes]) => [name, pinOf(bytes)]));

function matches(bytes: Uint8Array, pin: Pin): boolean {
  const actual = pinOf(bytes);
  return actual.xxh64 === pin.xxh64 && actual.sha256 === pin.sha256;
}

function describeChange(bytes: Buffer, pin: Pin): string {
  const withEndings = (ending: string) =>
    Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, ending), 'latin1');
  if (matches(withEndings('\n'), pin)) return 'only its line endings changed: it was pinned with LF';
  if (matches(withEndings('\r\n'), pin)) return 'only its line endings changed: it was pinned with CRLF';
  return 'its content is not what was pinned';
}

/** What a manifest or a plan says of its files. */
export interface Pinning {
  readonly pins: Record<string, Pin>;
  readonly packages: Record<string, string>;
  readonly modules?: Record<string, ModuleFacts> | undefined;
}

const byName = <T>(entries: Iterable<readonly [string, T]>) =>
  Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));

export const modulesIn = ({ modules }: Sources) => (modules.size > 0 ? byName(modules) : undefined);

/** Reads each pinned file once. These very bytes are what runs, so nothing can change in between. */
export function readPinned(
  folder: string,
  { pins, packages, modules = {} }: Pinning,
  owner: string,
  advice = '',
): Sources {
  const files = new Map<string, Buffer>();
  const failures: string[] = [];
  for (const [name, pin] of Object.entries(pins)) {
    const path = resolve(folder, name);
    try {
      const bytes = readSource(path);
      if (!matches(bytes, pin)) failures.push(`${path}: ${describeChange(bytes, pin)}`);
      files.set(name, bytes);
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  if (failures.length > 0)
    throw integrityFailure([`the pins of ${owner} do not hold:`, ...failures].join('\n  ') + advice);
  const paths = new Map(Object.keys(pins).map((name) => [name, resolve(folder, name)]));
  return { files, modules: new Map(Object.entries(modules)), packages, paths };
}

/** Format 1 allows a package to be pinned by its version alone, in which case there are no links to it. */
export const pinsVersionsOnly = ({ packages, modules }: Pinning) =>
  Object.keys(packages).length > 0 && !modules;

/** Adds the installed files of such packages to some sources that are named from `folder`. */
export function withInstalledPackages(
  sources: Sources,
  suites: readonly DeclaredSuite[],
  folder: string,
  nodePaths: readonly string[] = [],
): Sources {
  const entries = suites.flatMap(modulesOf).map((file) => resolve(folder, file));
  const found = renamed(collectSources(entries, [], nodePaths), (path) =>
    nameWithin(realPathOf(folder), path),
  );
  const facts = [...found.modules].map(([name, { links = {}, ...rest }]): [string, ModuleFacts] => {
    const toPackages = Object.entries(links).filter(
      ([specifier]) => packageOf(specifier) in sources.packages,
    );
    return [name, sources.files.has(name) ? { links: Object.fromEntries(toPackages) } : { links, ...rest }];
  });
  return joined({ ...found, packages: {}, modules: new Map(facts) }, sources);
}

/** A manifest whose pins hold, with its files named from the folder that contains them all. */
export interface PinnedManifest {
  readonly suites: readonly DeclaredSuite[];
  readonly sources: Sources;
}

/** The files that are pinned but not loaded as modules. */
const documentsOf = ({ suites, rules }: Pick<Manifest, 'suites' | 'rules'>) =>
  [...suites.flatMap(({ exec }) => exec?.files ?? []), rules ?? []].flat();

/** Names some sources, given by absolute path, and some suites' files, given from `folder`, from their common folder. */
function rooted(suites: readonly DeclaredSuite[], folder: string, sources: Sources): PinnedManifest {
  const workingFolders = suites.flatMap(({ exec }) => (exec ? [resolve(folder, exec.folder, 'inside')] : []));
  const root = commonFolder([...sources.files.keys(), ...workingFolders]);
  return {
    suites: suites.map((suite) =>
      withPaths(suite, (file) => nameWithin(root, pathAmong(sources, folder, file))),
    ),
    sources: renamed(sources, (path) => nameWithin(root, path)),
  };
}

/** Files are pinned under their real paths, as Node loads them. */
const pathAmong = ({ files }: Sources, folder: string, file: string) =>
  files.has(resolve(folder, file)) ? resolve(folder, file) : realPathOf(resolve(folder, file));

function collect(manifest: Pick<Manifest, 'suites' | 'rules'>, folder: string): Sources {
  const [modules, documents] = [manifest.suites.flatMap(modulesOf), documentsOf(manifest)].map((files) =>
    files.map((file) => resolve(folder, file)),
  );
  return collectSources(modules, documents);
}

/** A suite that is in no manifest, pinned as its files are now. */
export const pinNow = (suite: DeclaredSuite): PinnedManifest =>
  rooted([suite], process.cwd(), collect({ suites: [suite] }, process.cwd()));

export function openManifest(path: string): PinnedManifest {
  const { manifest } = readManifest(path);
  const { suites } = manifest;
  const folder = realPathOf(dirname(path));
  const inFolder = (name: string) => resolve(folder, name);
  checkVersions(manifest.packages, [
    folder,
    ...new Set(Object.keys(manifest.pins).map((name) => dirname(inFolder(name)))),
  ]);
  const pinned = readPinned(folder, manifest, path, `\nIf the change is meant, run: stepsweep pin ${path}`);
  const own = renamed(pinned, inFolder);
  for (const file of [...suites.flatMap(modulesOf), ...documentsOf(manifest)]) {
    if (!own.files.has(pathAmong(own, folder, file)))
      throw integrityFailure(`${path}: ${file} is not pinned; run: stepsweep pin ${path}`);
  }
  return rooted(
    suites,
    folder,
    pinsVersionsOnly(manifest) ? renamed(withInstalledPackages(pinned, suites, folder), inFolder) : own,
  );
}

/** Writes into a manifest the hashes of every file that it uses, and returns them. */
export function pin(path: string): Record<string, Pin> {
  const { manifest, document } = readManifest(path);
  const folder = realPathOf(dirname(path));
  const sources = renamed(collect(manifest, folder), (file) => nameWithin(folder, file));
  const pins = byName(Object.entries(pinsOf(sources)));
  const packages = Object.keys(sources.packages).length > 0 ? sources.packages : undefined;
  writeAtomically(path, formatJson({ ...document, packages, pins, modules: modulesIn(sources) }));
  return pins;
}
