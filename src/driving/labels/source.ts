// Opens whatever a user holds, frames or sentences in any format, as cases.
import { statSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import { badInput, collecting } from '../../base/errors.ts';
import type { SourceOptions } from '../options.ts';
import { findColumn } from '../tables/cells.ts';
import { isRow, type Entry } from '../tables/entry.ts';
import { readInput, textOf, type Input } from '../tables/input.ts';
import { readTable } from '../tables/records.ts';
import { gatherClips, type Clips } from './clips.ts';
import { ID_NAMES, TEXT_NAMES } from './columns.ts';
import { isYaml, keyframeEntries, yamlFilesIn } from './keyframes.ts';

export interface Source {
  readonly name: string;
  /** The cases of a frames file. A file of sentences has none. */
  readonly frames: Iterable<Entry> | undefined;
  /** The sentences, which a frames file has too. */
  readonly clips: (errors: string[]) => Clips;
}

function* linesOf(input: Input): Generator<Entry> {
  const [{ name }, text] = [input, textOf(input)];
  if (text.includes('\0')) throw badInput(`${name}: not UTF-8 text; save it as UTF-8`);
  for (const [index, line] of text.split(/\r\n?|\n/).entries())
    if (line.trim() !== '') yield { place: `${name}, line ${index + 1}`, read: () => line };
}

function isFrame(record: unknown): boolean {
  if (!isRow(record) || !Array.isArray(record.events)) return false;
  return (
    'case_id' in record ||
    record.events.some((event) => isRow(event) && 'action' in event && !('cot' in event || 'coc' in event))
  );
}

/** Says whether the first record that can be read is a case of frames, and gives all the records back. */
function peek(records: Iterable<Entry>): { isFrames: boolean; all: Iterable<Entry> } {
  const rest = records[Symbol.iterator]();
  const seen: Entry[] = [];
  let first: unknown;
  for (
    let next;
    !(isRow(first) && Object.keys(first).length > 1) && seen.length < 100 && !(next = rest.next()).done;
  ) {
    seen.push(next.value);
    first = collecting([], next.value.read);
    if (isFrame(first)) break;
  }
  function* all() {
    yield* seen;
    yield* { [Symbol.iterator]: () => rest };
  }
  return { isFrames: isFrame(first), all: all() };
}

async function recordsIn({ file, textColumn, idColumn }: SourceOptions) {
  const isFolder = file !== '-' && statSync(file, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder || isYaml(file))
    return { name: file, isFrames: false, all: await keyframeEntries(isFolder ? yamlFilesIn(file) : [file]) };
  const input = readInput(file);
  const { name } = input;
  const known = [textColumn ?? TEXT_NAMES, idColumn ?? ID_NAMES, 'events'].flat();
  const table = await readTable(input, { isHeader: (cells) => findColumn(cells, known) !== undefined });
  if (table) return { name, ...peek(table.records) };
  if (textColumn) throw badInput(`${name}: there is no column ${textColumn}`);
  if (/\.[ct]sv$/i.test(name))
    throw badInput(
      `${name}: no column is known to hold the text; give the file a header, or name one with --text-column`,
    );
  return { name, isFrames: false, all: linesOf(input) };
}

export async function openSource(options: SourceOptions): Promise<Source> {
  const { name, isFrames, all } = await recordsIn(options);
  const scene = options.file === '-' ? 'stdin' : parse(basename(resolve(name))).name;
  return {
    name,
    frames: isFrames && !options.textColumn ? all : undefined,
    clips: (errors) => gatherClips(all, { file: name, name: scene }, options, errors),
  };
}
