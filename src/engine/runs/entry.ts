// A line of chunks.jsonl: the counts of one finished chunk, and which records belong to it.
import * as v from 'valibot';
import { xxh64 } from '../../base/hashes.ts';
import { wholeNumber } from '../../base/json.ts';
import type { Counts } from '../results/counts.ts';
import type { Chunk, SweepPlan } from './plan.ts';

const count = wholeNumber(0);

const entrySchema = v.strictObject({
  chunk: count,
  suite: v.string(),
  length: count,
  from: v.string(),
  to: v.string(),
  counts: v.strictObject({
    sequences: count,
    mismatches: count,
    errors: count,
    excluded: count,
    tally: v.record(v.string(), count),
    differing: v.array(v.string()),
    defined: v.optional(v.array(v.string())),
  }),
  /** This chunk's stretch of mismatches.jsonl. */
  records: v.strictObject({ lines: count, bytes: count, xxh64: v.string() }),
});

export type Entry = Omit<v.InferOutput<typeof entrySchema>, 'counts'> & { readonly counts: Counts };

export function entryFor(plan: SweepPlan, chunk: Chunk, counts: Counts, records: Entry['records']): Entry {
  const { index, suite, length, from, to } = chunk;
  return {
    chunk: index,
    suite: plan.suites[suite].suite.name,
    length,
    from: `${from}`,
    to: `${to}`,
    counts,
    records,
  };
}

/** The line ends with a fingerprint of itself and the plan, so that a torn or foreign line shows. */
export function formatEntry(entry: Entry, planHash: string): string {
  const json = JSON.stringify(entry);
  return `${json.slice(0, -1)},"check":"${xxh64(planHash + json)}"}\n`;
}

/** The entry on a line, unless the line is damaged or belongs to another plan. */
export function parseEntry(line: string, planHash: string): Entry | undefined {
  try {
    const entry = v.parse(entrySchema, JSON.parse(line.replace(/,"check":"\w+"}\n$/, '}')));
    return formatEntry(entry, planHash) === line ? entry : undefined;
  } catch {
    return undefined;
  }
}
