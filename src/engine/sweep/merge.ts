import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput, integrityFailure } from '../../base/errors.ts';
import { foreignCode } from '../manifest/trust.ts';
import { mergeOptions, settingsOf, type MergeOptions } from '../options.ts';
import { rankOfRecord } from '../results/records.ts';
import { revived, type Trace } from '../results/trace.ts';
import { RunFile } from '../runs/files.ts';
import { planChange, withFolder } from '../runs/folder.ts';
import { Journal } from '../runs/journal.ts';
import { Ledger } from '../runs/ledger.ts';
import { linesOf } from '../runs/lines.ts';
import { chunksOf, requirePinned, type Chunk } from '../runs/plan.ts';
import { startProvenance } from '../runs/provenance.ts';
import { openRun, runnableSources } from '../runs/stored.ts';
import { summarizeSweep, type Method } from '../runs/sweep-summary.ts';
import { verifySweep, type VerifiedSweep } from '../runs/verify.ts';
import { Job } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';
import type { SweepResult } from './sweep.ts';

/** The shard that holds each chunk that the whole run needs. */
function ownersOf(shards: readonly VerifiedSweep[]): Map<Chunk, number> {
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
  // A suite that bails ends where the first of its shards did.
  const isNeeded = ({ suite, length }: Chunk) =>
    shards.every(({ verified }) => length <= verified.suites[suite].lengths.length);
  const chunks = [...chunksOf(shards[0].plan)].filter(isNeeded);
  const missing = new Set(chunks.filter(({ index }) => !owners.has(index)).map(({ index }) => index % count));
  if (missing.size > 0) {
    const names = [...missing].sort((a, b) => a - b).map((index) => `${index}/${count}`);
    throw badInput(`there is a gap: no run holds the chunks of shard ${names.join(', ')}`);
  }
  return new Map(chunks.map((chunk) => [chunk, owners.get(chunk.index) ?? -1]));
}

function methodsOf(shards: readonly VerifiedSweep[]): Method[] {
  const working = shards.filter(({ entries }) => entries.length > 0);
  return shards[0].plan.suites.map((_, suite) => {
    const methods = working.map(({ verified }) => verified.suites[suite]);
    const engine = [...new Set(methods.map((method) => method.engine))].sort().join('+');
    return {
      engine,
      declined: methods.find(({ declined }) => declined)?.declined,
      used: methods.flatMap(({ used }) => used ?? []),
    };
  });
}

/** The first record of each suite, event by event. */
async function shortestFindings(run: VerifiedSweep, ledger: Ledger, out: string): Promise<Trace[]> {
  const traces: Trace[] = [];
  const lines = linesOf(join(out, RunFile.mismatches));
  for (const [index, { records }] of ledger.accounts.entries()) {
    if (records === 0) continue;
    const input = rankOfRecord(lines.next().value as Buffer);
    for (let skipped = 1; skipped < records; skipped++) lines.next();
    const job = await Job.of(run.plan.suites[index].suite, { sources: runnableSources(run) });
    traces.push(revived(await withPool(undefined, (pool) => pool.run(job, { name: 'trace', input }))));
  }
  return traces;
}

/** Joins shards into the very run that one process would have made. Done again, it finishes or confirms that run. */
export async function merge(options: MergeOptions): Promise<SweepResult> {
  const { runs, out, trust } = settingsOf(mergeOptions, options, 'merge');
  const finishProvenance = startProvenance({});
  // The second time, a pattern such as runs/* also matches the merged run.
  const others = runs.filter((folder) => resolve(folder) !== resolve(out));
  const shards = (others.length > 0 ? others : runs).map((folder) => verifySweep(openRun(folder)));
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
  const contents = { planText: first.planText, files: first.sources.files, resume: true };
  return withFolder(out, contents, async (folder) => {
    // A finished run is only compared, so that its verdict is never lost.
    const earlier = existsSync(join(out, RunFile.summary)) ? verifySweep(openRun(out)).verified : undefined;
    if (!earlier) {
      folder?.openJournal();
      ledger.sink = folder;
    }
    // A shard that went on past the length at which another failed has chunks that are passed over.
    const unread = shards.map(({ entries }) => entries.map(([chunk]) => chunk).reverse());
    for (const [chunk, owner] of owners) {
      for (let passed; (passed = unread[owner].pop()) && passed.index < chunk.index;)
        journals[owner].next(passed);
      const entry = journals[owner].next(chunk);
      if (typeof entry === 'string')
        throw badInput(`${shards[owner].folder} changed during the merge: ${entry}`);
      ledger.copyChunk(chunk, entry.counts, journals[owner]);
    }
    const { commit, subject } = first.verified.provenance;
    const summary = summarizeSweep(ledger, methodsOf(shards), {
      ...(await finishProvenance(1)),
      commit,
      subject,
    });
    if (!earlier) folder?.finish(summary);
    else if (earlier.digest !== summary.digest)
      throw integrityFailure(`${out} holds other results for this plan than these shards give`);
    const suites = first.plan.suites.map(({ suite }) => suite);
    const mayRun =
      trust ||
      (Object.keys(first.plan.packages).length === 0 &&
        (await foreignCode(suites, first.sources)).length === 0);
    return { ...(earlier ?? summary), shortest: mayRun ? await shortestFindings(first, ledger, out) : [] };
  });
}
