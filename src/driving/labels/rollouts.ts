// Sets apart the rollouts of a clip. Those of one instant are alternatives, and no story runs through two of them.
import type { Clip, Sentence } from './clips.ts';

export interface Gathered<Attached> extends Sentence<Attached> {
  /** From a column that numbers either the rollouts or the instants. */
  readonly sample?: string;
  /** Whether it is a model's output, rather than one of some labels that may overlap. */
  readonly isOutput: boolean;
}

/** Samples that share an instant are rollouts. */
function samplesAreRollouts(sentences: readonly Gathered<unknown>[]): boolean {
  const first = new Map<number | undefined, string>();
  return sentences.some(({ sample, time }) => {
    if (sample === undefined) return false;
    if (!first.has(time)) first.set(time, sample);
    return first.get(time) !== sample;
  });
}

/** The rollout of each sentence: its record's own, and then its place among the outputs of that instant. */
function rolloutsOf(sentences: readonly Gathered<unknown>[]): (string | undefined)[] {
  const bySample = samplesAreRollouts(sentences);
  const named = sentences.map(({ rollout, sample }) => rollout ?? (bySample ? sample : undefined));
  const counts = new Map<string, number>();
  const places = sentences.map(({ time, isOutput }, index) => {
    if (!isOutput) return 0;
    const instant = `${time} ${named[index]}`;
    const place = counts.get(instant) ?? 0;
    counts.set(instant, place + 1);
    return place;
  });
  if (!places.some(Boolean)) return named;
  return named.map((name, index) => (name === undefined ? `${places[index]}` : `${name}.${places[index]}`));
}

/** One scene for each rollout of a clip. `taken` holds the ids in use, and gains the new ones. */
export function scenesOf<Attached>(
  clipId: string,
  gathered: readonly Gathered<Attached>[],
  taken: Set<string>,
): Clip<Attached>[] {
  const rollouts = rolloutsOf(gathered);
  const scenes = new Map<string | undefined, Sentence<Attached>[]>();
  for (const [index, { text, time, qualityPass, attached }] of gathered.entries()) {
    const rollout = rollouts[index];
    const sentences = scenes.get(rollout) ?? [];
    scenes.set(rollout, sentences);
    sentences.push({ text, time, qualityPass, rollout, attached });
  }
  if (scenes.size === 0) return [{ id: clipId, sentences: [] }];
  return [...scenes].map(([rollout, sentences]) => {
    if (rollout === undefined) return { id: clipId, sentences };
    let id = `${clipId}#${rollout}`;
    while (taken.has(id)) id += '#';
    taken.add(id);
    return { id, clipId, sentences };
  });
}
