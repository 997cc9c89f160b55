// Reads the speeds and positions in a file of motion, whichever columns it has them in.
import { badInput } from '../../base/errors.ts';
import { isEmpty, numberIn } from '../tables/cells.ts';
import { isRow, type Row } from '../tables/entry.ts';
import { readInput } from '../tables/input.ts';
import { readTable } from '../tables/records.ts';
import { microsecondsIn } from '../tables/times.ts';
import type { Point } from './path.ts';
import { columnsAmong, scalesOf, type SampleColumns, type Units } from './sample-columns.ts';
import { MICROSECONDS, speedsAlong, STILL, Trace } from './trace.ts';

/** `x` and `y` are of what the speed comes from. */
type Sample = readonly [time: number, x: number, y: number, position: Point | undefined];

/** Positions that are not those of this motion, such as zeros or degrees, say nothing of its direction. */
function agreeOnDistance(
  points: readonly Point[],
  times: readonly number[],
  speeds: readonly number[],
): boolean {
  const [implied, recorded] = [speedsAlong(points, times), speeds].map((list) =>
    list.reduce((sum, speed) => sum + speed),
  );
  return Math.abs(implied - recorded) <= recorded / 2 + (STILL * times.length) / 10;
}

function traceOf(samples: Sample[], isPosition: boolean, place: string): Trace {
  samples.sort((a, b) => a[0] - b[0]);
  const kept = samples.filter(([time, x, y], index) => {
    const before = index > 0 ? samples[index - 1] : undefined;
    if (before?.[0] !== time) return true;
    if (before[1] === x && before[2] === y) return false;
    throw badInput(
      `${place}: two different samples have the time ${time / MICROSECONDS} s; is the unit right, and is this one scene?`,
    );
  });
  if (kept.length < 2) throw badInput(`${place}: a trace needs at least two samples`);
  const times = kept.map(([time]) => time);
  const positions = kept.map(([, , , position]) => position).filter((position) => position !== undefined);
  if (isPosition) return new Trace(times, speedsAlong(positions, times), positions);
  const speeds = kept.map(([, x, y]) => Math.hypot(x, y));
  const hasPath = positions.length === kept.length && agreeOnDistance(positions, times, speeds);
  return new Trace(times, speeds, hasPath ? positions : undefined);
}

const isMissing = (value: unknown) =>
  isEmpty(value) || (typeof value === 'string' && /^\s*nan\s*$/i.test(value));

/** The numbers in two columns, or in one that holds a number or a vector. There are none in a dropout. */
function pairIn(row: Row, columns: readonly string[], place: string): Point | undefined {
  const given = row[columns[0]];
  const isVector = columns.length === 1 && Array.isArray(given);
  const x: unknown = isVector ? given[0] : given;
  const second: unknown = isVector ? given[1] : columns.length > 1 ? row[columns[1]] : undefined;
  const y = second === undefined ? 0 : second;
  const field = () => `${place}: ${columns.join(', ')}`;
  return isMissing(x) || isMissing(y) ? undefined : [numberIn(x, field), numberIn(y, field)];
}

export interface Motion {
  /** By scene, or under '' where the file names none. One that is bad does not lose the others. */
  readonly traces: ReadonlyMap<string, () => Trace>;
  readonly speedFrom: 'speed' | 'velocity' | 'positions';
}

export async function readMotion(path: string, units: Units): Promise<Motion> {
  const input = readInput(path);
  const lacking = () =>
    badInput(`${input.name}: needs a column of times, and one of speeds, or vx and vy, or x and y`);
  const table = await readTable(input, {
    isHeader: (cells) => columnsAmong(cells) !== undefined,
    choose(names) {
      const found = columnsAmong(names);
      if (!found) throw lacking();
      return [
        ...new Set([found.time, found.values, found.position, found.scene].flatMap((name) => name ?? [])),
      ];
    },
  });
  if (!table) throw lacking();
  const byScene = new Map<string, Sample[]>();
  let layout: (SampleColumns & ReturnType<typeof scalesOf>) | undefined;
  for (const { place, read } of table) {
    const row = read() as Row;
    if (!isRow(row)) throw badInput(`${place}: a sample must be an object`);
    if (!layout) {
      const columns = columnsAmong(Object.keys(row));
      if (!columns) throw lacking();
      layout = { ...columns, ...scalesOf(columns, input.name, units) };
    }
    const { time, values, position, scene, timeUnit, scale } = layout;
    const pair = pairIn(row, values, place);
    // A dropout leaves a gap, which is never taken for a missed reaction.
    if (!pair) continue;
    const id = scene ? String(row[scene]).trim() : '';
    byScene
      .getOrInsertComputed(id, () => [])
      .push([
        microsecondsIn(row[time], timeUnit, () => `${place}: ${time}`),
        pair[0] * scale,
        pair[1],
        position && pairIn(row, position, place),
      ]);
  }
  if (!layout || byScene.size === 0) throw badInput(`${input.name}: it holds no sample`);
  const { isPosition, isSpeed } = layout;
  const traces = [...byScene].map(
    ([id, samples]) =>
      [id, () => traceOf(samples, isPosition, id ? `${input.name}, scene ${id}` : input.name)] as const,
  );
  return { traces: new Map(traces), speedFrom: isSpeed ? 'speed' : isPosition ? 'positions' : 'velocity' };
}
