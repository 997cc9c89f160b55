// Answers queries about a deterministic observer, which has only one path: it ends, or it goes round.
import * as v from 'valibot';
import { withDeadline } from '../../base/deadline.ts';
import { badInput, messageOf, StepsweepError, unfinished } from '../../base/errors.ts';
import { MEBIBYTE, readText } from '../../base/files.ts';
import { xxh64 } from '../../base/hashes.ts';
import { validate } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import { automatonOf, type Automaton, type State, type Unanswered } from './automaton.ts';
import type { Formula } from './ast.ts';
import { readObserver, type Observer } from './observer.ts';
import type { Type } from './scope.ts';
import { Fragment, Source } from './source.ts';

export interface VerifyOptions {
  /** The path of an UPPAAL XML file. */
  readonly model: string;
  /** The path of a .q file. The default is the queries in the model. */
  readonly queries?: string;
}

/** A state on the path: its location, and the variables that changed on the way there. */
export interface PathStep {
  readonly location: string;
  readonly changes: State;
}

export interface Answer {
  readonly query: string;
  readonly mode: Formula['mode'];
  readonly satisfied: boolean;
  /** The state of the path that violates an A[] or A<> query, or is the witness of an E<> query. */
  readonly step?: number;
  /** How an A<> query is escaped from that state. */
  readonly escape?: 'deadlock' | 'idling' | 'a loop';
}

export interface Verification {
  /** Whether every query was answered, and every A[] and A<> query holds. An E<> query is a question, and either answer will do. */
  readonly ok: boolean;
  readonly queries: readonly Answer[];
  readonly unanswered: readonly Unanswered[];
  readonly states: number;
  /** The path from the initial state to the first violation, if there is one. */
  readonly path: readonly PathStep[];
  /** The variables in the last state. */
  readonly final: State;
}

const MAX_STATES = 1_000_000;
const STATES_PER_DEADLINE = 1000;

function shown(type: Type, value: unknown): unknown {
  if (type.kind === 'array') return (value as unknown[]).map((item) => shown(type.item, item));
  if (type.kind !== 'struct') return type.kind === 'bool' ? value === 1 : value;
  const values = Object.values(value as State);
  return Object.fromEntries(
    [...type.fields].map(([name, field], index) => [name, shown(field, values[index])]),
  );
}

class Walk {
  readonly path: PathStep[] = [];
  readonly final: State = {};
  /** Where each query was settled. */
  readonly settled: (Pick<Answer, 'step' | 'escape'> | undefined)[] = [];
  readonly #seen = new Set<string>();
  readonly #previous = new Map<string, string>();
  #state: State;
  #location: number;

  constructor(
    private readonly observer: Observer,
    private readonly automaton: Automaton,
  ) {
    this.#state = automaton.create();
    this.#location = observer.initial;
    if (!automaton.invariants[this.#location](this.#state))
      throw badInput(`${observer.source.name}: the initial state breaks its location's invariant`);
  }

  /** Looks at the current state and moves on. Says whether there is a new one. */
  advance(): boolean {
    const { queries } = this.automaton;
    if (!this.#record()) return this.#end('a loop');
    const next = this.#successor();
    for (const [index, { mode, test }] of queries.entries()) {
      if (this.settled[index]) continue;
      const holds = test(this.#state, this.#location, !next);
      if (holds !== (mode === 'A[]')) this.settled[index] = { step: this.path.length - 1 };
    }
    if (!next) return this.#end('deadlock');
    if (this.observer.locations[this.#location].mayIdle) this.#end('idling');
    [this.#state, this.#location] = next;
    return true;
  }

  /** A path can end here, so every A<> query that is still waiting has failed. */
  #end(escape: Answer['escape']): false {
    for (const [index, { mode }] of this.automaton.queries.entries())
      if (mode === 'A<>') this.settled[index] ??= { step: this.path.length - 1, escape };
    return false;
  }

  /** Says whether the state is new. */
  #record(): boolean {
    const changes: State = {};
    for (const [key, type] of this.automaton.variables) {
      const text = JSON.stringify(this.#state[key]);
      if (text !== this.#previous.get(key)) this.final[key] = changes[key] = shown(type, this.#state[key]);
      this.#previous.set(key, text);
    }
    const whole = [this.#location, ...this.#previous.values()].join();
    this.path.push({ location: this.observer.locations[this.#location].name, changes });
    return this.#seen.size < this.#seen.add(whole.length > 256 ? xxh64(whole) : whole).size;
  }

  #successor(): [State, number] | undefined {
    const { guards, updates, invariants, variables } = this.automaton;
    let found: [State, number] | undefined;
    for (const [index, { from, to, offset }] of this.observer.edges.entries()) {
      if (from !== this.#location || !guards[index](this.#state)) continue;
      const state = { ...this.#state };
      for (const key of variables.keys())
        if (typeof state[key] === 'object') state[key] = JSON.parse(this.#previous.get(key) ?? '');
      updates[index](state);
      if (!invariants[to](state)) continue;
      if (found) {
        const cause = `not deterministic: in state ${this.path.length - 1}, this transition and another are both enabled`;
        throw this.observer.source.error(offset, cause);
      }
      found = [state, to];
    }
    return found;
  }
}

export function answerQueries(observer: Observer, queries = observer.queries): Verification {
  const { name } = observer.source;
  if (queries.length === 0) throw badInput(`${name}: there are no queries to answer`);
  let walk: Walk | undefined;
  let automaton: Automaton | undefined;
  const someStates = () => {
    automaton ??= automatonOf(observer, queries);
    walk ??= new Walk(observer, automaton);
    for (let count = 0; count < STATES_PER_DEADLINE; count++) if (!walk.advance()) return { walk, automaton };
    if (walk.path.length < MAX_STATES) return undefined;
    throw unfinished(`${name}: the path has more than ${grouped(MAX_STATES)} states`);
  };
  let ended;
  try {
    while (!ended) ended = withDeadline(someStates, () => name);
  } catch (error) {
    if (error instanceof StepsweepError) throw error;
    throw badInput(`${name}: ${messageOf(error)}${walk ? `, in state ${walk.path.length - 1}` : ''}`);
  }

  const { path, final, settled } = ended.walk;
  const { texts, unanswered } = ended.automaton;
  const answers = ended.automaton.queries.map(({ mode }, index): Answer => {
    const at = settled.at(index);
    const satisfied = mode === 'A[]' ? !at : at !== undefined && !at.escape;
    return { query: texts[index], mode, satisfied, ...(mode === 'A<>' && satisfied ? {} : at) };
  });
  const violations = answers.flatMap(({ mode, satisfied, step = 0 }) =>
    satisfied || mode === 'E<>' ? [] : [step],
  );
  return {
    ok: violations.length === 0 && unanswered.length === 0,
    queries: answers,
    unanswered,
    states: path.length,
    path: violations.length === 0 ? [] : path.slice(0, Math.min(...violations) + 1),
    final,
  };
}

export function readQueries(name: string, text: string): Fragment[] {
  const file = new Fragment(new Source(name, text));
  const queries = file.parse('Queries').map(({ start, end }) => file.slice(start, end));
  if (queries.length === 0) throw badInput(`${name}: there are no queries to answer`);
  return queries;
}

const optionsSchema = v.strictObject({ model: v.string(), queries: v.optional(v.string()) });

/** Runs an UPPAAL observer on its own events, and answers its A[], E<> and A<> queries. */
export function verify(options: VerifyOptions): Verification {
  const { model, queries } = validate(optionsSchema, options, 'verify');
  const read = (path: string) => readText(path, 16 * MEBIBYTE);
  const observer = readObserver(model, read(model));
  return answerQueries(observer, queries === undefined ? undefined : readQueries(queries, read(queries)));
}
