import { sha256 } from '../../base/hashes.ts';

export const RunFile = {
  plan: 'plan.json',
  chunks: 'chunks.jsonl',
  mismatches: 'mismatches.jsonl',
  summary: 'summary.json',
  shard: 'shard.json',
  subjects: 'subjects',
} as const;

/** The SHA-256 of some files' listing, as sha256sum prints it. */
export function digestOf(files: Readonly<Record<string, string>>): string {
  return sha256(
    Object.entries(files)
      .map(([name, hash]) => `${hash}  ${name}\n`)
      .join(''),
  );
}

/** The hashes and the digest of a run that has no journal. Its suites' results take the journal's place. */
export function resultsOf(planText: string, records: string, suites: readonly object[]) {
  const files = { [RunFile.plan]: sha256(planText), [RunFile.mismatches]: sha256(records) };
  return { files, digest: digestOf({ ...files, suites: sha256(JSON.stringify(suites)) }) };
}
