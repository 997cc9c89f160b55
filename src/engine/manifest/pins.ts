import { dirname, resolve } from 'node:path';
import { integrityFailure, messageOf } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { sha256, xxh64 } from '../../base/hashes.ts';
import { formatJson } from '../../base/json.ts';
import { modulesOf, readManifest, withPaths, type Manifest, type Pin, type Suite } from './manifest.ts';
import { checkPackages } from '../loader/packages.ts';
import { collectSources, commonFolder, nameWithin, readSource, type Sources } from '../loader/sources.ts';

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

/** Reads each pinned file once. These very bytes are what runs, so nothing can change in between. */
export function readPinned(
  folder: string,
  pins: Record<string, Pin>,
  owner: string,
  advice = '',
): Map<string, Buffer> {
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
  return files;
}

/** A manifest whose pins hold, with its files named from the folder that contains them all. */
export interface PinnedManifest {
  readonly suites: readonly Suite[];
  readonly sources: Sources;
}

/** The files that are pinned but not loaded as modules. */
const documentsOf = ({ suites, rules }: Pick<Manifest, 'suites' | 'rules'>) =>
  [...suites.flatMap(({ exec }) => exec?.files ?? []), rules ?? []].flat();

/** Names some files, given by absolute path, and some suites' files, given from `folder`, from their common folder. */
function rooted(
  suites: readonly Suite[],
  folder: string,
  files: ReadonlyMap<string, Uint8Array>,
  packages: Sources['packages'],
): PinnedManifest {
  const workingFolders = suites.flatMap(({ exec }) => (exec ? [resolve(folder, exec.folder, 'inside')] : []));
  const root = commonFolder([...files.keys(), ...workingFolders]);
  return {
    suites: suites.map((suite) => withPaths(suite, (file) => nameWithin(root, resolve(folder, file)))),
    sources: {
      files: new Map([...files].map(([file, bytes]) => [nameWithin(root, file), bytes])),
      packages,
      packageRoots: [folder],
    },
  };
}

function collect(manifest: Pick<Manifest, 'suites' | 'rules'>, folder: string) {
  const [modules, documents] = [manifest.suites.flatMap(modulesOf), documentsOf(manifest)].map((files) =>
    files.map((file) => resolve(folder, file)),
  );
  return collectSources(modules, documents);
}

/** A suite that is in no manifest, pinned as its files are now. */
export function pinNow(suite: Suite): PinnedManifest {
  const { files, packages } = collect({ suites: [suite] }, process.cwd());
  return rooted([suite], process.cwd(), files, packages);
}

export function openManifest(path: string): PinnedManifest {
  const { manifest } = readManifest(path);
  const folder = dirname(resolve(path));
  const pinned = new Map(
    [...readPinned(folder, manifest.pins, path, `\nIf the change is meant, run: stepsweep pin ${path}`)].map(
      ([name, bytes]) => [resolve(folder, name), bytes],
    ),
  );
  for (const file of [...manifest.suites.flatMap(modulesOf), ...documentsOf(manifest)]) {
    if (!pinned.has(resolve(folder, file))) {
      throw integrityFailure(`${path}: ${file} is not pinned; run: stepsweep pin ${path}`);
    }
  }
  checkPackages(manifest.packages, folder);
  return rooted(manifest.suites, folder, pinned, manifest.packages);
}

/** Writes into a manifest the hashes of every file that it uses, and returns them. */
export function pin(path: string): Record<string, Pin> {
  const { manifest, document } = readManifest(path);
  const folder = dirname(resolve(path));
  const { files, packages } = collect(manifest, folder);
  const named = [...files].map(([file, bytes]) => [nameWithin(folder, file), pinOf(bytes)] as const);
  const pins = Object.fromEntries(named.sort(([a], [b]) => (a < b ? -1 : 1)));
  const used = Object.keys(packages).length > 0 ? packages : undefined;
  writeAtomically(path, formatJson({ ...document, packages: used, pins }));
  return pins;
}
