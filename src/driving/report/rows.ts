// The rows of events as a table to join onto a data set.
import { badInput } from '../../base/errors.ts';
import type { CheckResult } from '../labels/check.ts';
import type { EventRow } from '../labels/rows.ts';
import type { MotionResult } from '../motion/motion.ts';
import type { MotionRow } from '../motion/rows.ts';
import { tablePieces, type Table, type TableFormat } from '../tables/write.ts';

/** A key that is nearly right joins to nothing, or to the wrong row, so no time is rounded. */
function typeOfTimes(rows: readonly (EventRow | MotionRow)[], source: string): 'integer' | 'number' {
  const huge = rows.find(({ timestamp_us }) => Math.abs(timestamp_us ?? 0) > Number.MAX_SAFE_INTEGER);
  if (huge)
    throw badInput(
      `${source}, scene ${huge.scene}, event ${huge.event}: its time has too many digits to be kept exactly; ` +
        'if the times are nanoseconds, end the name of their column in _ns',
    );
  return rows.every(({ timestamp_us }) => Number.isInteger(timestamp_us ?? 0)) ? 'integer' : 'number';
}

export function rowTable({ rows, source }: CheckResult | MotionResult): Table {
  if (!rows) throw badInput('reportRows needs a result that was made with rows: true');
  const columns = {
    clip_id: 'key',
    timestamp_us: typeOfTimes(rows, source),
    rollout: 'key',
    scene: 'text',
    event: 'text',
    text: 'text',
    keep: 'boolean',
    verdict: 'text',
    reason: 'text',
    scene_verdict: 'text',
  } as const;
  const ofMotion = rows.some((row) => 'disagreement' in row) ? { disagreement: 'text' as const } : undefined;
  return { columns: { ...columns, ...ofMotion }, rows: rows as Table['rows'] };
}

/** A row for each event, in pieces: text for CSV, and bytes for Parquet. */
export function reportRows(
  result: CheckResult | MotionResult,
  format: TableFormat = 'csv',
): Iterable<string | Uint8Array> {
  if (!['csv', 'parquet'].includes(format)) throw badInput('reportRows: the format must be csv or parquet');
  return tablePieces(rowTable(result), format);
}
