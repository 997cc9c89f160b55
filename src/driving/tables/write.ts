// Writes a table as CSV or Parquet, a group of rows at a time.
import { createRequire } from 'node:module';
import type * as CsvStringify from 'csv-stringify/sync';
import type * as Parquet from 'hyparquet-writer';
import { VERSION } from '../../base/package.ts';
import { inert } from '../../base/text.ts';

// Each library is loaded only by the run that writes its format.
const require = createRequire(import.meta.url);

export type Cell = string | number | boolean | null | undefined;
export type TableFormat = 'csv' | 'parquet';

/** A `key` is text that another table is joined on. */
export type ColumnType = 'key' | 'text' | 'integer' | 'number' | 'boolean';

export interface Table<Name extends string = string> {
  /** In order. Any cell may be null or absent. */
  readonly columns: Readonly<Record<Name, ColumnType>>;
  readonly rows: Iterable<Readonly<Partial<Record<Name, Cell>>>>;
}

/** What a Parquet file's footer names as its writer, before the version. */
export const PARQUET_WRITER = 'stepsweep version ';

const GROUP_ROWS = { csv: 5000, parquet: 50_000 };

const PARQUET_TYPES = {
  key: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
} as const;

/** A signed number is no formula, though csv-stringify's own escaping takes it for one. */
const FORMULA = /^(?![-+]\d+(\.\d+)?$)[-+=@\uff0b\uff0d\uff1d\uff20]/;

/** Text that can act neither as a formula nor as a terminal's escape. */
function csvText(text: string): string {
  const shown = inert(text.trim(), '\n');
  return FORMULA.test(shown) ? `'${shown}` : shown;
}

/** An id such as `-a1` must join. With no bracket, operator or space after its sign, it can call nothing. */
const isPlainKey = (key: string) => /^[\w-]+$/.test(key);

/** `isKey` says which columns are joined on. */
export function formatCsv(rows: readonly (readonly Cell[])[], isKey: readonly boolean[] = []): string {
  const string = (text: string, { index }: CsvStringify.CastingContext) =>
    isKey[index] && isPlainKey(text) ? text : csvText(text);
  const options = { quoted_match: /[;\t]/, cast: { string, boolean: String } };
  return (require('csv-stringify/sync') as typeof CsvStringify).stringify(rows as Cell[][], options);
}

/** The keys that CSV cannot hold as they are, and that therefore will not join. */
export function keysEscapedInCsv({ columns, rows }: Table): string[] {
  const names = Object.keys(columns).filter((name) => columns[name] === 'key');
  const escaped = new Set<string>();
  for (const row of rows)
    for (const key of names.map((name) => row[name]))
      if (typeof key === 'string' && !isPlainKey(key) && csvText(key) !== key) escaped.add(key);
  return [...escaped];
}

function* groupsOf<Row>(rows: Iterable<Row>, size: number): Generator<Row[]> {
  let group: Row[] = [];
  for (const row of rows) {
    if (group.push(row) < size) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

export function* csvPieces({ columns, rows }: Table): Generator<string> {
  const names = Object.keys(columns);
  const isKey = names.map((name) => columns[name] === 'key');
  yield formatCsv([names]);
  for (const group of groupsOf(rows, GROUP_ROWS.csv))
    yield formatCsv(
      group.map((row) => names.map((name) => row[name])),
      isKey,
    );
}

export function* parquetPieces({ columns, rows }: Table): Generator<Uint8Array> {
  const { ByteWriter, ParquetWriter } = require('hyparquet-writer') as typeof Parquet;
  const fields = Object.entries(columns);
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    createdBy: PARQUET_WRITER + VERSION,
    schema: [
      { name: 'root', num_children: fields.length },
      ...fields.map(([name, type]) => ({
        name,
        repetition_type: 'OPTIONAL' as const,
        ...PARQUET_TYPES[type],
      })),
    ],
  });
  // The writer counts its place in the file apart from its place in its buffer.
  function drain(): Uint8Array {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  }
  for (const group of groupsOf(rows, GROUP_ROWS.parquet)) {
    const columnData = fields.map(([name, type]) => ({
      name,
      data: group.map(({ [name]: cell = null }) =>
        type === 'integer' && cell !== null ? BigInt(cell) : cell,
      ),
    }));
    // Neither call returns a promise, since a ByteWriter never waits.
    void file.write({ columnData, rowGroupSize: group.length });
    yield drain();
  }
  void file.finish();
  yield drain();
}

export const tablePieces = (table: Table, format: TableFormat): Iterable<string | Uint8Array> =>
  format === 'csv' ? csvPieces(table) : parquetPieces(table);
