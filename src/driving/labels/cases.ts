// The cases of a source, one at a time: its frames as they are, or frames extracted from its sentences.
import { badInput, collecting } from '../../base/errors.ts';
import { remembering } from '../../base/memo.ts';
import { counted, grouped } from '../../base/text.ts';
import { forEachEntry } from '../tables/entry.ts';
import type { Clip } from './clips.ts';
import { stopsOrYields } from './extraction/actions.ts';
import { readScene, readSentence, type ReadStep } from './extraction/reading.ts';
import { framesOf } from './extraction/scene.ts';
import { parseCase, type Case, type Event } from './frames.ts';
import { likelyCause, mostlyMisread } from './misreading.ts';
import type { Source } from './source.ts';

/** What became of a source. Nothing in it goes uncounted. */
export interface Intake {
  /** Whether the frames came from the extractor. */
  extracted: boolean;
  events: number;
  /** Records with no sentence. */
  noText: number;
  /** Sentences with no recognised action. What they say of a target still counts. */
  noAction: number;
  /** Those of them in which nothing else was understood either. */
  readonly unread: { readonly scene: string; readonly event: string }[];
  /** Stops and yields that name nothing that can clear, and so create no obligation. */
  noTarget: number;
  /** Scenes with no text, or with no recognised action, which have no verdict. */
  readonly unjudged: { readonly id: string; readonly cause: 'no text' | 'no recognised action' }[];
  /** The parts of the source that were bad, and are left out. */
  readonly errors: string[];
}

/** Takes a case, with those of its events that had no recognised action. It may refuse it as bad input. */
type Use = (found: Case, silent: ReadonlySet<Event>) => void;
/** Hears of the sentences of a scene that has no verdict. */
type Skip = (clip: Clip, cause: string) => void;

const MAX_SENTENCE_LENGTH = 10_000;

export function requireShort(text: string, place: string): void {
  if (text.length > MAX_SENTENCE_LENGTH)
    throw badInput(`${place}: text: longer than the limit of ${grouped(MAX_SENTENCE_LENGTH)} characters`);
}

export class Cases {
  readonly intake: Intake = {
    extracted: false,
    events: 0,
    noText: 0,
    noAction: 0,
    unread: [],
    noTarget: 0,
    unjudged: [],
    errors: [],
  };
  readonly read = remembering((text): readonly ReadStep[] => readSentence(text));
  /** The sentences that had no part in any verdict. */
  readonly #notUnderstood: string[] = [];

  constructor(private readonly source: Source) {}

  async forEach(use: Use, skip?: Skip): Promise<void> {
    const { frames } = this.source;
    if (!frames) {
      await this.forEachExtracted(use, skip);
      return;
    }
    const { errors } = this.intake;
    const ids = new Set<string>();
    let number = 0;
    await forEachEntry(frames, errors, ({ place, read }) => {
      number++;
      collecting(errors, () => {
        const found = parseCase(read(), place, number);
        if (ids.size === ids.add(found.case_id).size)
          throw badInput(`${place}, case ${found.case_id}: case_id: it is used twice`);
        use(found, new Set());
        this.intake.events += found.events.length;
      });
    });
  }

  /** The same from the sentences alone. */
  async forEachExtracted(use: Use, skip?: Skip): Promise<void> {
    const { intake } = this;
    const { clips, noText } = await this.source.clips(intake.errors);
    Object.assign(intake, { extracted: true, noText });
    for (const clip of clips) {
      const before = intake.errors.length;
      collecting(intake.errors, () => this.#extract(clip, use, skip));
      if (intake.errors.length > before) skip?.(clip, intake.errors[before]);
    }
  }

  get ok(): boolean {
    return this.intake.errors.length === 0;
  }

  /** A source of which little or nothing could be used is an error, never a pass. `count` is how many cases were. */
  conclude(count: number, done: string): void {
    const { errors, events, noText, noAction } = this.intake;
    const lost = this.#notUnderstood;
    if (count > 0) {
      // First, since a long list of errors is cut short.
      errors.unshift(...mostlyMisread(this.source.name, lost, events));
      return;
    }
    const cause = lost.length > events / 2 ? likelyCause(lost) : undefined;
    const causes = [
      ...(noText > 0 ? [`${counted(noText, 'record')} had no text`] : []),
      ...(noAction > 0 ? [`${counted(noAction, 'sentence')} had no recognised action`] : []),
    ];
    const summary = `${this.source.name}: nothing could be ${done}${errors.length > 0 ? '' : `: ${causes.join(', and ') || 'it is empty'}`}`;
    throw badInput([...errors.slice(0, 20), cause ? `${summary}. ${cause}` : summary].join('\n'));
  }

  #extract(clip: Clip, use: Use, skip?: Skip): void {
    const { intake } = this;
    const { id, sentences } = clip;
    for (const [index, { text }] of sentences.entries())
      requireShort(text, `${this.source.name}, scene ${id}, event e${index}`);
    const readings = readScene(
      sentences.map(({ text }) => text),
      this.read,
    );
    const silent = readings.filter(([{ action }]) => !action).length;
    intake.events += sentences.length;
    intake.noAction += silent;
    intake.noTarget += readings.filter(
      (steps) =>
        steps.some(({ action }) => stopsOrYields(action)) &&
        steps.every(({ targets }) => targets.length === 0),
    ).length;
    if (silent === sentences.length) {
      const cause = silent === 0 ? 'no text' : 'no recognised action';
      intake.unjudged.push({ id, cause });
      for (const { text } of sentences) this.#notUnderstood.push(text);
      skip?.(clip, cause);
    } else {
      const found = framesOf(clip, readings);
      for (const { event_id, text, source_spans } of found.events) {
        if (source_spans.length > 0) continue;
        intake.unread.push({ scene: id, event: event_id });
        this.#notUnderstood.push(text ?? '');
      }
      use(found, new Set(found.events.filter((_, index) => !readings[index][0].action)));
    }
  }
}
