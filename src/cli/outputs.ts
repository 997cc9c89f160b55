// Where reports go. One may replace an earlier report, but never any other file.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { badInput } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { tell } from './terminal.ts';

/** How each kind of report begins. */
const OPENINGS = {
  html: '<!doctype html>\n<html lang="en" data-generator="stepsweep">',
  csv: 'scene,verdict,expectation,review,',
};
type Kind = keyof typeof OPENINGS;

const isStandardOutput = (path: string | undefined) => path === '' || path === '-';

function requireFree(path: string, kind: Kind): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  const opening = Buffer.alloc(OPENINGS[kind].length);
  if (stats.isFile()) {
    const file = openSync(path, 'r');
    readSync(file, opening);
    closeSync(file);
  }
  if (opening.toString() !== OPENINGS[kind])
    throw badInput(`${path} already exists and is no earlier report, so it was left alone`);
}

/**
 * Checks the destinations before any work is done. The function that it returns writes the files,
 * and gives the report that is for standard output, if one is.
 */
export function reportWriter(paths: Partial<Record<Kind, string>>, json: unknown) {
  const wanted = Object.entries(paths as Record<string, string | undefined>).flatMap(([kind, path]) =>
    path === undefined ? [] : [[kind as Kind, path] as const],
  );
  if (wanted.filter(([, path]) => isStandardOutput(path)).length + Number(json === true) > 1)
    throw badInput('only one of --json, --csv and --html can go to standard output; give the others a file');
  if (new Set(wanted.map(([, path]) => path)).size < wanted.length)
    throw badInput('--csv and --html name the same file');
  for (const [kind, path] of wanted) if (!isStandardOutput(path)) requireFree(path, kind);
  return (reports: Partial<Record<Kind, Iterable<string>>>) => {
    for (const [kind, path] of wanted) {
      if (isStandardOutput(path)) continue;
      writeAtomically(path, reports[kind] ?? '');
      tell(`Wrote ${path}`);
    }
    return wanted.flatMap(([kind, path]) => (isStandardOutput(path) ? [reports[kind]] : [])).at(0);
  };
}
