// Everything that reaches a terminal goes through here, so that users' text can only ever be text.
import { formatJson } from '../base/json.ts';
import { inert } from '../base/text.ts';

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${inert(line)}\n`).join(''));
}

export function printJson(document: unknown): void {
  process.stdout.write(inert(formatJson(document), '\n'));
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
    numeric: cells.slice(1).every((row) => /^[\d,./%-]*$/.test(row[column])),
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
