// Opens a run's folder, which may be a stranger's. Nothing here executes a subject.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { badInput, integrityFailure, messageOf, unfinished } from '../../base/errors.ts';
import { MEBIBYTE, readBytes } from '../../base/files.ts';
import { sha256 } from '../../base/hashes.ts';
import { firstDifference, parseJson, validate } from '../../base/json.ts';
import { counted, grouped } from '../../base/text.ts';
import { installedVersion, packageFolders } from '../loader/packages.ts';
import { pinsVersionsOnly, readPinned, withInstalledPackages } from '../manifest/pins.ts';
import type { Sources } from '../loader/sources.ts';
import { RunFile } from './files.ts';
import { requireOriginalLineEndings } from './line-endings.ts';
import { shardSchema, type Shard } from '../options.ts';
import { planSchema, type Plan } from './plan.ts';
import { provenanceSchema } from './provenance.ts';
import type { SuiteVerdict } from './summary.ts';

/** The parts of a summary that cannot be worked out again. All the rest is rebuilt and compared. */
const summarySchema = v.looseObject({
  suites: v.array(
    v.looseObject({
      engine: v.string(),
      declined: v.optional(v.string()),
      crossChecked: v.optional(v.number()),
      gates: v.optional(v.number()),
      used: v.optional(v.array(v.string())),
    }),
  ),
  files: v.record(v.string(), v.string()),
  provenance: provenanceSchema,
});

export type StoredSummary = v.InferOutput<typeof summarySchema>;

export interface StoredRun<Kind extends Plan = Plan> {
  readonly folder: string;
  readonly plan: Kind;
  readonly planText: string;
  readonly sources: Sources;
  readonly shard: Shard | undefined;
  /** Absent until the run has finished. */
  readonly summary: StoredSummary | undefined;
}

export const holdsRun = (folder: string) =>
  [RunFile.plan, RunFile.summary].some((name) => existsSync(join(folder, name)));

/** In a run, a file that is missing or malformed has been tampered with. */
function readDocument<Schema extends v.GenericSchema>(path: string, schema: Schema) {
  try {
    const text = readBytes(path, 64 * MEBIBYTE).toString();
    const written = parseJson(text, path);
    return { text, written, document: validate(schema, written, path) };
  } catch (error) {
    throw integrityFailure(messageOf(error));
  }
}

export function openRun(folder: string): StoredRun {
  if (!holdsRun(folder)) throw badInput(`${folder} holds no run: it has no ${RunFile.plan}`);
  requireOriginalLineEndings(folder);
  const optional = <Schema extends v.GenericSchema>(name: string, schema: Schema) =>
    existsSync(join(folder, name)) ? readDocument(join(folder, name), schema) : undefined;

  const { text: planText, document: plan } = readDocument(join(folder, RunFile.plan), planSchema);
  // As it was written, because its checksum depends on the order of its fields.
  const summary = optional(RunFile.summary, summarySchema)?.written as StoredSummary | undefined;
  if (summary && summary.files[RunFile.plan] !== sha256(planText)) {
    throw integrityFailure(`${join(folder, RunFile.plan)}: its SHA-256 is not the one in ${RunFile.summary}`);
  }
  const sources = readPinned(join(folder, RunFile.subjects), plan, folder);
  return { folder, plan, planText, sources, summary, shard: optional(RunFile.shard, shardSchema)?.document };
}

/** All that a run's suites need. A package that it pinned only by version must be installed in the working folder. */
export function runnableSources({ folder, plan, sources }: StoredRun): Sources {
  if (!pinsVersionsOnly(plan)) return sources;
  for (const [name, version] of Object.entries(plan.packages)) {
    if (installedVersion(name, process.cwd()) !== version)
      throw badInput(`${folder} needs a package; run: npm install ${name}@${version}`);
  }
  const suites = plan.suites.map(({ suite }) => suite);
  return withInstalledPackages(
    sources,
    suites,
    join(folder, RunFile.subjects),
    packageFolders(process.cwd()),
  );
}

export function summaryOf({ folder, summary, plan }: StoredRun): StoredSummary {
  if (!summary) throw unfinished(`${folder} is unfinished: it has no ${RunFile.summary}, and so no verdict`);
  if (summary.suites.length === plan.suites.length) return summary;
  throw integrityFailure(`${join(folder, RunFile.summary)}: it does not list the plan's suites`);
}

/** The records of a run that has no journal. */
export function recordsIn(folder: string): string {
  try {
    return readBytes(join(folder, RunFile.mismatches), 256 * MEBIBYTE).toString();
  } catch (error) {
    throw integrityFailure(messageOf(error));
  }
}

export function checkSummary(run: StoredRun, rebuilt: object, evidence: string): void {
  const difference = firstDifference(summaryOf(run), rebuilt, ['is', `${evidence} gives`]);
  if (difference) throw integrityFailure(`${join(run.folder, RunFile.summary)} was changed: ${difference}`);
}

/** What a run says of one suite, in a line. */
export function claimOf(
  suite: SuiteVerdict &
    Partial<Record<'sequences' | 'mismatches', number | string>> & {
      readonly countedTo?: number;
      readonly everyLength?: boolean;
    },
): string {
  const {
    name,
    parameters,
    length,
    countedTo = length,
    sequences,
    mismatches,
    compared,
    everyLength,
  } = suite;
  if (sequences === undefined || mismatches === undefined) {
    const found =
      suite.must === 'diverge'
        ? 'diverges'
        : `holds ${everyLength ? 'for every length' : `to length ${length}`}`;
    return `${name} ${JSON.stringify(parameters)} ${suite.ok ? found : `fails (${suite.failures.join('; ')})`}: not counted, comparing ${counted(compared.length, 'field')}`;
  }
  return (
    `${name} ${JSON.stringify(parameters)} ${everyLength ? 'holds for every length; ' : ''}to length ${countedTo}: ${counted(BigInt(mismatches), 'mismatch', 'mismatches')} ` +
    `in ${grouped(sequences)} sequences, comparing ${counted(compared.length, 'field')}`
  );
}
