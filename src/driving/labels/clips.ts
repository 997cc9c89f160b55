// Gathers records of sentences, flat or with a list of events, into clips.
import { badInput, collecting } from '../../base/errors.ts';
import { parseJson } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import type { ColumnOptions } from '../options.ts';
import { booleanIn, isEmpty, microsecondsIn } from '../tables/cells.ts';
import { isRow, type Entry, type Row } from '../tables/entry.ts';
import { ColumnFinder } from './columns.ts';
import { sortByTime } from './frames.ts';

export interface Sentence {
  readonly text: string;
  /** In microseconds. */
  readonly time?: number;
  readonly qualityPass?: boolean;
  /** Which of several alternatives for one clip and instant this is. */
  readonly rollout?: string;
}

/** The sentences of one scene, in order of time. */
export interface Clip {
  readonly id: string;
  /** The data's own id, where alternative rollouts make several scenes of one clip. */
  readonly clipId?: string;
  readonly sentences: readonly Sentence[];
}

export interface Clips {
  readonly clips: readonly Clip[];
  /** How many records had no sentence. */
  readonly noText: number;
}

/** What NVIDIA's autolabeler writes where it has nothing to say. */
const NOMINAL = /^\s*<NOMINAL>\s*$/i;

const MAX_SENTENCES = 2_000_000;

class Gatherer {
  readonly sentences = new Map<string, Sentence[]>();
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

  constructor(
    private readonly name: string,
    options: ColumnOptions,
  ) {
    [this.#outer, this.#inner] = [new ColumnFinder(options), new ColumnFinder(options)];
  }

  add(record: unknown, place: string): void {
    const row = rowIn(record, place);
    const columns = this.#outer.of(row);
    const id = this.#idOf(row);
    if (id === undefined) throw badInput(`${place}: ${columns.id ?? ''}: a scene needs a name`);
    const sentences = this.sentences.get(id) ?? [];
    this.sentences.set(id, sentences);
    const named = `${place}, scene ${id}`;
    const events =
      columns.events && !columns.text
        ? eventsIn(row[columns.events], `${named}: ${columns.events}`)
        : undefined;
    if (!events) this.#addSentence(row, this.#outer, named, sentences);
    else if (events.length === 0) this.noText++;
    events?.forEach((event, index) =>
      this.#addSentence(event, this.#inner, `${named}, event ${index}`, sentences),
    );
  }

  /** A clip that has lost a sentence must not be judged on the rest. */
  lose(record: unknown): void {
    this.broken.add(this.#idOf(isRow(record) ? record : {}));
  }

  #idOf(row: Row): string | undefined {
    const { id, events } = this.#outer.of(row);
    if (!id) return events ? `${this.number}` : this.name;
    return ['string', 'number', 'bigint'].includes(typeof row[id]) && !isEmpty(row[id])
      ? String(row[id]).trim()
      : undefined;
  }

  #addSentence(record: unknown, finder: ColumnFinder, place: string, sentences: Sentence[]): void {
    const row = rowIn(record, place);
    const columns = finder.of(row);
    if (columns.text) this.withoutText = undefined;
    else this.withoutText &&= Object.keys(row);
    const text = columns.text && row[columns.text];
    if (isEmpty(text) || (typeof text === 'string' && NOMINAL.test(text))) {
      this.noText++;
      return;
    }
    if (typeof text !== 'string') throw badInput(`${place}: ${columns.text ?? ''}: must be text`);
    this.doubt ??= finder.doubtAbout(columns, finder === this.#outer);
    const { time = '', quality = '', unit } = columns;
    this.count++;
    sentences.push({
      text: text.trim(),
      time:
        time && !isEmpty(row[time]) ? microsecondsIn(row[time], unit, () => `${place}: ${time}`) : undefined,
      qualityPass: quality ? booleanIn(row[quality], () => `${place}: ${quality}`) : undefined,
    });
  }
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

/** Records that name no scene make one scene, called `name`. Bad records and scenes are added to `errors`. */
export function gatherClips(
  records: Iterable<Entry>,
  { file, name }: { file: string; name: string },
  options: ColumnOptions,
  errors: string[],
): Clips {
  const gatherer = new Gatherer(name, options);
  collecting(errors, () => {
    for (const { place, read, salvage } of records) {
      const before = errors.length;
      if (gatherer.count > MAX_SENTENCES) break;
      gatherer.number++;
      const record = collecting(errors, read);
      if (errors.length === before) collecting(errors, () => gatherer.add(record, place));
      if (errors.length > before) gatherer.lose(record ?? salvage?.());
    }
  });
  if (gatherer.count > MAX_SENTENCES)
    throw badInput(`${file}: more than the limit of ${grouped(MAX_SENTENCES)} sentences; split it by scene`);
  if (gatherer.doubt) throw badInput(`${file}: ${gatherer.doubt}`);
  if (gatherer.withoutText?.length) {
    const cause = options.textColumn
      ? `there is no column ${options.textColumn}`
      : 'no column is known to hold the text';
    throw badInput(`${file}: ${cause}; name one of ${gatherer.withoutText.join(', ')} with --text-column`);
  }
  const clips: Clip[] = [];
  for (const [id, sentences] of gatherer.sentences) {
    if (gatherer.broken.has(id)) continue;
    collecting(errors, () =>
      clips.push({ id, sentences: sortByTime(sentences, ({ time }) => time, `${file}, scene ${id}`) }),
    );
  }
  return { clips, noText: gatherer.noText };
}
