// The paper's selection (§3.2): scenes in which a GO follows a stop, each matched with one in which none does.
import { sha256 } from '../../base/hashes.ts';
import type { ReadStep } from '../labels/extraction/sentence/steps.ts';
import { stepsOf, type Case, type Event } from '../labels/frames.ts';

/** Two adjacent events, the first of which stops or yields. */
export interface Window {
  readonly scene: Case;
  readonly id: string;
  readonly group: 'candidate' | 'control';
  readonly kind: 'stop' | 'yield';
  readonly position: number;
  readonly hash: string;
}

const has = (event: Event, action: Event['action']) => stepsOf(event).some((step) => step.action === action);

/** A scene's earliest candidate, or else its earliest control. */
export function windowOf(
  scene: Case,
  seed: number,
  read: (text: string) => readonly ReadStep[],
): Window | undefined {
  const { case_id, events } = scene;
  const onlySlows = ({ text }: Event) => {
    const manoeuvres = text ? read(text).map(({ action }) => action?.manoeuvre) : [];
    return !manoeuvres.includes('yield') && (manoeuvres.includes('slow') || manoeuvres.includes('adapt'));
  };
  const holding = [...events.keys()]
    .slice(0, -1)
    .filter(
      (index) => has(events[index], 'STOP') || (has(events[index], 'YIELD') && !onlySlows(events[index])),
    );
  const candidate = holding.find((index) => has(events[index + 1], 'GO'));
  const position = candidate ?? holding.at(0);
  if (position === undefined) return undefined;
  const id = `${case_id}:${position}`;
  const kind = has(events[position], 'STOP') ? 'stop' : 'yield';
  return {
    scene,
    id,
    group: candidate === undefined ? 'control' : 'candidate',
    kind,
    position,
    hash: sha256(`${seed}:${id}`),
  };
}

export const byText = (a: string, b: string) => Number(a > b) - Number(a < b);

/** Gives each candidate, in order of id, the nearest control that is still free. */
export function match(windows: readonly Window[]): Map<Window, Window | undefined> {
  // Controls that differ only by their hash wait in one queue, the next one last.
  const queues = Map.groupBy(
    windows.filter(({ group }) => group === 'control').sort((a, b) => byText(b.hash, a.hash)),
    ({ scene, kind, position }) => `${scene.events.length} ${kind} ${position}`,
  );
  const candidates = windows.filter(({ group }) => group === 'candidate').sort((a, b) => byText(a.id, b.id));
  return new Map(
    candidates.map((candidate) => {
      const gap = (a: Window, b: Window, measure: (window: Window) => number) =>
        Math.abs(measure(a) - measure(candidate)) - Math.abs(measure(b) - measure(candidate));
      const compare = (a: Window, b: Window) =>
        gap(a, b, ({ scene }) => scene.events.length) ||
        gap(a, b, ({ kind }) => Number(kind === 'stop')) ||
        gap(a, b, ({ position }) => position) ||
        byText(a.hash, b.hash);
      let best: Window[] | undefined;
      for (const queue of queues.values())
        if (queue.length > 0 && (!best || compare(queue[queue.length - 1], best[best.length - 1]) < 0))
          best = queue;
      return [candidate, best?.pop()];
    }),
  );
}
