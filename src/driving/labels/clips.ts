// Gathers records of sentences, flat or with a list of events, into clips.
import { badInput, collecting } from '../../base/errors.ts';
import { parseJson } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import type { ColumnOptions } from '../options.ts';
import { booleanIn, isEmpty, microsecondsIn, nameIn } from '../tables/cells.ts';
import { forEachEntry, isRow, type Batches, type Entry, type Row } from '../tables/entry.ts';
import { valueAt, type Path } from '../tables/paths.ts';
import { ColumnFinder } from './columns.ts';
import { sortByTime } from './frames.ts';
import { sentencesIn } from './logged.ts';
import { scenesOf, type Gathered } from './rollouts.ts';

export interface Sentence<Attached = unknown> {
  readonly text: string;
  /** In microseconds. */
  readonly time?: number;
  readonly qualityPass?: boolean;
  /** Which of several alternatives for one clip and instant this is. */
  readonly rollout?: string;
  readonly attached?: Attached;
}

/** The sentences of one scene, in order of time. */
export interface Clip<Attached = unknown> {
  readonly id: string;
  /** The data's own id, where alternative rollouts make several scenes of one clip. */
  readonly clipId?: string;
  readonly sentences: readonly Sentence<Attached>[];
}

export interface Clips<Attached = unknown> {
  readonly clips: readonly Clip<Attached>[];
  /** How many records had no sentence. */
  readonly noText: number;
}

/**
 * Makes what a sentence keeps of its record, which is in hand only now. A record of which something is kept
 * counts as a model's output. `index` is the sentence's place among the `count` that the record lists.
 */
export type Attach<Attached> = (
  row: Row,
  entry: Entry,
  sentence: Sentence & { clip: string; index: number; count: number },
) => Attached;

export interface GatherOptions<Attached> extends ColumnOptions {
  /** The source, for messages. */
  readonly name: string;
  /** The scene of a file's records that name none. */
  readonly sceneOf: (file: string) => string;
  readonly isFolder: boolean;
  readonly attach?: Attach<Attached>;
}

/** What NVIDIA's autolabeler writes where it has nothing to say. */
const NOMINAL = /^<NOMINAL>$/i;

const MAX_SENTENCES = 2_000_000;

const fieldAt = (place: string, path: Path) => () => `${place}: ${path.join('.')}`;

/** Where a sentence is, and what it takes from the record around it. */
interface Setting<Attached> {
  readonly clip: string;
  readonly entry: Entry;
  readonly place: string;
  readonly sentences: Gathered<Attached>[];
  readonly rollout?: string;
  readonly sample?: string;
}

class Gatherer<Attached> {
  readonly sentences = new Map<string, Gathered<Attached>[]>();
  readonly broken = new Set<string | undefined>();
  /** The place of the record at hand, from 1, which names a clip that has no other name. */
  number = 0;
  /** Why the columns cannot be told apart, which is the whole file's fault. */
  doubt: string | undefined;
  count = 0;
  noText = 0;
  /** The keys of a record that had no column of text, until one has. */
  withoutText: readonly string[] | undefined = [];
  readonly #outer: ColumnFinder;
  readonly #inner: ColumnFinder;

  constructor(private readonly options: GatherOptions<Attached>) {
    [this.#outer, this.#inner] = [new ColumnFinder(options), new ColumnFinder(options)];
  }

  add(record: unknown, entry: Entry): void {
    const row = rowIn(record, entry.place);
    const columns = this.#outer.of(row);
    const id = this.#idOf(row, entry);
    if (id === undefined)
      throw badInput(`${entry.place}: ${columns.id?.join('.') ?? ''}: a scene needs a name`);
    const sentences = this.sentences.get(id) ?? [];
    this.sentences.set(id, sentences);
    const place = `${entry.place}, scene ${id}`;
    const setting = { clip: id, entry, place, sentences, ...namesIn(row, this.#outer, place) };
    const events =
      columns.events && !columns.text
        ? eventsIn(row[columns.events], `${place}: ${columns.events}`)
        : undefined;
    if (!events) this.#addSentences(row, this.#outer, setting);
    else if (events.length === 0) this.noText++;
    events?.forEach((event, index) => {
      const within = `${place}, event ${index}`;
      const inner = rowIn(event, within);
      const { rollout = setting.rollout, sample = setting.sample } = namesIn(inner, this.#inner, within);
      this.#addSentences(inner, this.#inner, { ...setting, place: within, rollout, sample });
    });
  }

  /** A clip that has lost a sentence must not be judged on the rest. */
  lose(record: unknown, entry: Entry): void {
    this.broken.add(collecting([], () => this.#idOf(isRow(record) ? record : {}, entry)));
  }

  #idOf(row: Row, { file, place }: Entry): string | undefined {
    const { id, events } = this.#outer.of(row);
    if (id) return nameIn(valueAt(row, id), fieldAt(place, id));
    return events ? `${this.number}` : this.options.sceneOf(file);
  }

  #addSentences(row: Row, finder: ColumnFinder, setting: Setting<Attached>): void {
    const { clip, entry, place, sentences, rollout, sample } = setting;
    const columns = finder.of(row);
    if (columns.text) this.withoutText = undefined;
    else this.withoutText &&= Object.keys(row);
    const listed = columns.text ? sentencesIn(valueAt(row, columns.text)) : [];
    if (!listed) throw badInput(`${place}: ${columns.text?.join('.') ?? ''}: must be text`);
    const isSaid = (text: string) => text !== '' && !NOMINAL.test(text);
    if (!listed.some(isSaid)) {
      this.noText++;
      return;
    }
    const { quality, unit, hasTrajectory } = columns;
    // A file of one record names its scene, unless it may be one sentence of a story told by a folder.
    const { isFolder, idColumn } = this.options;
    const isAlone = entry.place === entry.file && !idColumn && (hasTrajectory || !isFolder);
    this.doubt ??= finder.doubtAbout(columns, {
      id: finder === this.#outer && !isAlone,
      time: !hasTrajectory || sentences.length > 0,
    });
    const written = columns.time && valueAt(row, columns.time);
    const time =
      columns.time && !isEmpty(written)
        ? microsecondsIn(written, unit, fieldAt(place, columns.time))
        : undefined;
    const qualityPass = quality ? booleanIn(row[quality], fieldAt(place, [quality])) : undefined;
    // One sentence said several times is one, unless each has a trajectory to answer for.
    const texts = hasTrajectory || new Set(listed).size > 1 ? listed : listed.slice(0, 1);
    const count = texts.length;
    // With no times, the records of a named rollout are its steps, in the file's order.
    const isStep = rollout !== undefined && time === undefined;
    for (const [index, text] of texts.entries()) {
      if (!isSaid(text)) {
        this.noText++;
        continue;
      }
      const attached = this.options.attach?.(row, entry, { clip, text, time, qualityPass, index, count });
      const isOutput = count > 1 || (!isStep && (hasTrajectory || attached !== undefined));
      sentences.push({ text, time, qualityPass, rollout, sample, isOutput, attached });
      this.count++;
    }
  }
}

function namesIn(row: Row, finder: ColumnFinder, place: string) {
  const { rollout, sample } = finder.of(row);
  // pandas writes a column of whole numbers as 1.0 once it has a gap.
  const under = (key?: string) =>
    key ? nameIn(row[key], fieldAt(place, [key]))?.replace(/^(\d+)\.0+$/, '$1') : undefined;
  return { rollout: under(rollout), sample: under(sample) };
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

/** Bad records and scenes are added to `errors`. */
export async function gatherClips<Attached>(
  records: Batches,
  options: GatherOptions<Attached>,
  errors: string[],
): Promise<Clips<Attached>> {
  const { name } = options;
  const gatherer = new Gatherer(options);
  const tooMany = () =>
    badInput(`${name}: more than the limit of ${grouped(MAX_SENTENCES)} sentences; split it by scene`);
  await forEachEntry(records, errors, (entry) => {
    const before = errors.length;
    if (gatherer.count > MAX_SENTENCES) throw tooMany();
    gatherer.number++;
    const record = collecting(errors, entry.read);
    if (errors.length === before) collecting(errors, () => gatherer.add(record, entry));
    if (errors.length > before) gatherer.lose(record ?? entry.salvage?.(), entry);
  });
  if (gatherer.count > MAX_SENTENCES) throw tooMany();
  if (gatherer.doubt) throw badInput(`${name}: ${gatherer.doubt}`);
  if (gatherer.withoutText?.length) {
    const cause = options.textColumn
      ? `there is no column ${options.textColumn}`
      : 'no column is known to hold the text';
    throw badInput(`${name}: ${cause}; name one of ${gatherer.withoutText.join(', ')} with --text-column`);
  }
  const clips: Clip<Attached>[] = [];
  const taken = new Set(gatherer.sentences.keys());
  for (const [id, gathered] of gatherer.sentences) {
    gatherer.sentences.delete(id);
    if (gatherer.broken.has(id)) continue;
    const sorted = collecting(errors, () => sortByTime(gathered, ({ time }) => time, `${name}, scene ${id}`));
    if (sorted) for (const scene of scenesOf(id, sorted, taken)) clips.push(scene);
  }
  return { clips, noText: gatherer.noText };
}
