// A stranger's run holds a stranger's code. Without the user's say-so, only code that ships with stepsweep runs.
import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { badInput } from '../../base/errors.ts';
import { sha256 } from '../../base/hashes.ts';
import { packaged } from '../../base/package.ts';
import { RUNTIME } from '../uppaal/as-model.ts';
import { bundle } from '../loader/bundle.ts';
import { implementationOf, type Suite } from './manifest.ts';
import { openManifest } from './pins.ts';
import type { Sources } from '../loader/sources.ts';

export const packagedManifests = () =>
  readdirSync(packaged('manifests')).map((name) => ({
    name,
    ...openManifest(packaged(`manifests/${name}`)),
  }));

const hashIn = ({ files }: Sources, name: string) => sha256(files.get(name) ?? '');

/** What some suites would execute that is not identical to something packaged. */
export function foreignCode(suites: readonly Suite[], sources: Sources): string[] {
  const manifests = packagedManifests();
  const known = new Set(manifests.flatMap((manifest) => [...manifest.sources.files.values()].map(sha256)));
  const editOf = (suite: Suite, from: Sources) => [hashIn(from, suite.model ?? ''), suite.edit];
  const knownEdits = manifests.flatMap((manifest) =>
    manifest.suites.map((suite) => editOf(suite, manifest.sources)),
  );

  const foreign = suites.flatMap((suite) => [
    ...Object.keys(bundle(suite, sources).modules).filter(
      (name) => name !== RUNTIME && !known.has(hashIn(sources, name)),
    ),
    ...(suite.exec ? [implementationOf(suite), ...suite.exec.files] : []),
    ...(suite.edit && !knownEdits.some((edit) => isDeepStrictEqual(edit, editOf(suite, sources)))
      ? [`an edit to ${implementationOf(suite)}`]
      : []),
  ]);
  return [...new Set(foreign)];
}

export function requireTrust(
  suites: readonly Suite[],
  sources: Sources,
  trust: boolean,
  context: string,
): void {
  const foreign = trust ? [] : foreignCode(suites, sources);
  if (foreign.length === 0) return;
  throw badInput(
    `${context}: it holds code that does not ship with stepsweep (${foreign.join(', ')}). ` +
      'Read that code, then pass --trust to run it with your privileges',
  );
}
