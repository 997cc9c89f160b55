// Writes a run's folder. summary.json comes last and whole, so only a finished run ever has one.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { badInput, integrityFailure, StepsweepError } from '../../base/errors.ts';
import { writeAtomically, writeFailure } from '../../base/files.ts';
import { firstDifference, formatJson } from '../../base/json.ts';
import { RunFile } from './files.ts';
import type { Sink } from './ledger.ts';
import { keepLineEndings, requireOriginalLineEndings } from './line-endings.ts';
import { lock, type Lock } from './lock.ts';
import type { Shard } from '../options.ts';

export interface Contents {
  readonly planText: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly shard?: Shard;
  /** Continue the run that the folder holds, if any. Otherwise it must hold none. */
  readonly resume?: boolean;
}

/** Records are gathered into writes of about this size. */
const BUFFER_BYTES = 2 ** 18;

const failureIn = (path: string, error: unknown) =>
  error instanceof StepsweepError ? error : writeFailure(path, error);

export class RunFolder implements Sink {
  #files: { entries: number; records: number } | undefined;
  #entries = '';
  #records: Uint8Array[] = [];
  #recordBytes = 0;

  private constructor(
    readonly path: string,
    private readonly held: Lock,
  ) {}

  static async open(path: string, contents: Contents): Promise<RunFolder> {
    let folder: RunFolder | undefined;
    try {
      mkdirSync(path, { recursive: true });
      folder = new RunFolder(path, await lock(path));
      folder.#prepare(contents);
      return folder;
    } catch (error) {
      folder?.close();
      throw failureIn(path, error);
    }
  }

  /** Cuts the journal back to the part that is sound, and opens it for more. */
  openJournal({ entryBytes, recordBytes } = { entryBytes: 0, recordBytes: 0 }): void {
    this.#writing(() => {
      rmSync(this.#pathOf(RunFile.summary), { force: true });
      const open = (name: string, length: number) => {
        const file = openSync(this.#pathOf(name), 'a');
        // By its path: Windows cannot truncate through a descriptor that was opened for appending.
        truncateSync(this.#pathOf(name), length);
        return file;
      };
      this.#files = {
        entries: open(RunFile.chunks, entryBytes),
        records: open(RunFile.mismatches, recordBytes),
      };
    });
  }

  writeRecords(bytes: Uint8Array): void {
    this.#records.push(bytes);
    if ((this.#recordBytes += bytes.length) >= BUFFER_BYTES) this.flush();
  }

  writeEntry(line: string): void {
    this.#entries += line;
  }

  /** The writes block, which is the back-pressure: nothing more is asked for until the disk has taken this. */
  flush(): void {
    const files = this.#files;
    if (!files) return;
    this.#writing(() => {
      // Records go first, so that an entry is never on the disk without them.
      if (this.#recordBytes > 0) writeFileSync(files.records, Buffer.concat(this.#records));
      writeFileSync(files.entries, this.#entries);
    });
    [this.#entries, this.#records, this.#recordBytes] = ['', [], 0];
  }

  finish(summary: object): void {
    this.flush();
    this.held.check();
    writeAtomically(this.#pathOf(RunFile.summary), formatJson(summary));
  }

  /** Ends a run that has no journal. */
  finishWith(records: string, summary: object): void {
    this.held.check();
    writeAtomically(this.#pathOf(RunFile.mismatches), records);
    this.finish(summary);
  }

  close(): void {
    for (const file of Object.values(this.#files ?? {})) closeSync(file);
    this.#files = undefined;
    this.held.release();
  }

  #pathOf(name: string): string {
    return join(this.path, name);
  }

  #prepare({ planText, files, shard, resume }: Contents): void {
    const read = (name: string) =>
      existsSync(this.#pathOf(name)) ? readFileSync(this.#pathOf(name), 'utf8') : undefined;
    if (resume) requireOriginalLineEndings(this.path);
    const [storedPlan, shardText] = [read(RunFile.plan), shard && formatJson(shard)];
    if (storedPlan === undefined) {
      const inTheWay = Object.values(RunFile).find(
        (name) => name !== RunFile.shard && existsSync(this.#pathOf(name)),
      );
      if (inTheWay) throw badInput(`${this.path} already holds ${inTheWay}; choose another --out`);
      // Everything else can be made again after a power cut.
      if (shardText) writeAtomically(this.#pathOf(RunFile.shard), shardText, { flush: true });
      writeAtomically(this.#pathOf(RunFile.plan), planText, { flush: true });
    } else if (!resume) {
      throw badInput(
        `${this.path} already holds a run; choose another --out, or continue a sweep with --resume`,
      );
    } else if (storedPlan !== planText) {
      const change = planChange(storedPlan, planText);
      const refusal = /^(pins|packages)\b/.test(change) ? integrityFailure : badInput;
      throw refusal(`${this.path} holds a run of a different plan, so it cannot be resumed: ${change}`);
    }
    if (read(RunFile.shard) !== shardText)
      throw badInput(`${this.path} holds a different shard of this plan`);

    // The folder may hold the user's own files too.
    keepLineEndings(
      this.path,
      ...Object.values(RunFile).map((name) => (name === RunFile.subjects ? `/${name}/**` : `/${name}`)),
    );
    for (const [name, bytes] of files) {
      const path = join(this.path, RunFile.subjects, name);
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, bytes);
    }
  }

  #writing<T>(work: () => T): T {
    try {
      this.held.check();
      return work();
    } catch (error) {
      throw failureIn(this.path, error);
    }
  }
}

/** Holds a run's folder, if there is one, for as long as some work takes. */
export async function withFolder<T>(
  path: string | undefined,
  contents: Contents,
  work: (folder?: RunFolder) => Promise<T>,
): Promise<T> {
  const folder = path === undefined ? undefined : await RunFolder.open(path, contents);
  try {
    return await work(folder);
  } finally {
    folder?.close();
  }
}

export function planChange(before: string, after: string): string {
  try {
    return (
      firstDifference(JSON.parse(before), JSON.parse(after), ['was', 'is now']) ??
      'it is formatted differently'
    );
  } catch {
    return `${RunFile.plan} is not valid JSON`;
  }
}
