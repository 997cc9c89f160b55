// A worker's part: takes some states of one level, and gives the hash and the outcome of each event from each.
import { realNow } from '../../base/deadline.ts';
import { sizeOf } from '../domain/rank.ts';
import type { Work } from '../interpreter/drive.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import type { Outcome } from '../results/outcome.ts';
import { copyHash, HASH_WORDS, sameHash } from './hash.ts';
import { StateKey } from './state-key.ts';

/** What decides a state's key, besides the state. */
export interface Keying {
  readonly isTimed: boolean;
  /** Whether the subject can tell its position, so that states merge only within one length. */
  readonly isPositional: boolean;
}

export interface Slice extends Keying {
  /** How many events lead to each of the states. */
  readonly depth: number;
  /** The hash of each of the states, or zeros. */
  readonly sources: Int32Array;
  /** Set when no state could be seen into so far, so that trying is not worth the time. */
  readonly isBlind: boolean;
  /** For each state: how many of its events it shares with the one before, then the ranks of the rest. */
  readonly paths: Int32Array;
}

/** What is known of the state after a step. */
export const Successor = { hashed: 0, opaque: 1, none: 2 } as const;

export interface Expansion {
  /** For each step, by state and then by event. */
  readonly hashes: Int32Array;
  readonly successors: Uint8Array;
  /** Indices into `outcomes`. */
  readonly codes: Uint16Array;
  readonly outcomes: readonly Outcome[];
  readonly milliseconds: number;
  /** Which probes of the model's script and of the specification's have run on this worker. */
  readonly ran: readonly [Uint8Array, Uint8Array];
}

const CLEAN: Outcome = { kind: 'compared', label: -1, differing: [], defined: [] };
const ERROR: Outcome = { kind: 'error', party: 'model', message: '' };

/** Outcomes that are counted alike have one key. */
export const keyOfOutcome = (outcome: Outcome) =>
  outcome.kind === 'compared'
    ? JSON.stringify([outcome.label, outcome.differing, outcome.defined])
    : outcome.kind;

const isClean = (outcome: Outcome) =>
  outcome.kind === 'compared' && outcome.label < 0 && outcome.differing.length + outcome.defined.length === 0;

const CACHED_STATES = 2 ** 18;

class Expander {
  readonly #key: StateKey;
  /** The hashes of states that were observed and found right. They need not be observed again. */
  readonly #observed = new Int32Array(CACHED_STATES * HASH_WORDS);

  constructor(
    private readonly interpreter: Interpreter,
    readonly isTimed: boolean,
  ) {
    this.#key = new StateKey({
      isTimed,
      ignored: new Set(interpreter.subject.specification.definition.ignore),
    });
  }

  /** Hashes the state that the execution is in. Says whether all of it could be seen. */
  hash(position: number, hashes: Int32Array, at: number): boolean {
    const { model, follower } = this.interpreter.execution;
    const key = this.#key;
    key.words.add(position);
    const isWhole = key.add(model) && (!follower || key.add(follower));
    key.words.finish(hashes, at);
    return isWhole;
  }

  *expand({ depth, sources, paths, isPositional, isBlind }: Slice): Work<Expansion> {
    const { execution, cursor, pacer, subject } = this.interpreter;
    const { space, model, specification } = subject;
    const events = Array.from({ length: Number(sizeOf(space.alphabets[depth])) }, (_, rank) =>
      space.event(depth, rank),
    );
    const states = sources.length / HASH_WORDS;
    const steps = states * events.length;
    const [hashes, successors, codes] = [
      new Int32Array(steps * HASH_WORDS),
      new Uint8Array(steps),
      new Uint16Array(steps),
    ];
    const outcomes = new Map<string, [code: number, outcome: Outcome]>([[keyOfOutcome(CLEAN), [0, CLEAN]]]);
    const started = realNow();
    const canSkip = subject.doubtful.length === 0;
    const history = (execution.history = new Array<unknown>(depth + 1).fill(null));

    for (let state = 0, read = 0, step = 0; state < states; state++) {
      for (let position = paths[read++]; position < depth; position++)
        history[position] = space.event(position, paths[read++]);
      for (let event = 0; event < events.length; event++, step++) {
        history[depth] = events[event];
        let pending = cursor.seek();
        if (pending) yield pending;
        const at = step * HASH_WORDS;
        if (execution.outcome) successors[step] = Successor.none;
        else {
          if (isBlind || !this.hash(isPositional ? depth + 1 : 0, hashes, at))
            successors[step] = Successor.opaque;
          execution.compareOutputs();
          const slot = (hashes[at] & (CACHED_STATES - 1)) * HASH_WORDS;
          const isCached = canSkip && successors[step] === Successor.hashed;
          if (!isCached || !sameHash(hashes, at, this.#observed, slot)) {
            cursor.disturb();
            if ((pending = execution.observe())) yield pending;
            if (isCached && isClean(execution.conclude())) copyHash(hashes, at, this.#observed, slot);
          } else if (sameHash(hashes, at, sources, state * HASH_WORDS)) cursor.forgetLastEvent();
        }
        const outcome = execution.conclude();
        if (!isClean(outcome)) {
          const counted = outcome.kind === 'error' ? ERROR : outcome;
          [codes[step]] = outcomes.getOrInsert(keyOfOutcome(outcome), [outcomes.size, counted]);
        }
        if (pacer.shouldPause()) yield;
      }
    }
    return {
      hashes,
      successors,
      codes,
      outcomes: [...outcomes.values()].map(([, outcome]) => outcome),
      milliseconds: realNow() - started,
      ran: [model.ran, specification.ran],
    };
  }
}

const expanders = new WeakMap<Interpreter, Expander>();

function expanderOf(interpreter: Interpreter, { isTimed }: Keying): Expander {
  const known = expanders.get(interpreter);
  const expander = known?.isTimed === isTimed ? known : new Expander(interpreter, isTimed);
  expanders.set(interpreter, expander);
  return expander;
}

export const expand = (interpreter: Interpreter, slice: Slice) =>
  interpreter.run(expanderOf(interpreter, slice).expand(slice));

/** The hash of the state before any event, unless that cannot be seen into or is never reached. */
export function hashOfStart(interpreter: Interpreter, keying: Keying): Promise<Int32Array | undefined> {
  function* start(): Work<Int32Array | undefined> {
    const { execution } = interpreter;
    execution.history = [];
    yield execution.start();
    const hash = new Int32Array(HASH_WORDS);
    return !execution.outcome && expanderOf(interpreter, keying).hash(0, hash, 0) ? hash : undefined;
  }
  return interpreter.run(start());
}
