import { execFile } from 'node:child_process';
import { arch, availableParallelism, cpus, platform } from 'node:os';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { VERSION } from '../../base/package.ts';
import { pathOf } from '../manifest/selection.ts';
import { PAPER_MANIFEST, type SubjectOptions } from '../options.ts';

export const provenanceSchema = v.strictObject({
  stepsweep: v.string(),
  node: v.string(),
  /** The commit of the repository that holds the manifest, if any. */
  commit: v.nullable(v.string()),
  /** The paths that the user gave. */
  subject: v.strictObject({ manifest: v.optional(v.string()), model: v.optional(v.string()) }),
  machine: v.string(),
  threads: v.number(),
  started: v.string(),
  /** For a run that was resumed or merged, only the time of that last command. */
  seconds: v.number(),
});

export type Provenance = v.InferOutput<typeof provenanceSchema>;

/** Starts the clock. The function that it returns stops it. */
export function startProvenance(options: SubjectOptions): (threads: number) => Promise<Provenance> {
  const [manifest, { model }] = [pathOf(options), options];
  const started = new Date();
  const commit = (async () => {
    const { stdout } = await promisify(execFile)('git', ['rev-parse', 'HEAD'], {
      cwd: dirname(manifest ?? PAPER_MANIFEST),
    });
    return stdout.trim();
  })().catch(() => null);
  return async (threads) => ({
    stepsweep: VERSION,
    node: process.versions.node,
    commit: await commit,
    // Where stepsweep is installed is nobody else's business.
    subject: { manifest: manifest === PAPER_MANIFEST ? undefined : manifest, model },
    machine: `${cpus().at(0)?.model ?? 'unknown processor'}, ${availableParallelism()} cores, ${platform()} ${arch()}`,
    threads,
    started: started.toISOString(),
    seconds: (Date.now() - started.getTime()) / 1000,
  });
}
