// Gathers records of sentences, flat or with a list of events, into clips.
import { badInput, collecting } from '../../base/errors.ts';
import { parseJson } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import type { ColumnOptions } from '../options.ts';
import { booleanIn, isEmpty, nameIn } from '../tables/cells.ts';
import { forEachEntry, isRow, salvaged, type Batches, type Entry, type Row } from '../tables/entry.ts';
import { valueAt, type Path } from '../tables/paths.ts';
import { microsecondsIn } from '../tables/times.ts';
import type { Attach, Clip, Clips } from './clips.ts';
import { ColumnFinder, noTextColumn, type Columns } from './columns.ts';
import { sortByTime } from './frames.ts';
import { sentencesIn } from './logged.ts';
import { splitByRollout, type Gathered } from './rollouts.ts';

export interface GatherOptions<Attached> extends ColumnOptions {
  /** The source, for messages. */
  readonly name: string;
  /** The scene of a file's records that name none. */
  readonly sceneOf: (file: string) => string;
  readonly isFolder: boolean;
  readonly attach?: Attach<Attached>;
}

const MAX_SENTENCES = 2_000_000;

/** `<NOMINAL>` is what NVIDIA's autolabeler writes where it has nothing to say. */
const isSaid = (text: string) => text !== '' && !/^<NOMINAL>$/i.test(text);

const fieldAt = (place: string, path: Path) => () => `${place}: ${path.join('.')}`;

/** Where a sentence is, and what it takes from the record around it. */
interface Context {
  readonly clip: string;
  readonly entry: Entry;
  readonly place: string;
  readonly isNested: boolean;
  readonly rollout?: string;
  readonly sample?: string;
}

function rowIn(record: unknown, place: string): Row {
  if (typeof record === 'string') return { text: record };
  if (isRow(record)) return record;
  throw badInput(`${place}: must be an object that holds a sentence`);
}

function eventsIn(value: unknown, place: string): unknown[] {
  const events = isEmpty(value) ? null : typeof value === 'string' ? parseJson(value, place) : value;
  if (events === null || Array.isArray(events)) return events ?? [];
  throw badInput(`${place}: must be a list of events`);
}

class Gatherer<Attached> {
  readonly #sentences = new Map<string, Gathered<Attached>[]>();
  /** The first error of each clip that has one. A clip that has lost a sentence must not be judged on the rest. */
  readonly #broken = new Map<string, string>();
  readonly #outer: ColumnFinder;
  readonly #inner: ColumnFinder;
  /** What is wrong with the record at hand. The rest of it is still read, so that its events keep their rows. */
  #faults: string[] = [];
  #records = 0;
  #count = 0;
  #noText = 0;
  /** Why the columns cannot be told apart, which is the whole file's fault. */
  #doubt: string | undefined;
  /** The keys of a record that had no column of text, until one has. */
  #withoutText: readonly string[] | undefined = [];

  constructor(
    private readonly options: GatherOptions<Attached>,
    private readonly errors: string[],
  ) {
    this.#outer = new ColumnFinder(options);
    this.#inner = new ColumnFinder(options);
  }

  add(entry: Entry): void {
    this.#requireRoom();
    this.#records++;
    const row = this.#attempt(() => rowIn(entry.read(), entry.place)) ?? salvaged(entry);
    const columns = this.#outer.of(row);
    const clip = this.#attempt(() => this.#clipOf(row, columns, entry));
    if (clip !== undefined) this.#addRecord(row, columns, clip, entry);
    if (this.#faults.length === 0) return;
    const [fault] = this.#faults;
    this.#faults = [];
    this.errors.push(fault);
    if (clip !== undefined) this.#broken.getOrInsert(clip, fault);
  }

  finish(): Clips<Attached> {
    const { name, textColumn } = this.options;
    this.#requireRoom();
    if (this.#doubt) throw badInput(`${name}: ${this.#doubt}`);
    if (this.#withoutText?.length) throw badInput(`${name}: ${noTextColumn(textColumn, this.#withoutText)}`);
    const clips: Clip<Attached>[] = [];
    const taken = new Set(this.#sentences.keys());
    for (const [id, sentences] of this.#sentences) {
      this.#sentences.delete(id);
      const broken = this.#broken.get(id);
      const isSorted = collecting(broken ? [] : this.errors, () =>
        sortByTime(sentences, ({ time }) => time, `${name}, scene ${id}`),
      );
      const error = broken ?? (isSorted ? undefined : this.errors.at(-1));
      for (const scene of splitByRollout(id, sentences, taken))
        clips.push(error ? { ...scene, error } : scene);
    }
    return { clips, noText: this.#noText };
  }

  #attempt<T>(work: () => T): T | undefined {
    return collecting(this.#faults, work);
  }

  /** A bad record is counted as an error instead. */
  #countNoText(): void {
    if (this.#faults.length === 0) this.#noText++;
  }

  #requireRoom(): void {
    if (this.#count > MAX_SENTENCES)
      throw badInput(
        `${this.options.name}: more than the limit of ${grouped(MAX_SENTENCES)} sentences; split it by scene`,
      );
  }

  /** With no column for it, a list of events goes by its record's number, and a sentence by its file. */
  #clipOf(row: Row, { id, events }: Columns, { file, place }: Entry): string {
    if (!id) return events ? `${this.#records}` : this.options.sceneOf(file);
    const name = nameIn(valueAt(row, id), fieldAt(place, id));
    if (name === undefined) throw badInput(`${place}: ${id.join('.')}: a scene needs a name`);
    return name;
  }

  #nameUnder(key: string | undefined, row: Row, place: string): string | undefined {
    if (!key) return undefined;
    // pandas writes a column of whole numbers as 1.0 once it has a gap.
    return this.#attempt(() => nameIn(row[key], fieldAt(place, [key])))?.replace(/^(\d+)\.0+$/, '$1');
  }

  #addRecord(row: Row, columns: Columns, clip: string, entry: Entry): void {
    const place = `${entry.place}, scene ${clip}`;
    const rollout = this.#nameUnder(columns.rollout, row, place);
    const sample = this.#nameUnder(columns.sample, row, place);
    const key = columns.text ? undefined : columns.events;
    const events = key ? this.#attempt(() => eventsIn(row[key], `${place}: ${key}`)) : undefined;
    this.#sentences.getOrInsert(clip, []);
    if (!events) this.#addSentences(row, columns, { clip, entry, place, isNested: false, rollout, sample });
    else if (events.length === 0) this.#countNoText();
    events?.forEach((event, index) => {
      const within = `${place}, event ${index}`;
      const inner = this.#attempt(() => rowIn(event, within)) ?? {};
      const own = this.#inner.of(inner);
      this.#addSentences(inner, own, {
        clip,
        entry,
        place: within,
        isNested: true,
        rollout: this.#nameUnder(own.rollout, inner, within) ?? rollout,
        sample: this.#nameUnder(own.sample, inner, within) ?? sample,
      });
    });
  }

  /** The sentences of a row, which are none if it says nothing. A bad row that has a key gives an empty one. */
  #textsIn(row: Row, { text, id, time, hasTrajectory }: Columns, place: string): string[] {
    const listed = text ? sentencesIn(valueAt(row, text)) : [];
    if (!listed) this.#faults.push(`${place}: ${text?.join('.') ?? ''}: must be text`);
    if (text) this.#withoutText = undefined;
    // One sentence said several times is one, unless each has a trajectory to answer for.
    if (listed?.some(isSaid))
      return hasTrajectory || listed.some((other) => other !== listed[0]) ? listed : [listed[0]];
    if (this.#faults.length > 0) return (id ?? time) ? [''] : [];
    this.#withoutText &&= Object.keys(row);
    this.#noText++;
    return [];
  }

  #addSentences(
    row: Row,
    columns: Columns,
    { clip, entry, place, isNested, rollout, sample }: Context,
  ): void {
    const texts = this.#textsIn(row, columns, place);
    if (texts.length === 0) return;
    const sentences = this.#sentences.getOrInsert(clip, []);
    const { time: timePath, quality, unit, hasTrajectory } = columns;
    const { isFolder, idColumn, attach } = this.options;
    // A file of one record names its scene, unless it may be one sentence of a story told by a folder.
    const isAlone = entry.place === entry.file && !idColumn && (hasTrajectory || !isFolder);
    if (this.#faults.length === 0)
      this.#doubt ??= this.#outer.doubtAbout(columns, {
        id: !isNested && !isAlone,
        time: !hasTrajectory || sentences.length > 0,
      });
    const written = timePath && valueAt(row, timePath);
    const time =
      timePath && !isEmpty(written)
        ? this.#attempt(() => microsecondsIn(written, unit, fieldAt(place, timePath)))
        : undefined;
    const qualityPass = quality
      ? this.#attempt(() => booleanIn(row[quality], fieldAt(place, [quality])))
      : undefined;
    const count = texts.length;
    // With no times, the records of a named rollout are its steps, in the file's order.
    const isStep = rollout !== undefined && time === undefined;
    texts.forEach((text, index) => {
      if (count > 1 && !isSaid(text)) {
        this.#countNoText();
        return;
      }
      const attached =
        attach && this.#faults.length === 0
          ? this.#attempt(() => attach(row, entry, { clip, text, time, qualityPass, index, count }))
          : undefined;
      const isOutput = count > 1 || (!isStep && (hasTrajectory || attach !== undefined));
      sentences.push({ text, time, qualityPass, rollout, sample, isOutput, attached });
      this.#count++;
    });
  }
}

/** Bad records and scenes are added to `errors`. */
export async function gatherClips<Attached>(
  records: Batches,
  options: GatherOptions<Attached>,
  errors: string[],
): Promise<Clips<Attached>> {
  const gatherer = new Gatherer(options, errors);
  await forEachEntry(records, errors, (entry) => gatherer.add(entry));
  return gatherer.finish();
}
