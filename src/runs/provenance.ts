import { execFile } from 'node:child_process';
import { arch, availableParallelism, cpus, platform } from 'node:os';
import { promisify } from 'node:util';
import { VERSION } from '../base/package.ts';

export interface Provenance {
  readonly stepsweep: string;
  readonly node: string;
  /** The commit of the repository that holds the manifest, if any. */
  readonly commit: string | null;
  readonly machine: string;
  readonly threads: number;
  readonly started: string;
  /** Of the last sitting only, for a run that was resumed or merged. */
  readonly seconds: number;
}

/** Starts the clock. The function that it returns stops it. */
export function startProvenance(folder: string): (threads: number) => Promise<Provenance> {
  const started = new Date();
  const commit = promisify(execFile)('git', ['rev-parse', 'HEAD'], { cwd: folder }).then(
    ({ stdout }) => stdout.trim(),
    () => null,
  );
  return async (threads) => ({
    stepsweep: VERSION,
    node: process.versions.node,
    commit: await commit,
    machine: `${cpus().at(0)?.model ?? 'unknown processor'}, ${availableParallelism()} cores, ${platform()} ${arch()}`,
    threads,
    started: started.toISOString(),
    seconds: (Date.now() - started.getTime()) / 1000,
  });
}
