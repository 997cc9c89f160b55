// The types in which a user writes a subject.
import type { Formula, Now } from '../../formula/formula.ts';
import type { Domain, Infer } from '../domain/domain.ts';

export type Parameters = Readonly<Record<string, number | string | boolean>>;

type MaybePromise<T> = T | PromiseLike<T>;

/** A state machine: the code under test, or a reference for it. It has either `step` or `apply`. */
export interface Implementation<Initial = unknown, Event = unknown, P = Parameters> {
  /** A fresh state. No sequence will be longer than `bound`. */
  readonly initial: (parameters: P, bound: number) => Initial;
  /** Either changes the state and returns nothing, or returns the next state. */
  readonly step?: Step<NoInfer<Awaited<Initial>>, Event, P>;
  /** Changes the state in place, and returns the operation's output. */
  readonly apply?: (state: NoInfer<Awaited<Initial>>, event: Event, index: number, parameters: P) => unknown;
  /** The data to compare, if not the state itself. */
  readonly observe?: (state: NoInfer<Awaited<Initial>>, parameters: P) => unknown;
}

/** What a function with no return statement gives, which is not the same as undefined. */
type Nothing = ReturnType<() => void>;

type Step<State, Event, P> = (
  state: State,
  event: Event,
  index: number,
  parameters: P,
) => MaybePromise<State | Nothing>;

/** What a model's file exports. */
export interface Model<State = unknown, Event = unknown, P = Parameters> {
  readonly initial: (parameters: P, bound: number) => State;
  readonly step: Step<State, Event, P>;
  readonly observe?: (state: State, parameters: P) => object;
}

/** The rule as a function of the whole history. It is also what an oracle's file exports. */
export interface Oracle<Event = unknown, Expected = object, P = Parameters> {
  /** The fields that the model must show after the last event. */
  readonly expected: (history: readonly Event[], parameters: P) => Expected;
  /** The label under which to tally a sequence, and all that it can be. */
  readonly label?: (expected: NoInfer<Awaited<Expected>>) => string;
  readonly labels?: readonly string[];
}

/** The same as a past-time formula, which can be proved for every length. It is also what such an oracle's file exports. */
export interface FormulaOracle<Event = unknown, Expected = object, P = Parameters> extends Omit<
  Oracle<Event, Expected, P>,
  'expected'
> {
  readonly formula: (parameters: P) => Formula<Expected, NoInfer<Now<Event, never, never, P>>>;
}

/** TypeScript types a rule before it has worked out what `apply` and `observe` return. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type NotYetKnown = any;

/** TypeScript also tries a formula against any domain at all, whose events nest without end. */
type EventOf<D> = Domain extends D ? unknown : Infer<D>;

type Rule<Event, P> = Formula<
  boolean,
  NoInfer<Now<Event, NotYetKnown, NotYetKnown, P | Record<string, never>>>
>;

export interface SubjectDefinition<D = Domain, M = unknown, R = unknown, Expected = object, P = Parameters> {
  readonly name?: string;
  /** Values that every function is given, and that `--set` can change. */
  readonly parameters?: P;
  /** The bound. Without one, `prove` and `conforms` ask about every length. */
  readonly length?: number;
  readonly events: D | ((parameters: P, position: number) => D);
  readonly model: Implementation<M, Infer<D>, P>;
  /** A simple second implementation. Its outputs and observations are compared with the model's. */
  readonly reference?: Implementation<R, Infer<D>, P>;
  readonly oracle?: Oracle<Infer<D>, Expected, P> | FormulaOracle<EventOf<D>, Expected, P>;
  /** Each must be true of the model's state after every event. */
  readonly invariants?: Readonly<
    Record<string, (state: NoInfer<Awaited<M>>, parameters: P) => MaybePromise<boolean>>
  >;
  /** Past-time formulas, each of which must be true after every event. */
  readonly rules?: Readonly<Record<string, Rule<EventOf<D>, P>>>;
  /** Names of properties and variables that make no difference to what the code does, such as statistics. `prove` leaves them out of a state. */
  readonly ignore?: readonly string[];
  /** Whether an event can happen in the reference's state, or in the model's if there is no reference. */
  readonly enabled?: (
    state: NoInfer<Awaited<[R] extends [never] ? M : R>>,
    event: Infer<D>,
    parameters: P,
  ) => MaybePromise<boolean>;
}

declare const defined: unique symbol;

/** Any subject, whatever its types. */
export interface DefinedSubject {
  readonly [defined]?: true;
  readonly events: unknown;
  readonly model: object;
}

/** Gives a subject its types, which flow from `events` and `initial`. It is checked when it is run. */
export function defineSubject<
  D extends Domain,
  M,
  R = never,
  Expected extends object = object,
  P extends Parameters = Record<string, never>,
>(subject: SubjectDefinition<D, M, R, Expected, P>): SubjectDefinition<D, M, R, Expected, P> {
  return subject;
}
