// Which keys of a record hold a sentence, its time and its scene.
import type { ColumnOptions } from '../options.ts';
import { findColumn, keyOf } from '../tables/cells.ts';
import { isRow, type Row } from '../tables/entry.ts';
import { findPath, valueAt, type Path } from '../tables/paths.ts';
import { timeUnitIn, type TimeUnit } from '../tables/times.ts';

export interface Columns {
  readonly text?: Path;
  readonly id?: Path;
  readonly time?: Path;
  readonly unit: TimeUnit;
  readonly quality?: string;
  /** A list of further records, or one as a JSON string. */
  readonly events?: string;
  /** The number or name of the rollout. */
  readonly rollout?: string;
  /** The same, unless it numbers the instants of a clip, as it does in nuScenes. */
  readonly sample?: string;
  /** Whether the record holds a trajectory, as a model's output does. */
  readonly hasTrajectory: boolean;
  /** The keys that are none of these. */
  readonly others: readonly string[];
}

const names = (words: string) => words.split(' ');
const withEndings = (words: string, endings: string) =>
  names(words).flatMap((name) => ['', ...names(endings)].map((ending) => name + ending));

export const TEXT_NAMES = names(
  'cot coc text sentence annotation reasoning effect_on_ego_behavior chain_of_thought ground_truth_trace',
);
export const ID_NAMES = names('clip_id case_id scene_id clip scene scene_name token');
const TIME_NAMES = withEndings(
  'event_start_timestamp start timestamp time start_time utime t time_now t0 t0_relative',
  'us ns ms s sec seconds',
);
const ROLLOUT_NAMES = withEndings('rollout', 'id index idx number num no');
const SAMPLE_NAMES = withEndings('sample traj_sample', 'id index idx number num no').concat(
  names('trajectory_id trajectory_index trajectory_idx traj_id traj_index traj_idx'),
);

/** Whether a key's name is that of a trajectory, or of what holds one. */
export const namesTrajectory = (key: string) => /traj|waypoints|poses|xyz|groundtruthaction/.test(keyOf(key));

function holdsTrajectory(key: string, value: unknown, depth = 0): boolean {
  if (namesTrajectory(key))
    return typeof value === 'string' ? /^\s*[[{]/.test(value) : typeof value === 'object';
  return (
    depth < 3 &&
    isRow(value) &&
    Object.keys(value).some((inner) => holdsTrajectory(inner, value[inner], depth + 1))
  );
}

/** pandas saves an index that has no name under these. It holds either row numbers or the scenes' names. */
const PANDAS_INDEX = '__index_level_0__';
const isRowNumber = (key: string, value: unknown) =>
  /^(__index_level_\d__|Unnamed: \d+)$/.test(key) && /^\d*$/.test(String(value));

/** The message for records with no column of text. `keys` are those that they have. */
export function noTextColumn(given: string | undefined, keys: readonly string[]): string {
  const cause = given ? `there is no column ${given}` : 'no column is known to hold the text';
  return `${cause}; name ${keys.length > 0 ? `one of ${keys.join(', ')}` : 'it'} with --text-column`;
}

const MAX_SHAPES = 1000;

/** Finds the columns of records, once for each shape that they come in. */
export class ColumnFinder {
  readonly #shapes = new Map<string, Columns>();
  #last = { keys: [] as string[], shape: '' };
  /** What lies under a key differs between records that have the same keys. */
  readonly #isNested: boolean;

  constructor(private readonly options: ColumnOptions) {
    this.#isNested = [options.textColumn, options.idColumn, options.timeColumn].some((name) =>
      name?.includes('.'),
    );
  }

  of(row: Row): Columns {
    const keys = Object.keys(row);
    const last = this.#last;
    const isAsBefore =
      keys.length === last.keys.length && keys.every((key, index) => key === last.keys[index]);
    if (!isAsBefore) this.#last = { keys, shape: keys.join('\0') };
    const { shape } = this.#last;
    const known = this.#shapes.get(shape);
    if (known && (!this.#isNested || this.#fits(known, row))) return known;
    if (this.#shapes.size === MAX_SHAPES) this.#shapes.clear();
    const columns = this.#among(row, known);
    this.#shapes.set(shape, columns);
    return columns;
  }

  #fits({ text, id, time }: Columns, row: Row): boolean {
    const { textColumn, idColumn, timeColumn } = this.options;
    const leads = (given?: string, path?: Path) => !given || (path && valueAt(row, path) !== undefined);
    return Boolean(leads(textColumn, text) && leads(idColumn, id) && leads(timeColumn, time));
  }

  /** A path that earlier records had, and this one lacks, is a missing value and not a missing column. */
  #among(row: Row, earlier: Columns | undefined): Columns {
    const { textColumn, idColumn, timeColumn } = this.options;
    const events = findColumn(Object.keys(row), ['events']);
    const keys = Object.keys(row).filter((key) => key !== '' && (events ?? !isRowNumber(key, row[key])));
    const find = (given: string | undefined, usual: string[]) => {
      if (given) return findPath(row, given);
      const key = findColumn(keys, usual);
      return key === undefined ? undefined : [key];
    };
    const text = find(textColumn, TEXT_NAMES) ?? earlier?.text;
    const id = find(idColumn, [...ID_NAMES, PANDAS_INDEX]) ?? earlier?.id;
    const time = find(timeColumn, TIME_NAMES) ?? earlier?.time;
    const free = keys.filter(
      (key) => ![text, id, time].some((path) => path?.length === 1 && path[0] === key),
    );
    const trajectories = free.filter((key) => holdsTrajectory(key, row[key]));
    const found = {
      events,
      quality: findColumn(free, ['quality_pass']),
      rollout: findColumn(free, ROLLOUT_NAMES),
    };
    return {
      text,
      id,
      time,
      ...found,
      sample: findColumn(free, SAMPLE_NAMES),
      unit: timeUnitIn(time?.at(-1) ?? '') ?? 'us',
      hasTrajectory: trajectories.length > 0,
      others: free.filter(
        (key) => !Object.values(found).includes(key) && !(trajectories.includes(key) && namesTrajectory(key)),
      ),
    };
  }

  /** Guessing wrongly would join separate clips, or judge events out of order. */
  doubtAbout({ id, time, others }: Columns, needs: { id: boolean; time: boolean }): string | undefined {
    const { idColumn, timeColumn } = this.options;
    const ask = (what: string, given: string | undefined, option: string) =>
      `${given ? `there is no column ${given}` : `no column is known to hold the ${what}`}; ` +
      `name it with ${option}${others.length > 0 ? `, from among ${others.join(', ')}` : ''}`;
    if (needs.id && !id && (idColumn ?? others.at(0))) return ask('scene', idColumn, '--id-column');
    const mayOrder = (key: string) =>
      needs.time && (/time|stamp|start|frame|seq|order|step|tick/i.test(key) || timeUnitIn(key));
    return !time && (timeColumn ?? others.find(mayOrder))
      ? ask('time', timeColumn, '--time-column')
      : undefined;
  }
}
