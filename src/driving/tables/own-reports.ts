// Tells a report of ours from any other file, so that it may be replaced and is never read as data.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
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

function textAt(path: string, position: number): string {
  const [file, bytes] = [openSync(path, 'r'), Buffer.alloc(END_BYTES)];
  const length = readSync(file, bytes, { position });
  closeSync(file);
  return bytes.toString('latin1', 0, length);
}

export function isReport(path: string, kind: ReportKind): boolean {
  try {
    if (!isParquet(path, kind)) return textAt(path, 0).startsWith(OPENINGS[kind]);
    const footer = textAt(path, Math.max(statSync(path).size - END_BYTES, 0));
    return footer.endsWith('PAR1') && footer.includes(PARQUET_WRITER);
  } catch {
    // Whoever wants its contents gives the cause.
    return false;
  }
}
