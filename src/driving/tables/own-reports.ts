// Tells a report of ours from any other file, so that it may be replaced and is never read as data.
import { statSync } from 'node:fs';
import { readRange } from '../../base/files.ts';
import { PARQUET_WRITER } from './write.ts';

/** How each kind of report begins, where it is text. */
const OPENINGS = {
  html: '<!doctype html>\n<html lang="en" data-generator="stepsweep">',
  csv: 'scene,verdict,expectation,review,',
  rows: 'clip_id,timestamp_us,rollout,scene,event,text,keep,verdict,reason,',
};
export type ReportKind = keyof typeof OPENINGS;

/** Enough of either end of a file to tell who wrote it. */
const END_BYTES = 512;

export const isParquet = (path: string, kind: ReportKind) =>
  kind === 'rows' && /\.(parquet|parq|pq)$/i.test(path);

export function isReport(path: string, kind: ReportKind): boolean {
  try {
    const { size } = statSync(path);
    const textAt = (start: number) =>
      readRange(path, start, Math.min(start + END_BYTES, size)).toString('latin1');
    if (!isParquet(path, kind)) return textAt(0).startsWith(OPENINGS[kind]);
    const footer = textAt(Math.max(size - END_BYTES, 0));
    return footer.endsWith('PAR1') && footer.includes(PARQUET_WRITER);
  } catch {
    // Whoever wants its contents gives the cause.
    return false;
  }
}
