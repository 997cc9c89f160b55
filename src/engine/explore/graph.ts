// The graph of a subject's states, built breadth first from what the workers send, always in the same order.
import { countBelow } from '../../base/search.ts';
import { isFinding, type Outcome } from '../results/outcome.ts';
import { keyOfOutcome, Successor, type Expansion } from './expand.ts';
import { HASH_WORDS } from './hash.ts';
import { StateTable } from './state-table.ts';

/** The target of a step that threw or was not enabled. */
export const NOWHERE = -1;

/** The steps from some consecutive states, by state and then by event. */
export interface Block {
  readonly first: number;
  readonly events: number;
  readonly targets: Int32Array;
  /** Indices into the graph's outcomes. */
  readonly codes: Uint16Array;
}

const Did = { happen: 1, change: 2 };

export class StateGraph {
  readonly table = new StateTable();
  readonly blocks: Block[] = [];
  readonly outcomes: Outcome[] = [];
  /** The number of the first state of each depth. The last is that of the frontier. */
  readonly levels = [0];
  steps = 0;
  /** Whether any state could be seen into. */
  isAnySeen: boolean;
  /** The first state that could not be seen into. */
  firstOpaque: number | undefined;
  /** The ranks of the events of the first sequence that mismatches or throws. */
  counterexample: number[] | undefined;

  readonly #codes = new Map<string, number>();
  readonly #firsts: number[] = [];
  readonly #events: number[] = [];

  constructor(start: Int32Array | undefined) {
    this.table.intern(start, 0, 0, 0);
    this.isAnySeen = start !== undefined;
    if (!start) this.firstOpaque = 0;
  }

  /** The depth of the frontier. Every sequence up to that length has been judged. */
  get depth(): number {
    return this.levels.length - 1;
  }

  /** Whether no event leads from the states that were expanded to one that was not. */
  get isClosed(): boolean {
    return this.levels[this.depth] === this.table.size;
  }

  bytesWith(steps: number): number {
    return this.table.bytesWith(steps) + (this.steps + steps) * (4 + 2);
  }

  /** With `untilFinding`, the states after the first that has one are left out. */
  add(
    first: number,
    events: number,
    { hashes, successors, codes, outcomes }: Expansion,
    untilFinding: boolean,
  ): void {
    const { table } = this;
    const ownCodes = outcomes.map((outcome) => this.#codeOf(outcome));
    const targets = new Int32Array(codes.length);
    const did = this.#events;
    while (did.length < events) did.push(0);
    let step = 0;
    for (let state = first; step < codes.length && !(untilFinding && this.counterexample); state++) {
      for (let event = 0; event < events; event++, step++) {
        const outcome = outcomes[codes[step]];
        const successor = successors[step];
        const target =
          successor === Successor.none
            ? NOWHERE
            : table.intern(
                successor === Successor.hashed ? hashes : undefined,
                step * HASH_WORDS,
                state,
                event,
              );
        if (successor === Successor.opaque) this.firstOpaque ??= target;
        else if (target !== NOWHERE) this.isAnySeen = true;
        if (codes[step] > 0 && !this.counterexample && isFinding(outcome))
          this.counterexample = [...table.pathTo(state), event];
        if (outcome.kind !== 'excluded') did[event] |= Did.happen | (target === state ? 0 : Did.change);
        targets[step] = target;
        codes[step] = ownCodes[codes[step]];
      }
    }
    this.blocks.push({ first, events, targets: targets.subarray(0, step), codes });
    this.#firsts.push(first);
    this.steps += step;
  }

  /** The targets of a state's steps, by event, if it has been expanded. */
  targetsOf(state: number): Int32Array | undefined {
    const block = this.blocks.at(countBelow(this.#firsts, state + 1) - 1);
    const targets = block?.targets.subarray((state - block.first) * block.events).subarray(0, block.events);
    return targets?.length ? targets : undefined;
  }

  get isAllExcluded(): boolean {
    return this.#events.every((did) => did === 0);
  }

  /** The ranks of the events that were never enabled, and of those that happened but never changed a state. */
  idleEvents(): { neverEnabled: number[]; neverChangedState: number[] } {
    const ranksWith = (flags: number) => this.#events.flatMap((did, rank) => (did === flags ? rank : []));
    return { neverEnabled: ranksWith(0), neverChangedState: ranksWith(Did.happen) };
  }

  #codeOf(outcome: Outcome): number {
    const key = keyOfOutcome(outcome);
    const code = this.#codes.get(key) ?? this.outcomes.push(outcome) - 1;
    this.#codes.set(key, code);
    return code;
  }
}
