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

/** Ends a summary with a checksum, which covers what the digest leaves out: how and where the run was made. */
export function sealed<T extends object>(summary: T): T & { readonly checksum: string } {
  return { ...summary, checksum: sha256(JSON.stringify(summary)) };
}

/** The hashes of the files of a run that has no journal. */
export const hashesOf = (planText: string, records: string) => ({
  [RunFile.plan]: sha256(planText),
  [RunFile.mismatches]: sha256(records),
});
