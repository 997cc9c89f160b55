import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import { integrityFailure } from '../../base/errors.ts';
import { firstDifference, validate, wholeNumber } from '../../base/json.ts';
import { counted, grouped } from '../../base/text.ts';
import { Job, type Engine } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';
import { bundle } from '../loader/bundle.ts';
import { openManifest, pinsOf } from '../manifest/pins.ts';
import { PAPER_MANIFEST } from '../manifest/selection.ts';
import { packagedManifests, requireTrust } from '../manifest/trust.ts';
import { auditProof } from './audit-proof.ts';
import { engineSchema, prepare, workOptionEntries, type WorkOptions } from '../sweep/compute.ts';
import { RunFile } from '../runs/files.ts';
import { planSuite, sequencesIn } from '../runs/plan.ts';
import { budgetOptionEntries, type BudgetOptions } from '../prove/prove.ts';
import { recomputeAll, recomputeSomeChunks, replayAndSample, SAMPLE } from './recheck.ts';
import { claimOf, openRun, type StoredRun } from '../runs/stored.ts';
import { verifySweep, type VerifiedSweep } from '../runs/verify.ts';

export interface AuditOptions extends WorkOptions, BudgetOptions {
  /** A run's folder or a manifest. The default is the paper's manifest. */
  readonly target?: string;
  /** Recompute everything, and not only a sample. */
  readonly full?: boolean;
  /** The engine for `full`. A sample is always run as ordinary JavaScript. */
  readonly engine?: Engine;
  /** Run subjects that do not ship with stepsweep. */
  readonly trust?: boolean;
  /** Chooses the sample. The default is random, so that a forger cannot foresee it. */
  readonly seed?: number;
}

/** What an audit established. One that finds a fault rejects, with status 3. */
export interface Audit {
  /** False for a shard, which is sound but has no verdict. */
  readonly ok: boolean;
  readonly verified: readonly string[];
  readonly sampled: readonly string[];
  readonly notVerified: readonly string[];
  /** The run's own verdict and digest. A sound run may well report a mismatch. */
  readonly run?: {
    readonly ok: boolean;
    readonly complete: boolean;
    readonly digest: string;
    readonly claims: readonly string[];
  };
}

const optionsSchema = v.strictObject({
  ...workOptionEntries,
  ...budgetOptionEntries,
  target: v.optional(v.string(), PAPER_MANIFEST),
  full: v.optional(v.boolean(), false),
  engine: engineSchema,
  trust: v.optional(v.boolean(), false),
  seed: v.optional(wholeNumber(0), () => randomInt(2 ** 31)),
});

export type AuditSettings = v.InferOutput<typeof optionsSchema>;

function auditManifest(path: string): Audit {
  const { suites, sources } = openManifest(path);
  for (const suite of suites) bundle(suite, sources);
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

function loadJobs({ folder, plan, sources }: VerifiedSweep): Job[] {
  return plan.suites.map((planned) => {
    const job = new Job(bundle(planned.suite, sources));
    const actual = planSuite(job.subject);
    // The size of a chunk is the planner's choice; everything else follows from the subjects.
    const lengths = actual.lengths.map((length, index) => ({
      ...length,
      chunk: planned.lengths.at(index)?.chunk,
    }));
    const difference = firstDifference(planned, { ...actual, lengths }, ['is', 'the subjects give']);
    if (difference)
      throw integrityFailure(`${folder}/${RunFile.plan}, suite ${planned.suite.name}: ${difference}`);
    return job;
  });
}

async function recompute(
  run: VerifiedSweep,
  { full, engine, threads, observer, signal, seed }: AuditSettings,
) {
  const jobs = loadJobs(run);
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
  requireTrust(
    run.plan.suites.map(({ suite }) => suite),
    run.sources,
    settings.trust,
    context,
  );
  const { verified, ...rest } = await recompute(run, settings);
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

/** Verifies a manifest's pins, or a finished run from its folder alone. */
export async function audit(options: AuditOptions = {}): Promise<Audit> {
  const settings = validate(optionsSchema, options, 'audit');
  const { target } = settings;
  const isRunFile = Object.values<string>(RunFile).includes(basename(target));
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !isRunFile) return auditManifest(target);
  const run = openRun(isFolder ? target : dirname(target));
  return run.plan.kind === 'prove' ? auditProof(run, settings) : auditSweep(run, settings);
}
