// A table as records, whichever of Parquet, JSON and CSV it is stored in.
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { readSheet, type Sheet } from './csv.ts';
import type { Entry } from './entry.ts';
import type { Input } from './input.ts';
import { jsonEntries, looksLikeJson } from './json.ts';

export interface Table {
  readonly format: 'parquet' | 'json' | 'csv';
  readonly records: Iterable<Entry>;
}

interface Wanted {
  /** Tells a CSV file's header from the titles above it. */
  readonly isHeader: (cells: readonly string[]) => boolean;
  /** The columns of a Parquet file that are worth decoding. The default is all. */
  readonly choose?: (columns: readonly string[]) => string[];
}

async function parquetEntries({ name, bytes }: Input, { choose }: Wanted): Promise<Entry[]> {
  const [parquet, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const file = new Uint8Array(bytes).buffer;
  try {
    const metadata = parquet.parquetMetadata(file);
    const columns = choose?.(parquet.parquetSchema(metadata).children.map(({ element }) => element.name));
    const rows = await parquet.parquetReadObjects({ file, metadata, columns, compressors });
    return rows.map((row, index) => ({ place: `${name}, row ${index + 1}`, read: () => row }));
  } catch (error) {
    if (error instanceof StepsweepError) throw error;
    throw badInput(`${name}: not a readable Parquet file: ${messageOf(error)}`);
  }
}

function* recordsOf({ header, rows }: Sheet): Generator<Entry> {
  const recordOf = (cells: readonly string[] = []) =>
    Object.fromEntries(cells.map((cell, column) => [header[column], cell]));
  for (const { place, read, salvage } of rows)
    yield { place, read: () => recordOf(read()), salvage: () => recordOf(salvage?.()) };
}

/** There is no table in a file that is neither Parquet nor JSON and has no header. */
export async function readTable(input: Input, wanted: Wanted): Promise<Table | undefined> {
  const { name, bytes } = input;
  if (bytes.toString('latin1', 0, 4) === 'PAR1' || /\.parquet$/i.test(name))
    return { format: 'parquet', records: await parquetEntries(input, wanted) };
  if (looksLikeJson(bytes) || /\.(jsonl?|ndjson)$/i.test(name))
    return { format: 'json', records: jsonEntries(bytes, name) };
  const sheet = readSheet(input, wanted.isHeader);
  if (!sheet) return undefined;
  const repeated = sheet.header.find(
    (column, index) => column !== '' && sheet.header.indexOf(column) < index,
  );
  if (repeated) throw badInput(`${name}: two columns are named ${repeated}`);
  return { format: 'csv', records: recordsOf(sheet) };
}
