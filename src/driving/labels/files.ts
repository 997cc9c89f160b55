// The records of a file, or of all the files in a folder that hold sentences.
import { basename } from 'node:path';
import { badInput, collecting, keepIfBadInput } from '../../base/errors.ts';
import type { ColumnOptions } from '../options.ts';
import { findColumn } from '../tables/cells.ts';
import {
  failedEntry,
  isRow,
  salvaged,
  type Batches,
  type Entry,
  type OnProgress,
  type Row,
} from '../tables/entry.ts';
import { filesIn, partitionOf } from '../tables/folders.ts';
import { readInput, textOf, type Input } from '../tables/input.ts';
import { isReport } from '../tables/own-reports.ts';
import { valueAt } from '../tables/paths.ts';
import { readTable } from '../tables/records.ts';
import { ColumnFinder, ID_NAMES, namesTrajectory, noTextColumn, TEXT_NAMES } from './columns.ts';
import { isYaml, keyframeEntry } from './keyframes.ts';
import { sentencesIn } from './logged.ts';

export interface ReadOptions extends ColumnOptions {
  /** Whether the records' trajectories are wanted. They are most of a Parquet file, and can be left undecoded. */
  readonly trajectories?: boolean;
  readonly onProgress?: OnProgress;
}

function* linesOf(input: Input): Generator<Entry> {
  const [{ name }, text] = [input, textOf(input)];
  if (text.includes('\0')) throw badInput(`${name}: not UTF-8 text; save it as UTF-8`);
  for (const [index, line] of text.split(/\r\n?|\n/).entries())
    if (line.trim() !== '') yield { file: name, place: `${name}, line ${index + 1}`, read: () => line };
}

export const ROLLOUT_FILE = /^metadata\.json$/i;
/** It lies beside a rollout, and may name its clip, but is no record. */
export const GEOMETRY_FILE = 'trajectory_plot_geometry.json';

const TABLE_FILE = /\.[ct]sv$/i;
/** The folders of AlpaSim and of the autolabeler, in which all else is a summary or a setting. */
const TOOL_KINDS = [ROLLOUT_FILE, /^cot_\d+\.ya?ml$/i];
/** The kinds of file that a folder may hold its records in. The first kind that holds any is read. */
const KINDS = [...TOOL_KINDS, /\.(jsonl?|ndjson|parquet)$/i, /\.ya?ml$/i];
/** How many files of a kind are tried. */
const TRIED_FILES = 20;
const LONGEST_QUOTE = 200;

const isOwnRows = (file: string) => /\.([ct]sv|parquet)$/i.test(file) && isReport(file, 'rows');

export class RecordReader {
  readonly #finder: ColumnFinder;

  constructor(private readonly options: ReadOptions) {
    this.#finder = new ColumnFinder(options);
  }

  /** The records of a file or, one bad file not losing the others, of a folder. */
  async *batches(path: string, isFolder: boolean): Batches {
    const { onProgress } = this.options;
    if (!isFolder) {
      yield await this.#entriesIn(path, onProgress);
      return;
    }
    const files = await this.#chooseFiles(path);
    const areRollouts = files.every((file) => ROLLOUT_FILE.test(basename(file)));
    for (const [done, file] of files.entries()) {
      try {
        yield this.#entriesOfMember(await this.#entriesIn(file), file, {
          mayHoldNoRecords: !areRollouts && /\.json$/i.test(file),
          partition: partitionOf(file, path),
        });
      } catch (error) {
        yield [failedEntry(file, error)];
      }
      onProgress?.(done + 1, files.length);
    }
  }

  /** The records of a file of a folder, unless it is a summary or a setting that lies beside the others. */
  *#entriesOfMember(
    batch: Iterable<Entry>,
    file: string,
    { mayHoldNoRecords, partition }: { mayHoldNoRecords: boolean; partition?: Row },
  ) {
    let isChecked = !mayHoldNoRecords;
    try {
      for (const entry of batch) {
        if (!isChecked && this.#isNoRecord(collecting([], entry.read))) return;
        isChecked = true;
        const widened = (record: unknown) => (isRow(record) ? { ...partition, ...record } : record);
        yield partition
          ? { ...entry, read: () => widened(entry.read()), salvage: () => widened(salvaged(entry)) }
          : entry;
      }
    } catch (error) {
      yield failedEntry(file, error);
    }
  }

  #isNoRecord(record: unknown): boolean {
    if (!isRow(record)) return record !== undefined;
    const { text, id, events } = this.#finder.of(record);
    return !(text ?? id ?? events);
  }

  async #chooseFiles(top: string): Promise<string[]> {
    const all = filesIn(top).filter((file) => basename(file) !== GEOMETRY_FILE && !isOwnRows(file));
    const kinds = KINDS.map((kind) => all.filter((file) => kind.test(basename(file)))).filter(
      ({ length }) => length,
    );
    if (kinds.length === 0)
      throw badInput(`${top} holds no YAML, JSON or Parquet file; for any other format, name the file`);
    for (const files of kinds) {
      const file = await this.#firstWithSentences(files);
      if (file === undefined) continue;
      if (!TOOL_KINDS.some((kind) => kind.test(basename(file)))) await this.#requireNoTable(top, all, file);
      return isYaml(file) ? all.filter(isYaml) : files;
    }
    throw await this.#whyNothing(top, kinds[0][0]);
  }

  async #firstWithSentences(files: readonly string[]): Promise<string | undefined> {
    for (const file of files.slice(0, TRIED_FILES)) if (await this.#holdsSentences(file)) return file;
    return undefined;
  }

  /** A table beside other records may be more of them or a summary of them, and neither guess is safe. */
  async #requireNoTable(top: string, all: readonly string[], chosen: string): Promise<void> {
    const table = await this.#firstWithSentences(all.filter((file) => TABLE_FILE.test(file)));
    if (table === undefined) return;
    throw badInput(
      `${top} holds sentences both in ${basename(chosen)} and in ${basename(table)}; name one file, or move the table out of the folder`,
    );
  }

  async #whyNothing(top: string, file: string): Promise<Error> {
    const errors: string[] = [];
    const record = await this.#firstIn(file, errors);
    const keys = isRow(record) ? Object.keys(record) : [];
    return badInput(errors.at(0) ?? `${top}: ${noTextColumn(this.options.textColumn, keys)}`);
  }

  async #firstIn(file: string, errors: string[] = []): Promise<unknown> {
    try {
      for (const { read } of await this.#entriesIn(file)) return read();
    } catch (error) {
      keepIfBadInput(errors, error);
    }
    return undefined;
  }

  async #holdsSentences(file: string): Promise<boolean> {
    if (isYaml(file)) return true;
    const record = await this.#firstIn(file);
    const columns = isRow(record) ? this.#finder.of(record) : undefined;
    return (columns?.text ?? columns?.events) !== undefined;
  }

  #worthDecoding(names: readonly string[]): string[] {
    const { trajectories, textColumn, idColumn, timeColumn } = this.options;
    const named = [textColumn, idColumn, timeColumn].flatMap((name) =>
      name ? [name, name.split('.')[0]] : [],
    );
    const isBulk = (name: string) => namesTrajectory(name) && !/(id|idx|index|sample|num|no)$/i.test(name);
    return names.filter((name) => trajectories === true || !isBulk(name) || findColumn([name], named));
  }

  async #entriesIn(path: string, onProgress?: OnProgress): Promise<Iterable<Entry>> {
    if (isYaml(path)) return [await keyframeEntry(path)];
    const input = readInput(path);
    const { textColumn, idColumn } = this.options;
    const known = [
      textColumn ?? TEXT_NAMES,
      idColumn ?? ID_NAMES,
      'events',
      textColumn?.split('.')[0] ?? [],
    ].flat();
    const table = await readTable(input, {
      choose: (names) => this.#worthDecoding(names),
      isHeader: (cells) => findColumn(cells, known) !== undefined,
      isRecord: (object) => {
        const { text } = this.#finder.of(object);
        return text !== undefined && sentencesIn(valueAt(object, text)) !== undefined;
      },
      onProgress,
    });
    if (table) return table;
    if (textColumn) throw badInput(`${input.name}: there is no column ${textColumn}`);
    if (TABLE_FILE.test(input.name))
      throw badInput(
        `${input.name}: no column is known to hold the text; give the file a header, or name one with --text-column. ` +
          `It begins "${textOf(input)
            .trimStart()
            .split(/[\r\n]/, 1)[0]
            .slice(0, LONGEST_QUOTE)}"`,
      );
    return linesOf(input);
  }
}
