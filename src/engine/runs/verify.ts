// Checks a finished sweep's files against its plan and each other. Nothing here executes a subject.
import { isDeepStrictEqual } from 'node:util';
import { badInput, integrityFailure } from '../../base/errors.ts';
import { findingsIn } from '../results/counts.ts';
import type { Entry } from './entry.ts';
import { RunFile } from './files.ts';
import { Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { chunksOf, type Chunk, type SweepPlan } from './plan.ts';
import { checkSummary, summaryOf, type StoredRun } from './stored.ts';
import { summarizeSweep, type Summary } from './sweep-summary.ts';

export interface VerifiedSweep extends StoredRun<SweepPlan> {
  readonly entries: readonly (readonly [Chunk, Entry])[];
  readonly verified: Summary;
}

function addsUp({ counts }: Entry, labels: readonly string[]): boolean {
  const tallied = Object.values(counts.tally).reduce((sum, count) => sum + count, 0);
  return (
    isDeepStrictEqual(Object.keys(counts.tally).sort(), labels.toSorted()) &&
    (labels.length === 0 || tallied + counts.errors + counts.excluded === counts.sequences) &&
    findingsIn(counts) + counts.excluded <= counts.sequences
  );
}

export function verifySweep(run: StoredRun): VerifiedSweep {
  const { folder, plan, shard } = run;
  if (plan.kind !== 'sweep') throw badInput(`${folder} holds the run of ${plan.kind}, not of a sweep`);
  const summary = summaryOf(run);
  const fail = (fault: string) => integrityFailure(`${folder}/${fault}`);
  const ledger = new Ledger(plan, run.planText);
  const journal = new Journal(folder, ledger);
  const entries: [Chunk, Entry][] = [];

  for (const chunk of ledger.due(chunksOf(plan, shard))) {
    const entry = journal.next(chunk);
    if (typeof entry === 'string') throw fail(entry);
    if (!addsUp(entry, plan.suites[chunk.suite].labels))
      throw fail(`${RunFile.chunks}: the counts of chunk ${chunk.index} do not add up`);
    const due = ledger.recordsDue(chunk, entry.counts);
    if (entry.records.lines !== due)
      throw fail(
        `${RunFile.mismatches}: chunk ${chunk.index} has ${entry.records.lines} records, but should have ${due}`,
      );
    ledger.copyChunk(chunk, entry.counts, journal);
    entries.push([chunk, entry]);
  }
  const excess = journal.excess();
  if (excess) throw fail(excess);

  const verified = summarizeSweep(ledger, summary.suites, summary.provenance, shard);
  checkSummary(run, verified, 'the rest of the run');
  return { ...run, plan, entries, verified };
}
