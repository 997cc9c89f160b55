import type { History } from '../domain/space.ts';
import type { Parameters } from '../subject/define.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Comparison } from './outcome.ts';
import { isTagged } from './values.ts';

/** A line of mismatches.jsonl. */
export interface MismatchRecord extends Comparison {
  readonly suite: string;
  readonly parameters: Parameters;
  readonly rank: string;
  readonly events: History;
}

export function recordLine(
  { name, parameters }: Pick<Suite, 'name' | 'parameters'>,
  rank: number | string,
  events: History,
  comparison: Comparison,
): string {
  const record: MismatchRecord = { suite: name, parameters, rank: String(rank), events, ...comparison };
  return `${JSON.stringify(record)}\n`;
}

export const rankOfRecord = (line: Uint8Array) =>
  BigInt((JSON.parse(Buffer.from(line).toString()) as MismatchRecord).rank);

/** A run of format 1 may hold text where a record now has a tagged value, and a longer message for a throw. */
function matches(stored: unknown, fresh: unknown, key = ''): boolean {
  if (typeof stored === 'string' && isTagged(fresh)) return fresh.$ !== 'undefined' || stored === 'undefined';
  if (key === 'message' && typeof stored === 'string' && typeof fresh === 'string')
    return (
      stored.replace(/ \(events and module-level values are read-only\)$/, '') ===
      fresh.replace(/ \(events are read-only\)$/, '')
    );
  if (typeof stored !== 'object' || typeof fresh !== 'object' || !stored || !fresh) return stored === fresh;
  const keys = Object.keys(stored);
  return (
    keys.length === Object.keys(fresh).length &&
    keys.every((inner) => matches(Reflect.get(stored, inner), Reflect.get(fresh, inner), inner))
  );
}

/** Whether some stored lines say what running their sequences again gave. */
export function sameRecords(stored: string, fresh: string): boolean {
  const parsed = (lines: string): unknown => JSON.parse(`[${lines.trimEnd().replaceAll('\n', ',')}]`);
  try {
    return stored === fresh || matches(parsed(stored), parsed(fresh));
  } catch {
    return false;
  }
}
