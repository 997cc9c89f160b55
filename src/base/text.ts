/** 1234567 as "1,234,567", without loading locale data, which is slow to start. */
export const grouped = (count: number | bigint | string) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number | bigint, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${Number(count) === 1 ? singular : plural}`;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(2)} s`;
  if (seconds < 120) return `${seconds.toFixed(0)} s`;
  if (seconds < 7200) return `${(seconds / 60).toFixed(0)} min`;
  if (seconds < 172_800) return `${(seconds / 3600).toFixed(1)} h`;
  return `${grouped(Math.round(seconds / 86_400))} days`;
}

/** Control characters, and the marks that reorder text, written as escapes. */
export function inert(text: string, keep = ''): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) =>
    keep.includes(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Joins small pieces of text into ones that are worth a write each. Bytes pass as they are. */
export function* batched<Piece extends string | Uint8Array>(
  pieces: Iterable<Piece>,
): Generator<Piece | string> {
  let batch = '';
  for (const piece of pieces) {
    if (typeof piece === 'string' && (batch += piece).length < 2 ** 16) continue;
    yield batch;
    batch = '';
    if (typeof piece !== 'string') yield piece;
  }
  yield batch;
}

/** Rows as aligned columns. A column of numbers is set to the right. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => inert(cell)));
  const columns = cells[0].map((_, column) => ({
    width: cells.reduce((width, row) => Math.max(width, row[column].length), 0),
    numeric: cells.slice(1).every((row) => /^[\d,./%() ≠-]*$/.test(row[column])),
  }));
  const pad = (cell: string, column: number) =>
    cell[columns[column].numeric ? 'padStart' : 'padEnd'](columns[column].width);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
