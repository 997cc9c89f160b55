import { join } from 'node:path';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { validate } from '../../base/json.ts';
import { Job } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';
import { rankOfRecord } from '../results/records.ts';
import type { Trace } from '../results/trace.ts';
import { bundle } from '../loader/bundle.ts';
import { foreignCode } from '../manifest/trust.ts';
import { RunFile } from '../runs/files.ts';
import { planChange, withFolder } from '../runs/folder.ts';
import { Journal } from '../runs/journal.ts';
import { Ledger } from '../runs/ledger.ts';
import { linesOf } from '../runs/lines.ts';
import { chunksOf, requirePinned, type Chunk } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { openRun } from '../runs/stored.ts';
import { summarize, type Method } from '../runs/summary.ts';
import type { SweepResult } from './sweep.ts';
import { verifySweep, type VerifiedSweep } from '../runs/verify.ts';

export interface MergeOptions {
  /** The folders of finished shards, in any order. */
  readonly runs: readonly string[];
  readonly out: string;
  /** Run subjects that do not ship with stepsweep, which is needed only to show a finding event by event. */
  readonly trust?: boolean;
}

const optionsSchema = v.strictObject({
  runs: v.pipe(v.array(v.string()), v.nonEmpty('must name at least one run')),
  out: v.pipe(v.string(), v.nonEmpty('must name a folder')),
  trust: v.optional(v.boolean(), false),
});

/** The shard that holds each chunk of the plan. */
function ownersOf(shards: readonly VerifiedSweep[]): [Chunk, number][] {
  const owners = new Map<number, number>();
  for (const [owner, { entries, folder }] of shards.entries()) {
    for (const [{ index }] of entries) {
      const other = owners.get(index);
      if (other !== undefined)
        throw badInput(`the runs overlap: ${shards[other].folder} and ${folder} both hold chunk ${index}`);
      owners.set(index, owner);
    }
  }
  const count = shards[0].shard?.count ?? 1;
  const chunks = [...chunksOf(shards[0].plan)];
  const missing = new Set(chunks.filter(({ index }) => !owners.has(index)).map(({ index }) => index % count));
  if (missing.size > 0) {
    const names = [...missing].sort((a, b) => a - b).map((index) => `${index}/${count}`);
    throw badInput(`there is a gap: no run holds the chunks of shard ${names.join(', ')}`);
  }
  return chunks.map((chunk) => [chunk, owners.get(chunk.index) ?? -1]);
}

function methodsOf(shards: readonly VerifiedSweep[]): Method[] {
  const working = shards.filter(({ entries }) => entries.length > 0);
  return shards[0].plan.suites.map((_, suite) => {
    const methods = working.map(({ verified }) => verified.suites[suite]);
    const engine = [...new Set(methods.map((method) => method.engine))].sort().join('+');
    return { engine, declined: methods.find(({ declined }) => declined)?.declined };
  });
}

/** The first record of each suite, event by event. */
async function shortestFindings(
  { plan, sources }: VerifiedSweep,
  ledger: Ledger,
  out: string,
): Promise<Trace[]> {
  const traces: Trace[] = [];
  const lines = linesOf(join(out, RunFile.mismatches));
  for (const [index, { records }] of ledger.accounts.entries()) {
    if (records === 0) continue;
    const input = rankOfRecord(lines.next().value as Buffer);
    for (let skipped = 1; skipped < records; skipped++) lines.next();
    const job = new Job(bundle(plan.suites[index].suite, sources));
    traces.push(await withPool(undefined, (pool) => pool.start(1).run(job, { name: 'trace', input })));
  }
  return traces;
}

/** Joins shards into the very run that one process would have made. */
export async function merge(options: MergeOptions): Promise<SweepResult> {
  const { runs, out, trust } = validate(optionsSchema, options, 'merge');
  const finishProvenance = startProvenance({});
  const shards = runs.map((folder) => verifySweep(openRun(folder)));
  const [first] = shards;
  const stranger = shards.find(({ planText }) => planText !== first.planText);
  if (stranger) {
    throw badInput(
      `${first.folder} and ${stranger.folder} have different plans: ${planChange(first.planText, stranger.planText)}`,
    );
  }
  requirePinned(first.plan, 'merged');
  const owners = ownersOf(shards);

  const ledger = new Ledger(first.plan, first.planText);
  const journals = shards.map(({ folder }) => new Journal(folder, ledger));
  return withFolder(out, { planText: first.planText, files: first.sources.files }, async (folder) => {
    folder?.openJournal();
    ledger.sink = folder;
    for (const [chunk, owner] of owners) {
      const entry = journals[owner].next(chunk);
      if (typeof entry === 'string') throw badInput(`${runs[owner]} changed during the merge: ${entry}`);
      ledger.copyChunk(chunk, entry.counts, journals[owner]);
    }
    const { commit, subject } = first.verified.provenance;
    const summary = summarize(ledger, methodsOf(shards), { ...(await finishProvenance(1)), commit, subject });
    folder?.finish(summary);
    const mayRun =
      trust ||
      foreignCode(
        first.plan.suites.map(({ suite }) => suite),
        first.sources,
      ).length === 0;
    return { ...summary, shortest: mayRun ? await shortestFindings(first, ledger, out) : [] };
  });
}
