import { createRequire } from 'node:module';
import type * as CsvParse from 'csv-parse/sync';
import { badInput, messageOf } from '../../base/errors.ts';
import { isEmpty } from './cells.ts';
import type { Entry } from './entry.ts';
import { textOf, type Input } from './input.ts';

const require = createRequire(import.meta.url);

/** In order of preference, so that in a file of one column the commas stay text. */
const SEPARATORS = ['\t', '|', ';', ','];
/** How far down the header may be, below titles and empty rows. */
const HEADER_ROWS = 20;

export interface Sheet {
  readonly header: readonly string[];
  /** The rows below it that are not empty, each with a cell for every column. */
  readonly rows: Iterable<Entry<readonly string[]>>;
}

function parse(text: string, options: CsvParse.Options): string[][] {
  return (require('csv-parse/sync') as typeof CsvParse).parse(text, {
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    ...options,
  });
}

const widthOf = (cells: readonly string[]) => cells.findLastIndex((cell) => !isEmpty(cell)) + 1;

type HeaderTest = (cells: readonly string[]) => boolean;

/** The separator under which most rows fit the header, and that header's row. A title is narrower than the rows below it. */
function layoutOf(text: string, isHeader: HeaderTest) {
  const opening = text.slice(0, 2 ** 18);
  const layouts = SEPARATORS.flatMap((delimiter) => {
    const rows = parse(opening, { delimiter, to: 2 * HEADER_ROWS, skip_records_with_error: true });
    const below = (row: number) => rows.slice(row + 1).filter(widthOf);
    const isWide = (cells: string[], row: number) =>
      below(row).filter((other) => widthOf(other) > widthOf(cells)).length <= below(row).length / 2;
    const headers = [...rows.slice(0, HEADER_ROWS).keys()].filter((row) => isHeader(rows[row]));
    const row = headers.find((row) => isWide(rows[row], row)) ?? headers.at(0);
    if (row === undefined) return [];
    const width = widthOf(rows[row]);
    const fitting =
      width === 1
        ? 0
        : below(row).filter(({ length }) => length >= width && length <= rows[row].length).length;
    return [{ delimiter, row, width, fitting }];
  });
  return layouts.sort((a, b) => b.fitting - a.fitting || b.width - a.width).at(0);
}

/** A CSV file, unless none of its first rows is a header. */
export function readSheet(input: Input, isHeader: HeaderTest): Sheet | undefined {
  const [{ name }, text] = [input, textOf(input)];
  const layout = layoutOf(text, isHeader);
  if (!layout) return undefined;
  let records: string[][];
  try {
    records = parse(text, { delimiter: layout.delimiter });
  } catch (error) {
    throw badInput(`${name}: not valid CSV: ${messageOf(error)}`);
  }
  const written = records[layout.row];
  const header = written.slice(0, widthOf(written)).map((cell) => cell.trim());
  function* rows(first: number): Generator<Entry<readonly string[]>> {
    for (let row = first; row < records.length; row++) {
      const cells = records[row];
      // A row that has been read need not stay in memory.
      records[row] = written;
      if (cells.every(isEmpty) || written.every((cell, column) => cell === cells[column])) continue;
      const place = `${name}, row ${row + 1}`;
      const read = () => {
        if (cells.length === header.length) return cells;
        if (cells.slice(header.length).every(isEmpty))
          return header.map((_, column) => cells.at(column) ?? '');
        throw badInput(`${place}: it has more cells than the header; quote a value that holds the separator`);
      };
      yield { file: name, place, read, salvage: () => cells.slice(0, header.length) };
    }
  }
  return { header, rows: rows(layout.row + 1) };
}
