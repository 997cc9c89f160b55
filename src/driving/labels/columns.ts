// Which keys of a record hold a sentence, its time and its scene.
import type { ColumnOptions } from '../options.ts';
import { findColumn, timeUnitIn, type TimeUnit } from '../tables/cells.ts';
import type { Row } from '../tables/entry.ts';

export interface Columns {
  readonly text?: string;
  readonly id?: string;
  readonly time?: string;
  readonly unit: TimeUnit;
  readonly quality?: string;
  /** A list of further records, or one as a JSON string. */
  readonly events?: string;
  /** The keys that are none of these. */
  readonly others: readonly string[];
}

const names = (words: string) => words.split(' ');
export const TEXT_NAMES = names('cot coc text sentence annotation reasoning effect_on_ego_behavior');
export const ID_NAMES = names('clip_id case_id scene_id clip scene scene_name __index_level_0__');
const TIME_NAMES = names('event_start_timestamp start timestamp time start_time utime t').flatMap((name) =>
  ['', 'us', 'ns', 'ms', 's', 'sec', 'seconds'].map((unit) => name + unit),
);

/** Finds the columns of records, once for each shape that they come in. */
export class ColumnFinder {
  #last: { keys: string[]; columns: Columns } | undefined;

  constructor(private readonly options: ColumnOptions) {}

  of(row: Row): Columns {
    const keys = Object.keys(row);
    const last = this.#last;
    if (last?.keys.length === keys.length && keys.every((key, index) => key === last.keys[index]))
      return last.columns;
    return (this.#last = { keys, columns: this.#among(keys) }).columns;
  }

  #among(keys: readonly string[]): Columns {
    const { textColumn, idColumn, timeColumn } = this.options;
    const find = (given: string | undefined, usual: string[]) => findColumn(keys, given ? [given] : usual);
    const found = {
      text: find(textColumn, TEXT_NAMES),
      id: find(idColumn, ID_NAMES),
      time: find(timeColumn, TIME_NAMES),
      quality: findColumn(keys, ['quality_pass']),
      events: findColumn(keys, ['events']),
    };
    const others = keys.filter((key) => key !== '' && !Object.values(found).includes(key));
    return { ...found, unit: timeUnitIn(found.time ?? '') ?? 'us', others };
  }

  /** Guessing wrongly would join separate clips, or judge events out of order. */
  doubtAbout({ id, time, others }: Columns, needsId: boolean): string | undefined {
    const { idColumn, timeColumn } = this.options;
    const ask = (what: string, given: string | undefined, option: string) =>
      `${given ? `there is no column ${given}` : `no column is known to hold the ${what}`}; ` +
      `name it with ${option}${others.length > 0 ? `, from among ${others.join(', ')}` : ''}`;
    if (needsId && !id && (idColumn ?? others.at(0))) return ask('scene', idColumn, '--id-column');
    const mayOrder = (key: string) =>
      /time|stamp|start|frame|seq|order|step|tick/i.test(key) || timeUnitIn(key);
    return !time && (timeColumn ?? others.find(mayOrder))
      ? ask('time', timeColumn, '--time-column')
      : undefined;
  }
}
