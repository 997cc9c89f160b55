// Everything that reaches a terminal goes through here, so that users' text can only ever be text.
import { codeOf, unfinished } from '../base/errors.ts';
import { causeOf } from '../base/files.ts';
import { jsonPieces } from '../base/json.ts';
import { batched, inert } from '../base/text.ts';

/** Waits for a slow reader, so that a large document is never held whole. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const batch of batched(pieces)) {
    const failure = await new Promise((resolve) => process.stdout.write(inert(batch, '\n'), resolve));
    // A reader that has seen enough, such as `head`, is no fault.
    if (codeOf(failure) === 'EPIPE') return;
    if (failure) throw unfinished(`cannot write to standard output: ${causeOf(failure)}`);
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

/** A command that can be pasted into a POSIX shell. */
export function shellCommand(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
