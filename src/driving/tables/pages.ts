// A Parquet row group, a few rows at a time. The library makes objects of a whole group at once, and pandas
// puts a million rows in one, which with their trajectories are gigabytes. So its page decoder is driven here.
import type {
  ColumnMetaData,
  Compressors,
  DecodedArray,
  ParquetParsers,
  RowGroup,
  SchemaTree,
} from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getMaxDefinitionLevel, getTreePath } from 'hyparquet/src/schema.js';
import type { Input } from './input.ts';

/** So few that their objects die young. */
const ROWS_AT_A_TIME = 64;
/** A page's header does not say how long it is. Its least and greatest values are most of it. */
const MAX_HEADER_BYTES = 2 ** 18;

interface Decoding {
  readonly input: Input;
  readonly schema: SchemaTree;
  readonly compressors: Compressors;
  readonly parsers: Partial<ParquetParsers>;
}

const NONE = new Uint8Array(0);

/** With a dictionary, its data are places in that. */
type Page = ReturnType<typeof readPage> & { readonly dictionary?: DecodedArray };

const usesDictionary = ({ data_page_header, data_page_header_v2 }: ReturnType<typeof parquetHeader>) =>
  (data_page_header ?? data_page_header_v2)?.encoding.endsWith('_DICTIONARY') === true;

function valuesOf({ data = [], dictionary }: Page, from: number, to: number): DecodedArray {
  if (!dictionary) return data.slice(from, to);
  const values: unknown[] = [];
  for (let at = from; at < to; at++) values.push(dictionary[data[at] as number]);
  return values;
}

function* pagesOf(chunk: ColumnMetaData, schemaPath: SchemaTree[], decoding: Decoding): Generator<Page> {
  const { dictionary_page_offset = 0n, data_page_offset, total_compressed_size } = chunk;
  const start = Number(dictionary_page_offset || data_page_offset);
  const end = start + Number(total_compressed_size);
  function readerAt(at: number, length: number) {
    const bytes = decoding.input.slice(at, Math.min(at + length, end));
    return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
  }
  const decoder = {
    ...chunk,
    pathInSchema: chunk.path_in_schema,
    element: schemaPath[schemaPath.length - 1].element,
    schemaPath,
    compressors: decoding.compressors,
    parsers: { ...DEFAULT_PARSERS, ...decoding.parsers },
  };
  const isInList = schemaPath.some(({ element }) => element.repetition_type === 'REPEATED');
  let dictionary: DecodedArray | undefined;
  /** Given to the library as the dictionary, so that it leaves each place as it is. */
  let places: Uint32Array | undefined;
  for (let at = start; at < end - 1;) {
    const reader = readerAt(at, MAX_HEADER_BYTES);
    const header = parquetHeader(reader);
    const size = header.compressed_page_size;
    if (!(size >= 0)) throw new Error('a page has no size');
    const body = readerAt(at + reader.offset, size);
    at += reader.offset + size;
    if (header.type === 'DICTIONARY_PAGE') {
      const { data } = readPage(body, header, decoder, undefined, 0);
      dictionary = data && convert(data, decoder);
    } else if (isInList && dictionary && usesDictionary(header)) {
      // A page of poses that repeat has millions of values, which are looked up only as their rows are taken.
      places ??= new Uint32Array(dictionary.length).map((_, place) => place);
      const page = readPage(body, header, decoder, places, 0);
      page.data = new Uint32Array(page.data as ArrayLike<number>);
      yield { ...page, dictionary };
    } else yield readPage(body, header, decoder, dictionary, 0);
  }
}

/** A column of plain values, which may be deep in lists and structs. */
class Leaf {
  readonly name: string;
  readonly #pages: Generator<Page>;
  readonly #defined: number;
  #page: Page | undefined = { skipped: 0 };
  /** The place in the page's levels, and in its values, of which a null has none. */
  #level = 0;
  #value = 0;

  constructor(chunk: ColumnMetaData, decoding: Decoding) {
    const schemaPath = getTreePath(decoding.schema, chunk.path_in_schema);
    this.name = chunk.path_in_schema.join('.');
    this.#pages = pagesOf(chunk, schemaPath, decoding);
    this.#defined = getMaxDefinitionLevel(schemaPath);
  }

  /** The values and levels of the next rows. A row begins at repetition level 0, and may cross pages. */
  take(rows: number) {
    const [data, definitions, repetitions]: [DecodedArray[], Uint8Array[], Uint8Array[]] = [[], [], []];
    let begun = 0;
    while (this.#page) {
      const { data: values = [], definitionLevels = NONE, repetitionLevels = NONE } = this.#page;
      const size = repetitionLevels.length || definitionLevels.length || values.length;
      let level = this.#level;
      let value = this.#value;
      for (; level < size; level++) {
        if ((repetitionLevels.length === 0 || repetitionLevels[level] === 0) && begun++ === rows) break;
        if (definitionLevels.length === 0 || definitionLevels[level] === this.#defined) value++;
      }
      if (value > this.#value) data.push(valuesOf(this.#page, this.#value, value));
      definitions.push(Uint8Array.from(definitionLevels.subarray(this.#level, level)));
      repetitions.push(Uint8Array.from(repetitionLevels.subarray(this.#level, level)));
      [this.#level, this.#value] = level < size ? [level, value] : [0, 0];
      if (level < size) break;
      this.#page = this.#pages.next().value as Page | undefined;
    }
    if (begun < rows) throw new Error(`the column ${this.name} is cut short`);
    return {
      data,
      skipped: 0,
      definitionLevels: Buffer.concat(definitions),
      repetitionLevels: Buffer.concat(repetitions),
    };
  }
}

export function* rowsIn(
  group: RowGroup,
  names: readonly string[],
  decoding: Decoding,
): Generator<Record<string, unknown>> {
  const parsers = { ...DEFAULT_PARSERS, ...decoding.parsers };
  const chunks = group.columns.flatMap(({ meta_data }) => meta_data ?? []);
  const columns = decoding.schema.children
    .filter(({ element }) => names.includes(element.name))
    .map((tree) => ({
      tree,
      leaves: chunks
        .filter(({ path_in_schema }) => path_in_schema[0] === tree.element.name)
        .map((chunk) => new Leaf(chunk, decoding)),
    }));
  for (let left = Number(group.num_rows); left > 0; left -= ROWS_AT_A_TIME) {
    const count = Math.min(left, ROWS_AT_A_TIME);
    const rows = Array.from({ length: count }, (): Record<string, unknown> => ({}));
    for (const { tree, leaves } of columns) {
      const isFlat = tree.children.length === 0 && tree.element.repetition_type !== 'REPEATED';
      const values: unknown[] = isFlat
        ? leaves[0].take(count).data.flatMap((part) => [...part] as unknown[])
        : assembleColumn(
            tree,
            new Map(leaves.map((leaf) => [leaf.name, leaf.take(count)])),
            parsers,
            0,
            count,
          );
      rows.forEach((row, index) => (row[tree.element.name] = values[index]));
    }
    yield* rows;
  }
}
