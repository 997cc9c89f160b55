// A stranger's run holds a stranger's code. Without the user's say-so, only code that ships with stepsweep runs.
import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { ExitStatus, StepsweepError } from '../../base/errors.ts';
import { sha256 } from '../../base/hashes.ts';
import { packaged } from '../../base/package.ts';
import type { Sources } from '../loader/sources.ts';
import { link } from '../subject/linked.ts';
import { implementationOf, type DeclaredSuite, type Suite } from './manifest.ts';
import { openManifest } from './pins.ts';

export const packagedManifests = () =>
  readdirSync(packaged('manifests')).map((name) => ({
    name,
    ...openManifest(packaged(`manifests/${name}`)),
  }));

const hashIn = ({ files }: Sources, name: string) => sha256(files.get(name) ?? '');

/** What some suites would execute that is not identical to something packaged. Nothing is run to find that out. */
export async function foreignCode(suites: readonly Suite[], sources: Sources): Promise<string[]> {
  const manifests = packagedManifests();
  // Links and compiler options change what a file does.
  const identityOf = (from: Sources, name: string) =>
    JSON.stringify([hashIn(from, name), from.modules.get(name)]);
  const known = new Set(
    manifests.flatMap(({ sources }) => [...sources.files.keys()].map((name) => identityOf(sources, name))),
  );
  const editOf = (suite: DeclaredSuite, from: Sources) => [hashIn(from, suite.model ?? ''), suite.edit];
  const knownEdits = manifests.flatMap((manifest) =>
    manifest.suites.map((suite) => editOf(suite, manifest.sources)),
  );
  const isForeign = (name: string) => sources.files.has(name) && !known.has(identityOf(sources, name));

  const foreign = await Promise.all(
    suites.map(async (suite) => {
      const { model, specification } = await link(suite, sources);
      const isKnownEdit =
        !suite.edit || knownEdits.some((edit) => isDeepStrictEqual(edit, editOf(suite, sources)));
      return [
        ...[...specification.paths.keys(), ...(model?.paths.keys() ?? [])].filter(isForeign),
        ...(suite.exec ? [implementationOf(suite), ...suite.exec.files] : []),
        ...(isKnownEdit ? [] : [`an edit to ${implementationOf(suite)}`]),
      ];
    }),
  );
  return [...new Set(foreign.flat())];
}

const MOST_LISTED = 12;

export async function requireTrust(
  suites: readonly Suite[],
  sources: Sources,
  trust: boolean,
  context: string,
): Promise<void> {
  const foreign = trust ? [] : await foreignCode(suites, sources);
  if (foreign.length === 0) return;
  const more = foreign.length > MOST_LISTED ? ` and ${foreign.length - MOST_LISTED} more` : '';
  throw new StepsweepError(
    ExitStatus.badInput,
    `${context}: it holds code that does not ship with stepsweep (${foreign.slice(0, MOST_LISTED).join(', ')}${more}). ` +
      'Read that code, then pass --trust to run it with your privileges',
    'STEPSWEEP_UNTRUSTED',
  );
}
