// Events that both models can read: each ignores the field that is the other's.
import { record, type Infer } from 'stepsweep';
import * as boundary from './boundary.ts';
import { truth, type Parameters } from './driving.ts';

export function events(parameters: Parameters, position: number) {
  return record({ ...boundary.events(parameters, position).fields, precondition: truth });
}

export type DrivingEvent = Infer<ReturnType<typeof events>>;
