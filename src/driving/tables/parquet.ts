// The rows of a Parquet file, decoded as they are asked for.
import type { FileMetaData, SchemaElement, SchemaTree } from 'hyparquet';
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { durationsIn } from './arrow.ts';
import { isEmpty } from './cells.ts';
import type { Entry, OnProgress } from './entry.ts';
import type { Input } from './input.ts';
import { TypedTime, type TimeUnit } from './times.ts';

export interface ParquetOptions {
  /** The columns that are worth decoding. The default is all. */
  readonly choose?: (columns: readonly string[]) => string[];
  readonly onProgress?: OnProgress;
}

/** The value of a column that is in the file, but was not decoded. */
const UNREAD = Object.freeze({});

/** The library's own dates keep only milliseconds. */
const parsers = {
  timestampFromMilliseconds: (count: bigint) => new TypedTime(count, 'ms'),
  timestampFromMicroseconds: (count: bigint) => new TypedTime(count, 'us'),
  timestampFromNanoseconds: (count: bigint) => new TypedTime(count, 'ns'),
};

const UNITS = { MILLIS: 'ms', MICROS: 'us', NANOS: 'ns' } as const;

function timeOfDayUnit({ logical_type, converted_type }: SchemaElement): TimeUnit | undefined {
  if (logical_type?.type === 'TIME') return UNITS[logical_type.unit];
  if (converted_type === 'TIME_MILLIS') return 'ms';
  return converted_type === 'TIME_MICROS' ? 'us' : undefined;
}

type Decode = (value: never) => unknown;

const wholeDecimal = (value: Uint8Array | bigint | number) =>
  value instanceof Uint8Array
    ? BigInt.asIntN(8 * value.length, BigInt(`0x${Buffer.from(value).toString('hex')}`))
    : value;

/** DuckDB's INTERVAL: months, which have no one length, then days and milliseconds. */
function interval(value: Uint8Array): unknown {
  const [months, days, milliseconds] = [0, 4, 8].map((at) => Buffer.from(value).readUInt32LE(at));
  return months > 0 ? `${months} months` : new TypedTime(days * 86_400_000 + milliseconds, 'ms');
}

/** Takes over the types that the library refuses or rounds, by hiding them from it. */
function takeOverTypes(metadata: FileMetaData, columns: readonly SchemaTree[]): Map<string, Decode> {
  const arrow = metadata.key_value_metadata?.find(({ key }) => key === 'ARROW:schema')?.value;
  const durations = arrow ? durationsIn(arrow) : undefined;
  const decoders = new Map<string, Decode>();
  for (const { element } of columns) {
    const { name, type, converted_type, scale } = element;
    const unit = durations?.get(name) ?? timeOfDayUnit(element);
    if (unit) decoders.set(name, (count: bigint) => new TypedTime(count, unit));
    else if (converted_type === 'INTERVAL') decoders.set(name, interval);
    else if (converted_type === 'DECIMAL' && !scale && type !== 'BYTE_ARRAY')
      decoders.set(name, wholeDecimal);
  }
  const own = new Set(columns.map(({ element }) => element).filter(({ name }) => decoders.has(name)));
  for (const element of metadata.schema)
    if (own.has(element) || element.converted_type === 'INTERVAL' || element.converted_type === 'BSON')
      element.converted_type = element.logical_type = undefined;
  return decoders;
}

const unreadable = (name: string, error: unknown) =>
  error instanceof StepsweepError
    ? error
    : badInput(`${name}: not a readable Parquet file: ${messageOf(error)}`);

export async function parquetEntries(
  input: Input,
  { choose, onProgress }: ParquetOptions,
): Promise<Iterable<Entry>> {
  const { name, size, slice } = input;
  const [parquet, { compressors }, { rowsIn }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
    import('./pages.ts'),
  ]);
  function* entriesOf(metadata: FileMetaData): Generator<Entry> {
    try {
      const schema = parquet.parquetSchema(metadata);
      const names = schema.children.map(({ element }) => element.name);
      const columns = choose?.(names) ?? names;
      const unread = names.filter((column) => !columns.includes(column));
      const decoders = [...takeOverTypes(metadata, schema.children)];
      let done = 0;
      for (const group of metadata.row_groups)
        for (const row of rowsIn(group, columns, { input, schema, compressors, parsers })) {
          for (const [column, decode] of decoders)
            if (!isEmpty(row[column])) row[column] = decode(row[column] as never);
          for (const column of unread) row[column] = UNREAD;
          yield { file: name, place: `${name}, row ${++done}`, read: () => row, isTyped: true };
          onProgress?.(done, Number(metadata.num_rows));
        }
    } catch (error) {
      throw unreadable(name, error);
    }
  }
  const file = {
    byteLength: size,
    slice: (start: number, end = size) => new Uint8Array(slice(start, end)).buffer,
  };
  try {
    return entriesOf(await parquet.parquetMetadataAsync(file));
  } catch (error) {
    throw unreadable(name, error);
  }
}
