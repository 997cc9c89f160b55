// Everything that reaches a terminal goes through here, so that users' text can only ever be text.
import { jsonPieces } from '../base/json.ts';
import { batched, inert } from '../base/text.ts';

/** Waits for a slow reader, so that a large document is never held whole. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const batch of batched(pieces)) {
    const failure = await new Promise((resolve) => process.stdout.write(inert(batch, '\n'), resolve));
    if (failure) return;
  }
}

export const print = (lines: readonly string[]) => printPieces(lines.map((line) => `${inert(line)}\n`));

export async function printJson(document: unknown): Promise<void> {
  await printPieces(jsonPieces(document));
  await printPieces(['\n']);
}

/** Progress and messages go to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${inert(message, '\n')}\n`);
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

/** A command that can be pasted into a POSIX shell. */
export function shellCommand(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
