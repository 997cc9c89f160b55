// Reads back chunks.jsonl and mismatches.jsonl, for as long as they agree with the plan and each other.
import { join } from 'node:path';
import { xxh64Stream } from '../../base/hashes.ts';
import { grouped } from '../../base/text.ts';
import { parseEntry, type Entry } from './entry.ts';
import { RunFile } from './files.ts';
import type { Ledger } from './ledger.ts';
import { linesOf, take } from './lines.ts';
import type { Chunk } from './plan.ts';

export class Journal {
  /** How much of each file has been found sound. */
  readonly sound = { entryBytes: 0, recordBytes: 0 };

  readonly #entries;
  /** Records are read twice, to check them and then to use them, so that none has to be held. */
  readonly #checked;
  readonly #used;
  #entryLine = 0;
  #recordLine = 0;
  #unused = 0;

  constructor(
    folder: string,
    private readonly ledger: Pick<Ledger, 'plan' | 'planHash'>,
  ) {
    this.#entries = linesOf(join(folder, RunFile.chunks));
    this.#checked = linesOf(join(folder, RunFile.mismatches));
    this.#used = linesOf(join(folder, RunFile.mismatches));
  }

  /** The entry of the chunk that should come next, or else what is wrong. */
  next(chunk: Chunk): Entry | string {
    this.#skipUnused();
    const name = this.ledger.plan.suites[chunk.suite].suite.name;
    const which = `chunk ${chunk.index} (${name}, ranks ${grouped(chunk.from)} to ${grouped(chunk.to - 1)})`;
    const line = this.#entries.next().value;
    if (!line) return `${RunFile.chunks}: ${which} is missing`;
    const place = `${RunFile.chunks}, line ${++this.#entryLine}`;
    const entry = parseEntry(line.toString(), this.ledger.planHash);
    if (!entry) return `${place}: the entry for ${which} was altered, is torn, or belongs to another plan`;
    if (entry.chunk > chunk.index) return `${place}: ${which} is missing`;
    if (entry.chunk < chunk.index) return `${place}: chunk ${entry.chunk} is repeated or out of place`;
    const covers =
      entry.suite === name &&
      entry.length === chunk.length &&
      entry.from === `${chunk.from}` &&
      entry.to === `${chunk.to}`;
    if (!covers || entry.counts.sequences !== chunk.to - chunk.from)
      return `${place}: does not cover ${which}`;

    const hash = xxh64Stream();
    let [lines, bytes] = [0, 0];
    for (const record of take(this.#checked, entry.records.lines)) {
      hash.update(record);
      lines++;
      bytes += record.length;
    }
    if (
      lines !== entry.records.lines ||
      bytes !== entry.records.bytes ||
      hash.digest() !== entry.records.xxh64
    ) {
      const span = `lines ${grouped(this.#recordLine + 1)} to ${grouped(this.#recordLine + entry.records.lines)}`;
      return `${RunFile.mismatches}, ${span}: a record of ${which} was dropped, added or altered`;
    }
    this.#recordLine += lines;
    this.#unused = lines;
    this.sound.entryBytes += line.length;
    this.sound.recordBytes += bytes;
    return entry;
  }

  /** The first records of the entry just read. */
  *records(count: number): Generator<Buffer> {
    for (const record of take(this.#used, Math.min(count, this.#unused))) {
      this.#unused--;
      yield record;
    }
  }

  /** What, if anything, is left in the files after the last chunk. */
  excess(): string | undefined {
    if (this.#entries.next().value)
      return `${RunFile.chunks}, line ${this.#entryLine + 1}: a chunk that is not in the plan`;
    if (this.#checked.next().value)
      return `${RunFile.mismatches}, line ${grouped(this.#recordLine + 1)}: a record of no chunk`;
    return undefined;
  }

  #skipUnused(): void {
    for (; this.#unused > 0; this.#unused--) this.#used.next();
  }
}
