import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { badInput, integrityFailure, StepsweepError } from '../../base/errors.ts';
import { firstDifference } from '../../base/json.ts';
import type { Settings } from '../../base/options.ts';
import { VERSION } from '../../base/package.ts';
import { counted, grouped } from '../../base/text.ts';
import { isSubjectFile } from '../manifest/manifest.ts';
import { openManifest, pinsOf } from '../manifest/pins.ts';
import { packagedManifests } from '../manifest/trust.ts';
import { auditOptions, settingsOf, type AuditOptions } from '../options.ts';
import { RunFile } from '../runs/files.ts';
import { planSuite, sequencesIn } from '../runs/plan.ts';
import { claimOf, openRun, type StoredRun } from '../runs/stored.ts';
import { verifySweep, type VerifiedSweep } from '../runs/verify.ts';
import { link } from '../subject/linked.ts';
import { prepare } from '../sweep/compute.ts';
import type { Job } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';
import { auditFuzz } from './audit-fuzz.ts';
import { auditProof } from './audit-proof.ts';
import { recomputeAll, recomputeSomeChunks, replayAndSample, SAMPLE } from './recheck.ts';
import { trustedJobs } from './stored-jobs.ts';

/** What an audit established. One that finds a fault rejects, with status 3. */
export interface Audit {
  /** False for a shard, which is sound but has no verdict. */
  readonly ok: boolean;
  readonly verified: readonly string[];
  readonly sampled: readonly string[];
  readonly notVerified: readonly string[];
  /** Says so, if another version of stepsweep made the run. */
  readonly note?: string;
  /** The run's own verdict and digest. A sound run may well report a mismatch. */
  readonly run?: {
    readonly ok: boolean;
    readonly complete: boolean;
    readonly digest: string;
    readonly claims: readonly string[];
  };
}

export type AuditSettings = Settings<typeof auditOptions>;

async function auditManifest(path: string): Promise<Audit> {
  const { suites, sources } = openManifest(path);
  await Promise.all(suites.map((suite) => link({ length: 1, ...suite }, sources)));
  const verified = [
    `${counted(sources.files.size, 'file')} match their pins, and the subjects import nothing unpinned`,
  ];
  return { ok: true, verified, sampled: [], notVerified: [] };
}

/** Says which packaged manifest, if any, a run's plan is. */
function describePlan({ plan }: StoredRun): string[] {
  const ours = { suites: plan.suites.map(({ suite }) => suite), pins: plan.pins };
  return packagedManifests()
    .filter(({ suites, sources }) => !firstDifference(ours, { suites, pins: pinsOf(sources) }, ['', '']))
    .map(({ name }) => `the plan is exactly the packaged manifests/${name}`);
}

function checkPlan({ folder, plan }: VerifiedSweep, jobs: readonly Job[]): void {
  for (const [at, planned] of plan.suites.entries()) {
    const actual = planSuite(jobs[at].subject);
    // The size of a chunk is the planner's choice; everything else follows from the subjects.
    const lengths = actual.lengths.map((length, index) => ({
      ...length,
      chunk: planned.lengths.at(index)?.chunk,
    }));
    const difference = firstDifference(planned, { ...actual, lengths }, ['is', 'the subjects give']);
    if (difference)
      throw integrityFailure(`${folder}/${RunFile.plan}, suite ${planned.suite.name}: ${difference}`);
  }
}

async function recompute(
  run: VerifiedSweep,
  jobs: readonly Job[],
  { full, engine, threads, observer, signal, seed }: AuditSettings,
) {
  checkPlan(run, jobs);
  const total = sequencesIn(run.entries.map(([chunk]) => chunk));
  const records = counted(
    run.verified.suites.reduce((sum, suite) => sum + suite.records, 0),
    'record',
  );
  return withPool(signal, async (pool) => {
    if (full) {
      await prepare(pool, jobs, { engine, threads, sequences: total, seed: `${seed}`, observer });
      observer.start?.({ unit: 'sequence', total, done: 0, threads: pool.threads });
      await recomputeAll(run, pool, jobs, observer);
      const engines = [...new Set(jobs.map((job) => job.engine))].join(' and ');
      return {
        verified: [`all ${grouped(total)} sequences and ${records} were recomputed on the ${engines} engine`],
        sampled: [],
        notVerified: [],
      };
    }
    await prepare(pool, jobs, {
      engine: 'scalar',
      threads,
      sequences: Math.min(total, SAMPLE.inChunks),
      seed: '',
      observer,
    });
    const chunks = await recomputeSomeChunks(run, pool, jobs, `${seed}`);
    const singles = await replayAndSample(run, pool, jobs, `${seed}`);
    const others = run.entries.length - chunks.length;
    return {
      verified: [`${records} replayed as ordinary JavaScript, and each gave the same line`],
      sampled: [
        `${grouped(chunks.length)} of ${counted(run.entries.length, 'chunk')} recomputed as ordinary JavaScript: ${grouped(sequencesIn(chunks))} of ${grouped(total)} sequences`,
        `${counted(singles, 'single sequence')} from random chunks (--seed ${seed})`,
      ],
      notVerified:
        others > 0 ? [`the counts of the other ${counted(others, 'chunk')}; --full recomputes them`] : [],
    };
  });
}

async function auditSweep(stored: StoredRun, settings: AuditSettings): Promise<Audit> {
  const run = verifySweep(stored);
  const context = `the files of ${run.folder} agree with each other, but nothing was recomputed`;
  const { verified, ...rest } = await recompute(
    run,
    await trustedJobs(run, settings.trust, context),
    settings,
  );
  const { ok, complete, digest, suites } = run.verified;
  const covered = run.shard ? `shard ${run.shard.index}/${run.shard.count}` : 'each suite';
  return {
    ok: complete,
    verified: [
      `${counted(run.sources.files.size, 'subject file')} match their pins`,
      ...describePlan(run),
      'the result files match their digests, and the summary follows from them',
      `${counted(run.entries.length, 'chunk')} cover ${covered} exactly once`,
      ...verified,
    ],
    ...rest,
    run: { ok, complete, digest, claims: suites.map(claimOf) },
  };
}

function auditRun(run: StoredRun, settings: AuditSettings): Promise<Audit> {
  const { plan } = run;
  if (plan.kind === 'fuzz') return auditFuzz({ ...run, plan }, settings);
  return plan.kind === 'prove' ? auditProof(run, settings) : auditSweep(run, settings);
}

function versionNote({ summary }: StoredRun): string | undefined {
  const other = summary?.provenance.stepsweep ?? VERSION;
  if (other === VERSION) return undefined;
  // The run may be a stranger's, and this goes to a terminal.
  return `The run was made by stepsweep ${other.replace(/[^\w.+-]/g, '?')}, and this is ${VERSION}.`;
}

/** Verifies a manifest's pins, or a finished run from its folder alone. */
export async function audit(options: AuditOptions = {}): Promise<Audit> {
  const settings = settingsOf(auditOptions, options, 'audit');
  const { target } = settings;
  const isRunFile = Object.values<string>(RunFile).includes(basename(target));
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && isSubjectFile(target))
    throw badInput(`${target} is a subject; name the folder of one of its runs, or a manifest`);
  if (!isFolder && !isRunFile) return auditManifest(target);
  const run = openRun(isFolder ? target : dirname(target));
  const note = versionNote(run);
  try {
    return { ...(await auditRun(run, settings)), note };
  } catch (error) {
    if (!note || !(error instanceof StepsweepError)) throw error;
    throw new StepsweepError(error.status, `${error.message}\n${note}`, error.code);
  }
}
