// Where reports go. One may replace an earlier report, but never any other file.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { badInput } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { counted } from '../base/text.ts';
import { isParquet, isReport, type ReportKind } from '../driving/tables/own-reports.ts';
import { csvPieces, keysEscapedInCsv, parquetPieces, type Table } from '../driving/tables/write.ts';
import { tell } from './terminal.ts';

interface Reports {
  readonly html?: Iterable<string>;
  readonly csv?: Iterable<string>;
  readonly rows?: Table;
}

const isStandardOutput = (path: string) => path === '' || path === '-';

function requireFree(path: string, kind: ReportKind): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && (stats.size === 0 || isReport(path, kind))))
    throw badInput(`${path} already exists and is no earlier report, so it was left alone`);
}

function textOf(reports: Reports, kind: ReportKind): Iterable<string> {
  if (kind !== 'rows') return reports[kind] ?? '';
  if (!reports.rows) return '';
  const escaped = keysEscapedInCsv(reports.rows);
  if (escaped.length > 0)
    tell(
      `${counted(escaped.length, 'id')}, such as ${escaped[0]}, had to be escaped for CSV and will not join; a .parquet file keeps every id as it is.`,
    );
  return csvPieces(reports.rows);
}

/**
 * Checks the destinations before any work is done. The function that it returns writes the files,
 * and gives the report that is for standard output, if one is.
 */
export function reportWriter(paths: Partial<Record<ReportKind, string>>, json: unknown) {
  const wanted = Object.entries(paths as Record<string, string | undefined>).flatMap(([kind, path]) =>
    path === undefined ? [] : { kind: kind as ReportKind, path },
  );
  const printed = wanted.filter(({ path }) => isStandardOutput(path)).map(({ kind }) => kind);
  const files = wanted.filter(({ path }) => !isStandardOutput(path));
  const rivals = [...(json === true ? ['json'] : []), ...printed].map((name) => `--${name}`);
  if (rivals.length > 1)
    throw badInput(`only one of ${rivals.join(' and ')} can go to standard output; give the others a file`);
  for (const { kind, path } of files) {
    const twin = files.find((other) => other.kind !== kind && resolve(other.path) === resolve(path));
    if (twin) throw badInput(`--${twin.kind} and --${kind} name the same file`);
    requireFree(path, kind);
  }
  return (reports: Reports) => {
    for (const { kind, path } of files) {
      const { rows } = reports;
      writeAtomically(path, rows && isParquet(path, kind) ? parquetPieces(rows) : textOf(reports, kind));
      tell(`Wrote ${path}`);
    }
    return printed.map((kind) => textOf(reports, kind)).at(0);
  };
}
