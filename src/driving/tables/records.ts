// A table as records, whichever of Parquet, JSON and CSV it is stored in.
import { badInput } from '../../base/errors.ts';
import { readSheet, type Sheet } from './csv.ts';
import type { Entry } from './entry.ts';
import type { Input } from './input.ts';
import { jsonEntries, looksLikeJson, type JsonOptions } from './json.ts';
import { parquetEntries, type ParquetOptions } from './parquet.ts';

export interface TableOptions extends JsonOptions, ParquetOptions {
  /** Tells a CSV file's header from the titles above it. */
  readonly isHeader: (cells: readonly string[]) => boolean;
}

function* recordsOf({ header, rows }: Sheet): Generator<Entry> {
  // A copy of this has its keys already, which is quicker than adding them, and safe for one called __proto__.
  const blank = Object.fromEntries(header.map((name) => [name, '']));
  function recordOf(cells: readonly string[] = []) {
    const record = { ...blank };
    cells.forEach((cell, column) => (record[header[column]] = cell));
    return record;
  }
  for (const { file, place, read, salvage } of rows)
    yield { file, place, read: () => recordOf(read()), salvage: () => recordOf(salvage?.()) };
}

const isParquet = ({ name, slice }: Input) =>
  slice(0, 4).toString('latin1') === 'PAR1' || /\.parquet$/i.test(name);

/** There is no table in a file that is neither Parquet nor JSON and has no header. */
export async function readTable(input: Input, options: TableOptions): Promise<Iterable<Entry> | undefined> {
  const { name } = input;
  if (isParquet(input)) return parquetEntries(input, options);
  if (/\.(jsonl?|ndjson)$/i.test(name) || looksLikeJson(input)) return jsonEntries(input, options);
  const sheet = readSheet(input, options.isHeader);
  if (!sheet) return undefined;
  const repeated = sheet.header.find(
    (column, index) => column !== '' && sheet.header.indexOf(column) < index,
  );
  if (repeated) throw badInput(`${name}: two columns are named ${repeated}`);
  return recordsOf(sheet);
}
