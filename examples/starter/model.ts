// The model: the step function under test. This one locks an account after too many failed logins.
import type { Event, Parameters } from './events.ts';

interface State {
  failures: number;
  locked: boolean;
}

export function initial(): State {
  return { failures: 0, locked: false };
}

export function step(state: State, event: Event, _index: number, { attempts }: Parameters): void {
  if (event.kind === 'unlock') state.locked = false;
  state.failures = event.kind === 'failure' ? state.failures + 1 : 0;
  if (state.failures >= attempts) state.locked = true;
}
