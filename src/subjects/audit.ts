import { bundle } from './bundle.ts';
import { openManifest } from './pins.ts';
import { PAPER_MANIFEST } from './selection.ts';

/** Verifies that every file a manifest uses is pinned and unchanged, without running any of it. */
export function auditManifest(path = PAPER_MANIFEST): { files: string[] } {
  const { suites, sources } = openManifest(path);
  for (const suite of suites) bundle(suite, sources);
  return { files: [...sources.files.keys()] };
}
