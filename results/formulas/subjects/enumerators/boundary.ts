import { array, choice, record, union, type Infer } from 'stepsweep';
import { commonFields, type Judgement, type Parameters } from './driving.ts';

/** How an obligation crosses into the next scene. The first two are the paper's VERIFIED. */
const link = choice('PERSISTENT', 'MOMENTARY', 'ENDED', 'UNCERTAIN');
export type Link = Infer<typeof link>;

export function events(parameters: Parameters, position: number) {
  const sameScene = choice(null);
  return record({
    ...commonFields(parameters),
    boundary: position === 0 ? sameScene : union(sameScene, array(link, parameters.obligations)),
  });
}

export type BoundaryEvent = Infer<ReturnType<typeof events>>;

export interface BoundaryState extends Judgement {
  linked: boolean[];
}
