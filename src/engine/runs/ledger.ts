import { createHash } from 'node:crypto';
import { sha256, xxh64Stream } from '../../base/hashes.ts';
import { formatJson } from '../../base/json.ts';
import { findingsIn, sumCounts, type Counts } from '../results/counts.ts';
import { entryFor, formatEntry } from './entry.ts';
import { digestOf, RunFile } from './files.ts';
import type { Journal } from './journal.ts';
import type { Chunk, SweepPlan } from './plan.ts';

/** Where a ledger's lines go. */
export interface Sink {
  writeRecords(bytes: Uint8Array): void;
  writeEntry(line: string): void;
}

interface Account {
  /** From length 1. */
  readonly lengths: Counts[];
  records: number;
  /** Where the suite's shortest finding lies. */
  firstWithFindings?: Chunk;
}

/**
 * Adds up a run as its chunks arrive in order, in constant memory. Sweeping, resuming, merging and
 * auditing all go through it, which is why they cannot disagree about a total or a digest.
 */
export class Ledger {
  readonly planHash: string;
  readonly accounts: readonly Account[];
  chunks = 0;
  sink: Sink | undefined;

  readonly #entriesHash = createHash('sha256');
  readonly #recordsHash = createHash('sha256');
  #pending = { lines: 0, bytes: 0, hash: xxh64Stream() };

  constructor(
    readonly plan: SweepPlan,
    readonly planText = formatJson(plan),
  ) {
    this.planHash = sha256(planText);
    this.accounts = plan.suites.map(({ lengths, labels }) => ({
      lengths: lengths.map(() => sumCounts([], labels, 0)),
      records: 0,
    }));
  }

  /** The length at which a suite ends, going by the chunks so far. */
  lastLength(suite: number): number {
    const { must, length } = this.plan.suites[suite].suite;
    return (
      (this.plan.bail && must === 'conform' ? this.accounts[suite].firstWithFindings?.length : undefined) ??
      length
    );
  }

  /** Those of some chunks that the run needs. Each is judged when it is asked for, by the chunks entered before then. */
  *due(chunks: Iterable<Chunk>): Generator<Chunk> {
    for (const chunk of chunks) if (chunk.length <= this.lastLength(chunk.suite)) yield chunk;
  }

  /** How many records the chunk that comes next must have. */
  recordsDue(chunk: Chunk, counts: Counts): number {
    return Math.min(findingsIn(counts), this.plan.maxRecords - this.accounts[chunk.suite].records);
  }

  addRecords(bytes: Uint8Array, lines: number): void {
    this.sink?.writeRecords(bytes);
    this.#recordsHash.update(bytes);
    this.#pending.hash.update(bytes);
    this.#pending.lines += lines;
    this.#pending.bytes += bytes.length;
  }

  /** Enters a chunk, with the records added since the last one. */
  addChunk(chunk: Chunk, counts: Counts): void {
    const { lines, bytes, hash } = this.#pending;
    const entry = entryFor(this.plan, chunk, counts, { lines, bytes, xxh64: hash.digest() });
    const line = formatEntry(entry, this.planHash);
    this.sink?.writeEntry(line);
    this.#entriesHash.update(line);
    if (bytes > 0) this.#pending = { lines: 0, bytes: 0, hash: xxh64Stream() };

    const account = this.accounts[chunk.suite];
    account.lengths[chunk.length - 1] = sumCounts(
      [account.lengths[chunk.length - 1], counts],
      this.plan.suites[chunk.suite].labels,
      0,
    );
    account.records += lines;
    if (findingsIn(counts) > 0) account.firstWithFindings ??= chunk;
    this.chunks++;
  }

  /** Enters the chunk that a journal has just read, with as many of its records as are due. */
  copyChunk(chunk: Chunk, counts: Counts, journal: Journal): void {
    for (const record of journal.records(this.recordsDue(chunk, counts))) this.addRecords(record, 1);
    this.addChunk(chunk, counts);
  }

  /** The SHA-256 of each result file, and of their listing as sha256sum prints it. */
  digests(): { files: Record<string, string>; digest: string } {
    const files = {
      [RunFile.plan]: this.planHash,
      [RunFile.chunks]: this.#entriesHash.copy().digest('hex'),
      [RunFile.mismatches]: this.#recordsHash.copy().digest('hex'),
    };
    return { files, digest: digestOf(files) };
  }
}
