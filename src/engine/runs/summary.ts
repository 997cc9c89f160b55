// Writes summary.json for every kind of run. The order of its fields is part of the format, since the checksum covers it.
import { sha256 } from '../../base/hashes.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Parameters } from '../subject/define.ts';
import { RUN_FORMAT } from './plan.ts';
import type { Provenance } from './provenance.ts';

/** What every kind of summary says of a suite. */
export interface SuiteVerdict {
  readonly name: string;
  readonly ok: boolean;
  readonly failures: readonly string[];
  readonly must: Suite['must'];
  readonly show?: boolean;
  readonly parameters: Parameters;
  readonly length: number;
  readonly compared: readonly string[];
  /** Which of `clock`, `timers` and `random` the subject asked for, if any. */
  readonly used?: readonly string[];
}

/** A suite is as declared only if its work is complete. */
export function verdictOf(
  { name, must, show, parameters, length }: Suite,
  failures: readonly string[],
  isComplete: boolean,
) {
  return { name, ok: isComplete && failures.length === 0, failures, must, show, parameters, length };
}

export const listed = (used: Iterable<string> = []) =>
  [...used].length > 0 ? [...new Set(used)].sort() : undefined;

export interface RunSummary<Result extends SuiteVerdict> {
  readonly format: number;
  /** True only for a complete run in which every suite is as declared. */
  readonly ok: boolean;
  /** False for a shard, and if a budget ran out. */
  readonly complete: boolean;
  /** Whether this was the whole manifest as pinned. If not, `overrides` says how it differed. */
  readonly pinnedPlan: boolean;
  readonly overrides: readonly string[];
  readonly suites: readonly Result[];
  /** The SHA-256 of each result file. */
  readonly files: Readonly<Record<string, string>>;
  /** The SHA-256 to cite. It is the same whatever the engine, threads, shards or interruptions. */
  readonly digest: string;
  readonly provenance: Provenance;
  /** It covers what the digest leaves out: how and where the run was made. */
  readonly checksum: string;
}

type Parts<Result extends SuiteVerdict> = Omit<
  RunSummary<Result>,
  'format' | 'ok' | 'pinnedPlan' | 'checksum'
>;

/** `method` says how the run was made, and `settings` adds what is particular to that. */
export function summarize<Result extends SuiteVerdict, Method extends object, Settings extends object>(
  { complete, overrides, suites, files, digest, provenance }: Parts<Result>,
  method: Method,
  settings: Settings,
): RunSummary<Result> & Method & Settings {
  const summary = {
    format: RUN_FORMAT,
    ok: suites.every(({ ok }) => ok),
    complete,
    ...method,
    pinnedPlan: overrides.length === 0,
    overrides,
    ...settings,
    suites,
    files,
    digest,
    provenance,
  };
  return { ...summary, checksum: sha256(JSON.stringify(summary)) };
}
