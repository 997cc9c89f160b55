// Runs a model as ordinary JavaScript.
import type { History } from '../domain/space.ts';
import type { Model, Subject } from '../subject/subject.ts';
import { copierFor } from './snapshot.ts';

/** Gives the fields of an implementation after a whole history, or throws what it threw. */
export type Implementation = (history: History) => unknown;

export class Stepper {
  constructor(
    private readonly model: Model,
    private readonly subject: Subject,
  ) {}

  readonly run: Implementation = (history) => this.#observe(this.#stateAfter(history, history.length));

  /** Like run, for histories that differ from this one only in their last event. */
  sharingPrefixOf(history: History): Implementation {
    const last = history.length - 1;
    try {
      const before = this.#stateAfter(history, last);
      const copy = copierFor(before);
      if (copy) return (events) => this.#observe(this.#step(copy(before), events[last], last));
    } catch {
      // Each of the sequences will throw again, and be reported, by itself.
    }
    return this.run;
  }

  /** Like run, for ever longer prefixes of one history. Each answer may be changed by the next. */
  following(): Implementation {
    // An observe() may change the state, which no longer sequence must see.
    if (this.model.observe) return this.run;
    let [state, stepped]: [unknown, number] = [undefined, 0];
    return (history) => {
      if (stepped === 0) state = this.#stateAfter(history, 0);
      for (; stepped < history.length; stepped++) state = this.#step(state, history[stepped], stepped);
      return state;
    };
  }

  #stateAfter(history: History, length: number): unknown {
    const { parameters, suite } = this.subject;
    let state = this.model.initial(parameters, suite.length);
    for (let index = 0; index < length; index++) state = this.#step(state, history[index], index);
    return state;
  }

  #step(state: unknown, event: unknown, index: number): unknown {
    const next = this.model.step(state, event, index, this.subject.parameters);
    return next === undefined ? state : next;
  }

  #observe(state: unknown): unknown {
    const { observe } = this.model;
    return observe ? observe(state, this.subject.parameters) : state;
  }
}
