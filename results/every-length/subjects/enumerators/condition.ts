import { record, type Infer } from 'stepsweep';
import { commonFields, truth, type Judgement, type Parameters, type Truth } from './driving.ts';

export function events(parameters: Parameters) {
  return record({ ...commonFields(parameters), precondition: truth });
}

export type ConditionEvent = Infer<ReturnType<typeof events>>;

export interface ConditionState extends Judgement {
  precondition: Truth;
  /** Some GO met an active obligation whose evidence was false. */
  heldObligation: boolean;
  /** Some GO met a false precondition. */
  falsePrecondition: boolean;
}
