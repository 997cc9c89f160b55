// The enumerator: every event that can happen. A sweep tries all of them at each position.
import { choice, record, type Infer } from 'stepsweep';

export interface Parameters {
  /** This many failures in a row lock the account. */
  readonly attempts: number;
}

export function events() {
  return record({ kind: choice('success', 'failure', 'unlock') });
}

export type Event = Infer<ReturnType<typeof events>>;
