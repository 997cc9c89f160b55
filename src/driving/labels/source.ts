// Opens whatever a user holds, frames or sentences in any format, as cases.
import { basename, dirname, extname, relative, resolve } from 'node:path';
import { collecting } from '../../base/errors.ts';
import type { SourceOptions } from '../options.ts';
import { isRow, type Batches, type Entry } from '../tables/entry.ts';
import { isFolder } from '../tables/folders.ts';
import { TypedTime } from '../tables/times.ts';
import type { Attach, Clips } from './clips.ts';
import { RecordReader, ROLLOUT_FILE, type ReadOptions } from './files.ts';
import { gatherClips } from './gather.ts';

/** It can be read once, as frames or as clips. */
export interface Source {
  readonly name: string;
  /** The cases of a frames file. A file of sentences has none. */
  readonly frames: Batches | undefined;
  /** The sentences, which a frames file has too. */
  readonly clips: <Attached = undefined>(
    errors: string[],
    attach?: Attach<Attached>,
  ) => Promise<Clips<Attached>>;
}

/** A table keeps a list as a JSON string, where it has no lists. */
function eventsOf({ events }: Record<string, unknown>): unknown {
  try {
    return typeof events === 'string' ? JSON.parse(events) : events;
  } catch {
    return events;
  }
}

function isFrame(record: unknown): boolean {
  const events = isRow(record) && eventsOf(record);
  if (!isRow(record) || !Array.isArray(events)) return false;
  return (
    ('case_id' in record && events === record.events) ||
    events.some((event) => isRow(event) && 'action' in event && !('cot' in event || 'coc' in event))
  );
}

/** A value of Parquet as JSON would hold it. A struct has every field of its column, and those it lacks are null. */
function asJson(value: unknown, key?: string): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof TypedTime) return value.microseconds;
  if (Array.isArray(value)) return value.map((item) => asJson(item));
  if (!isRow(value)) return Number.isNaN(value) ? null : value;
  const fields = Object.entries(value).filter(([, part]) => key !== 'boundary' || isRow(part));
  return Object.fromEntries(fields.map(([name, part]) => [name, asJson(part ?? null, name)]));
}

async function* framesIn(batches: Batches): Batches {
  function* converted(batch: Iterable<Entry>): Generator<Entry> {
    for (const entry of batch) {
      const read = () => {
        const record = entry.read();
        if (!isRow(record)) return record;
        const found = typeof record.events === 'string' ? { ...record, events: eventsOf(record) } : record;
        return entry.isTyped ? asJson(found) : found;
      };
      yield { ...entry, read };
    }
  }
  for await (const batch of batches) yield converted(batch);
}

const PEEKED_RECORDS = 100;

/** Says whether the first record that can be read is a case of frames, and gives all the records back. */
async function peek(batches: Batches): Promise<{ isFrames: boolean; all: Batches }> {
  const later = batches[Symbol.asyncIterator]();
  const seen: Entry[] = [];
  let rest: Iterator<Entry> = [].values();
  let first: unknown;
  while (
    !(isRow(first) && Object.keys(first).length > 1) &&
    !isFrame(first) &&
    seen.length < PEEKED_RECORDS
  ) {
    const next = rest.next();
    if (next.done) {
      const batch = await later.next();
      if (batch.done) break;
      rest = batch.value[Symbol.iterator]();
    } else {
      seen.push(next.value);
      first = collecting([], next.value.read);
    }
  }
  async function* all(): Batches {
    yield seen;
    yield { [Symbol.iterator]: () => rest };
    yield* { [Symbol.asyncIterator]: () => later };
  }
  return { isFrames: isFrame(first), all: all() };
}

/** A file's path in its source, with no extension. A rollout's metadata.json goes by its folder. */
function sceneOf(file: string, folder?: string): string {
  const path = resolve(file);
  const named = ROLLOUT_FILE.test(basename(path))
    ? dirname(path)
    : path.slice(0, path.length - extname(path).length);
  return (folder && relative(folder, named).replaceAll('\\', '/')) ?? basename(named);
}

export async function openSource(
  options: SourceOptions,
  reading: Pick<ReadOptions, 'trajectories' | 'onProgress'> = {},
): Promise<Source> {
  const { file } = options;
  const name = file === '-' ? 'standard input' : file;
  const folder = file !== '-' && isFolder(file) ? file : undefined;
  const reader = new RecordReader({ ...options, ...reading });
  const { isFrames, all } = await peek(reader.batches(file, folder !== undefined));
  const own = file === '-' ? 'stdin' : sceneOf(file);
  // The shards of a table are one table, and other files are a scene each.
  const naming = {
    name,
    isFolder: folder !== undefined,
    sceneOf: (path: string) => (folder && !/\.parquet$/i.test(path) && sceneOf(path, folder)) || own,
  };
  return {
    name,
    frames: isFrames && !options.textColumn ? framesIn(all) : undefined,
    clips: (errors, attach) => gatherClips(all, { ...options, ...naming, attach }, errors),
  };
}
