// What each event of a scene asks of the car.
import type { Sentence } from '../labels/clips.ts';
import type { ReadStep } from '../labels/extraction/sentence/steps.ts';
import { conditionOf, obligationsOf, stepsOf, type Case, type Step } from '../labels/frames.ts';
import { rememberingRepeats } from '../labels/repeats.ts';
import { instructionsIn } from './instruction-reader.ts';
import { paceOf, type Instructions } from './instructions.ts';
import type { Direction } from './trace.ts';

export interface Demand {
  readonly id: string;
  readonly text: string | null;
  /** In microseconds. */
  readonly time: number | undefined;
  readonly instructions: Instructions;
  /** The one change of speed that the paper's comparisons look for. */
  readonly wants: Direction | 'maintained' | 'compound' | 'no direction' | 'not parsed';
  readonly failedQuality: boolean;
  /** Whether this event has evidence that releases an obligation. */
  readonly releases: boolean;
  /** The first event of this run of the same sentence, if this one repeats it. */
  readonly repeats: Pick<Demand, 'id' | 'time'> | undefined;
}

const WANTS = { STOP: 'slower', YIELD: 'slower', GO: 'faster', WAIT: undefined } as const;

const ACTIONS = { STOP: 'stop', YIELD: 'yield', GO: 'go', WAIT: undefined } as const;

const instructionsInText = rememberingRepeats(instructionsIn);

/** A frame's actions stand in for a text that it lacks, or that says nothing. */
function instructionsOf(text: string | null, steps: readonly Step[]): Instructions {
  const said = instructionsInText(text ?? '');
  if (said.speed.length + said.direction.length > 0) return said;
  const actions = steps.flatMap(({ action }) => ACTIONS[action] ?? []);
  return { speed: actions.map((action, index) => ({ action, isLater: index > 0 })), direction: [] };
}

function wantsAmong(all: ReadonlySet<Demand['wants']>, isParsed: boolean): Demand['wants'] {
  const [only = isParsed ? 'no direction' : 'not parsed'] = all;
  return all.size > 1 ? 'compound' : only;
}

/** A rollout is a plan by itself, so its sentence is read with no scene around it. */
export function demandOf({ text, time, qualityPass }: Sentence): Demand {
  const instructions = instructionsInText(text);
  const { speed, direction } = instructions;
  const all = new Set<Demand['wants']>(
    speed.flatMap((part) =>
      part.action === 'keep speed' ? 'maintained' : part.action === 'go' ? 'faster' : (paceOf(part) ?? []),
    ),
  );
  const wants = wantsAmong(all, speed.length + direction.length > 0);
  return {
    id: 'e0',
    text,
    time,
    instructions,
    wants,
    failedQuality: qualityPass === false,
    releases: false,
    repeats: undefined,
  };
}

export function demandsOf({ events }: Case, read: (text: string) => readonly ReadStep[]): Demand[] {
  const awaited = new Set<string>();
  const firsts = new Map<string, Demand['repeats']>();
  let direction: Demand['wants'] | undefined;
  return events.map((event) => {
    const { event_id: id, text = null, timestamp_us, quality_pass } = event;
    const [time, steps] = [timestamp_us ?? undefined, stepsOf(event)];
    const manoeuvres = text ? read(text).map(({ action }) => action?.manoeuvre) : [];
    const all = new Set<Demand['wants']>(steps.flatMap(({ action }) => WANTS[action] ?? []));
    // Frames have no action for keeping the speed, so that comes from the text.
    if (manoeuvres.includes('keep')) all.add('maintained');
    const wants = wantsAmong(all, !text || manoeuvres[0] !== undefined);

    for (const obligation of steps.flatMap(obligationsOf)) awaited.add(conditionOf(obligation));
    const released = steps
      .flatMap(({ evidence }) => evidence)
      .filter(({ condition_id, value }) => value && awaited.delete(condition_id));

    // Once the other direction has been asked for, the same words are a new decision.
    if (wants === 'slower' || wants === 'faster') {
      if (wants !== direction) firsts.clear();
      direction = wants;
    }
    const words = text
      ?.toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
    const repeats = words ? firsts.get(words) : undefined;
    if (words && repeats === undefined) firsts.set(words, { id, time });
    return {
      id,
      text,
      time,
      instructions: instructionsOf(text, steps),
      wants,
      failedQuality: quality_pass === false,
      releases: released.length > 0,
      repeats,
    };
  });
}
