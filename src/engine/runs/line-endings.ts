// Pins and digests are hashes of bytes, which Git's autocrlf changes.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { integrityFailure } from '../../base/errors.ts';
import { writeFailure } from '../../base/files.ts';
import { RunFile } from './files.ts';
import { linesOf } from './lines.ts';

/** Tells Git to leave alone the files that match some patterns. Rules that the folder has already are kept. */
export function keepLineEndings(folder: string, ...patterns: string[]): void {
  const path = join(folder, '.gitattributes');
  try {
    const before = existsSync(path) ? readFileSync(path, 'utf8') : '';
    const known = before.split(/\r?\n/);
    const rules = patterns.map((pattern) => `${pattern} -text`).filter((rule) => !known.includes(rule));
    if (rules.length === 0) return;
    const comment = '# stepsweep hashes bytes, so no checkout may convert line endings.';
    appendFileSync(path, `${before && '\n'}${[comment, ...rules].join('\n')}\n`);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export function requireOriginalLineEndings(folder: string): void {
  const converted = [RunFile.plan, RunFile.chunks, RunFile.mismatches]
    .map((name) => join(folder, name))
    .find((path) => linesOf(path).next().value?.toString().endsWith('\r\n'));
  if (converted === undefined) return;
  throw integrityFailure(
    `${converted}: its line endings were changed from LF to CRLF, as Git's autocrlf does. ` +
      `Put a .gitattributes with the line "* -text" in ${folder}, and check the run out again`,
  );
}
