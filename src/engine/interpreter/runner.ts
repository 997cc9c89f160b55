// One state machine of a subject, as it runs.
import { types } from 'node:util';
import { compileFunction } from 'node:vm';
import type { History } from '../domain/space.ts';
import { Snapshot } from '../heap/snapshot.ts';
import type { Realm } from '../loader/realm.ts';
import type { HistoryOracle, StateMachine } from '../subject/contract.ts';
import type { Parameters } from '../subject/define.ts';

/** Asks for the sequence to be run again from its start. */
export const RUN_AGAIN = new Error('the sequence must be run again');

/** Whether taking `next` for the state would lose some of what `state` holds. */
function loses(state: unknown, next: unknown): boolean {
  if (typeof state !== 'object' || state === null) return false;
  if (
    typeof next !== 'object' ||
    next === null ||
    Object.getPrototypeOf(next) !== Object.getPrototypeOf(state)
  )
    return true;
  if (Array.isArray(state)) return (next as unknown[]).length < state.length;
  for (const key in state) if (!(key in next)) return true;
  return false;
}

export class Runner {
  state: unknown;
  /** Whether `step` has ever returned a state. */
  hasReturned = false;
  /** Of the latest event. */
  output: unknown;
  observation: unknown;
  /** What the monitor of each rule remembers. Only a model has rules. */
  memories: unknown[][] | undefined;

  /** Set once a step has returned less than it was given, which a reducer may do, but only if it changed nothing. */
  #isWatched = false;
  #before: Snapshot | undefined;

  constructor(
    readonly realm: Realm<{ readonly machine?: StateMachine; readonly oracle?: HistoryOracle }>,
    private readonly parameters: Parameters,
  ) {}

  get machine(): StateMachine {
    const { machine, oracle } = this.realm.definition;
    return (machine ?? oracle?.monitor) as StateMachine;
  }

  step(event: unknown, index: number): unknown {
    const { machine, state } = this;
    if (machine.apply) return machine.apply(state, event, index, this.parameters);
    if (this.#isWatched)
      this.#before = new Snapshot([state], {
        has: (target) => target !== state && this.realm.state?.has(target) === true,
      });
    return machine.step?.(state, event, index, this.parameters);
  }

  /** Runs the first events of a history again. It is generated, so that V8 can inline this machine's step in it. */
  readonly replay = compileFunction(
    `const { machine } = this;
    for (let index = 0; index < events; index++) {
      if (machine.apply) machine.apply(this.state, history[index], index, parameters);
      else {
        const next = machine.step(this.state, history[index], index, parameters);
        if (next !== undefined) this.state = next;
      }
    }`,
    ['history', 'events', 'parameters'],
  ) as (history: History, events: number, parameters: Parameters) => void;

  /** Takes what `step` gave, once that has settled. */
  accept(result: unknown): void {
    if (this.machine.apply) this.output = result;
    else if (result !== undefined) {
      this.hasReturned = true;
      if (result !== this.state && loses(this.state, result)) this.#requireUnchanged(result);
      this.state = result;
    }
  }

  observe(): unknown {
    const { machine, state } = this;
    return machine.observe ? machine.observe(state, this.parameters) : state;
  }

  #requireUnchanged(result: unknown): void {
    if (types.isGeneratorObject(result))
      throw new TypeError('step() returned a generator, which nothing would run');
    if (!this.#isWatched) {
      this.#isWatched = true;
      throw RUN_AGAIN;
    }
    if (!this.#before?.hasChanged) return;
    throw new TypeError(
      'step() changed its state and also returned something else, which would replace that state. To return an output, use apply',
    );
  }
}
