// The cases of a source, one at a time: its frames as they are, or frames extracted from its sentences.
import { badInput, collecting } from '../../base/errors.ts';
import { counted, grouped } from '../../base/text.ts';
import { forEachEntry, salvaged } from '../tables/entry.ts';
import type { Clip } from './clips.ts';
import { framesOf, readScene } from './extraction/extractor.ts';
import { stopsOrYields } from './extraction/sentence/actions.ts';
import { readSentence, type ReadStep } from './extraction/sentence/steps.ts';
import type { Case, Event } from './frames.ts';
import { likelyCause, mostlyMisread } from './misreading.ts';
import { parseCase } from './parse-case.ts';
import { rememberingRepeats } from './repeats.ts';
import { keysOfBadCase, keysOfClip, type SceneKeys } from './skipped.ts';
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
  /** Present if any sentence has a step that was not recognised, beside one that was. */
  partlyRead?: { readonly scene: string; readonly event: string }[];
  /** Stops and yields that name nothing that can clear, and so create no obligation. */
  noTarget: number;
  /** Scenes with no text, or with no recognised action, which have no verdict. */
  readonly unjudged: { readonly id: string; readonly cause: 'no text' | 'no recognised action' }[];
  /** The parts of the source that were bad, and are left out. */
  readonly errors: string[];
}

/** Takes a case, and why some of its events were not read in full. It may refuse the case as bad input. */
type Use = (found: Case, unrecognised: ReadonlyMap<Event, string>) => void;
/** Hears of a scene that has no verdict. */
type Skip = (keys: SceneKeys, cause: string) => void;

const MAX_SENTENCE_LENGTH = 10_000;

export function requireShort(text: string, place: string): void {
  if (text.length > MAX_SENTENCE_LENGTH)
    throw badInput(`${place}: text: longer than the limit of ${grouped(MAX_SENTENCE_LENGTH)} characters`);
}

/** The error for a source that gave no result: the first of its own errors, and a summary. */
export const failureAfter = (errors: readonly string[], summary: string) =>
  badInput([...errors.slice(0, 20), summary].join('\n'));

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
  readonly read = rememberingRepeats((text): readonly ReadStep[] => readSentence(text));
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
    await forEachEntry(frames, errors, (entry) => {
      const before = errors.length;
      number++;
      let document: unknown;
      collecting(errors, () => {
        const found = parseCase((document = entry.read()), entry.place, number);
        if (ids.has(found.case_id))
          throw badInput(`${entry.place}, case ${found.case_id}: case_id: it is used twice`);
        ids.add(found.case_id);
        use(found, new Map());
        this.intake.events += found.events.length;
      });
      if (errors.length > before) skip?.(keysOfBadCase(document ?? salvaged(entry), number), errors[before]);
    });
  }

  /** The same from the sentences alone. */
  async forEachExtracted(use: Use, skip?: Skip): Promise<void> {
    const { intake } = this;
    const { clips, noText } = await this.source.clips(intake.errors);
    Object.assign(intake, { extracted: true, noText });
    for (const clip of clips) {
      const before = intake.errors.length;
      if (!clip.error) collecting(intake.errors, () => this.#extract(clip, use, skip));
      const error = clip.error ?? intake.errors.at(before);
      if (error) skip?.(keysOfClip(clip), error);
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
    throw failureAfter(errors, cause ? `${summary}. ${cause}` : summary);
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
      skip?.(keysOfClip(clip), cause);
    } else {
      const found = framesOf(clip, readings);
      const unrecognised = new Map<Event, string>();
      found.events.forEach((event, index) => {
        const place = { scene: id, event: event.event_id };
        if (!readings[index][0].action) unrecognised.set(event, 'no recognised action');
        else if (readings[index].some(({ hasUnknownSequel }) => hasUnknownSequel)) {
          unrecognised.set(event, 'one of its actions was not recognised');
          (intake.partlyRead ??= []).push(place);
        }
        if (event.source_spans.length > 0) return;
        intake.unread.push(place);
        this.#notUnderstood.push(event.text ?? '');
      });
      use(found, unrecognised);
    }
  }
}
