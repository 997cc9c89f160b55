// A source's sentences, scene by scene.
import type { Entry, Row } from '../tables/entry.ts';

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
  /** Why it must not be judged. Its sentences are then as much as could be read, and may be out of order. */
  readonly error?: string;
}

export interface Clips<Attached = unknown> {
  readonly clips: readonly Clip<Attached>[];
  /** How many records had no sentence. */
  readonly noText: number;
}

/**
 * Makes what a sentence keeps of its record, which is in hand only now. The record then counts as
 * a model's output. `index` is the sentence's place among the `count` that the record lists.
 */
export type Attach<Attached> = (
  row: Row,
  entry: Entry,
  sentence: Sentence & { clip: string; index: number; count: number },
) => Attached;
