// The boundary model in the oracle's place, so that a sweep compares the two models with each other.
import type { DrivingEvent } from '../../../enumerators/both.ts';
import type { Judgement, Parameters } from '../../../enumerators/driving.ts';
import { initial, step } from '../boundary.ts';

export function expected(
  history: readonly DrivingEvent[],
  parameters: Parameters,
): Pick<Judgement, 'verdict'> {
  const state = initial(parameters);
  for (const [index, event] of history.entries()) step(state, event, index);
  return { verdict: state.verdict };
}
