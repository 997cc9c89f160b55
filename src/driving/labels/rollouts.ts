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
    return first.getOrInsert(time, sample) !== sample;
  });
}

/** The rollout of each sentence: its record's own, and then its place among the outputs of that instant. */
function rolloutsOf(sentences: readonly Gathered<unknown>[]): (string | undefined)[] {
  if (!sentences.some(({ isOutput, sample }) => isOutput || sample !== undefined))
    return sentences.map(({ rollout }) => rollout);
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
export function splitByRollout<Attached>(
  clipId: string,
  gathered: readonly Gathered<Attached>[],
  taken: Set<string>,
): Clip<Attached>[] {
  const rollouts = rolloutsOf(gathered);
  const scenes = Map.groupBy(
    gathered.map(({ text, time, qualityPass, attached }, index) => ({
      text,
      time,
      qualityPass,
      rollout: rollouts[index],
      attached,
    })),
    ({ rollout }) => rollout,
  );
  if (scenes.size === 0) return [{ id: clipId, sentences: [] }];
  return [...scenes].map(([rollout, grown]) => {
    // A list that grew keeps room for 16 more, which a million scenes cannot afford.
    const sentences = grown.slice();
    if (rollout === undefined) return { id: clipId, sentences };
    let id = `${clipId}#${rollout}`;
    while (taken.has(id)) id += '#';
    taken.add(id);
    return { id, clipId, sentences };
  });
}
