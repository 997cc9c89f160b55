// Parquet has no type for a duration. pandas, Polars and pyarrow store a bare integer, and keep its unit in
// an Arrow schema beside it, which is a FlatBuffer laid out by Arrow's Message.fbs and Schema.fbs.
import type { TimeUnit } from './times.ts';

/** The length of the marker and the size that come before a message. */
const PREFIX = 8;
const SLOTS = { header: 2, fields: 1, name: 0, typeKind: 2, type: 3, unit: 0 };
const DURATION = 18;
const UNITS: readonly TimeUnit[] = ['s', 'ms', 'us', 'ns'];

/** The unit of each column that is a duration. */
export function durationsIn(base64: string): Map<string, TimeUnit> {
  const whole = Buffer.from(base64, 'base64');
  const bytes = whole.subarray(whole.readInt32LE(0) === -1 ? PREFIX : PREFIX / 2);
  const follow = (at: number) => at + bytes.readUInt32LE(at);
  /** Where a table's field is, or 0 if it has its default. */
  function find(table: number, slot: number): number {
    const layout = table - bytes.readInt32LE(table);
    const entry = 4 + 2 * slot;
    const offset = entry < bytes.readUInt16LE(layout) ? bytes.readUInt16LE(layout + entry) : 0;
    return offset && table + offset;
  }
  const child = (table: number, slot: number) => follow(find(table, slot));

  const durations = new Map<string, TimeUnit>();
  const fields = child(child(follow(0), SLOTS.header), SLOTS.fields);
  for (let index = 1; index <= bytes.readUInt32LE(fields); index++) {
    const field = follow(fields + 4 * index);
    if (bytes[find(field, SLOTS.typeKind)] !== DURATION) continue;
    const [name, unit] = [child(field, SLOTS.name), find(child(field, SLOTS.type), SLOTS.unit)];
    durations.set(
      bytes.toString('utf8', name + 4, name + 4 + bytes.readUInt32LE(name)),
      unit ? UNITS[bytes.readInt16LE(unit)] : 'ms',
    );
  }
  return durations;
}
