// The one contract that every method consumes. Subject files, three modules and programs are adapted to it.
import type { Monitor } from '../../formula/formula.ts';
import type { Domain } from '../domain/domain.ts';
import type { History, Space } from '../domain/space.ts';
import type { Realm } from '../loader/realm.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Parameters } from './define.ts';

export type Fields = Readonly<Record<string, unknown>>;

type Transition = (state: unknown, event: unknown, index: number, parameters: Parameters) => unknown;

/** It has exactly one of `step` and `apply`. */
export interface StateMachine {
  readonly initial: (parameters: Parameters, bound: number) => unknown;
  readonly step?: Transition;
  readonly apply?: Transition;
  readonly observe?: (state: unknown, parameters: Parameters) => unknown;
}

/** It has exactly one of `expected` and `monitor`. */
export interface HistoryOracle {
  readonly expected?: (history: History, parameters: Parameters) => unknown;
  /** A formula's monitor, whose observation is what is expected. */
  readonly monitor?: StateMachine;
  readonly label?: (expected: unknown) => unknown;
  readonly labels: readonly string[];
}

type Enabled = (state: unknown, event: unknown, parameters: Parameters) => unknown;

/** The code under test, and whatever looks at its state. */
export interface ModelSide {
  readonly machine: StateMachine;
  readonly invariants: Readonly<Record<string, (state: unknown, parameters: Parameters) => unknown>>;
  readonly rules: Readonly<Record<string, Monitor>>;
  /** Only if there is no reference. */
  readonly enabled?: Enabled;
}

/** What the model is held to. */
export interface SpecificationSide {
  readonly events: Domain | ((parameters: Parameters, position: number) => unknown);
  /** The reference. */
  readonly machine?: StateMachine;
  /** A reference whose state is the history. */
  readonly oracle?: HistoryOracle;
  readonly enabled?: Enabled;
  /** Properties and variables that exploring may leave out of a state. */
  readonly ignore?: readonly string[];
  readonly assume?: (history: History, parameters: Parameters) => unknown;
}

/** What the first look at a subject's answers found. It is made once, and sent to each worker. */
export interface Survey {
  /** The fields of the oracle that are compared. */
  readonly oracleFields: readonly string[];
  /** Fields, and fields of the observation, that were never seen with a value. A run must see one, or it compared nothing there. */
  readonly doubtful: readonly string[];
}

export interface Subject extends Survey {
  readonly suite: Suite;
  readonly parameters: Parameters;
  readonly space: Space;
  readonly model: Realm<ModelSide>;
  readonly specification: Realm<SpecificationSide>;
  /** Everything that is compared: the reference's output and observation, the invariants, the rules, then the oracle's fields. */
  readonly fields: readonly string[];
  readonly labels: readonly string[];
  readonly isOptionalParameter: (name: string) => boolean;
  /** Throws if the subject has read a parameter that it was not given. */
  readonly requireKnownParameters: () => void;
}

export const OUTPUT = 'output';
export const OBSERVATION = 'observation';
export const invariantField = (name: string) => `invariant ${name}`;
export const ruleField = (name: string) => `rule ${name}`;

/** The fields that come before the oracle's. */
export function ownFieldsOf(
  { machine: model, invariants, rules }: ModelSide,
  { machine: reference }: SpecificationSide,
): string[] {
  const hasOutputs = model.apply !== undefined && reference?.apply !== undefined;
  // Two implementations of one interface need not look alike inside, so their outputs alone may be compared.
  const isObserved = reference && (!hasOutputs || (model.observe ?? reference.observe));
  return [
    ...(hasOutputs ? [OUTPUT] : []),
    ...(isObserved ? [OBSERVATION] : []),
    ...Object.keys(invariants).map(invariantField),
    ...Object.keys(rules).map(ruleField),
  ];
}

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** The rules that are compared, each with its field. */
export const rulesOf = ({ model, fields }: Subject) =>
  Object.entries(model.definition.rules)
    .map(([name, monitor]) => ({ name, field: ruleField(name), monitor }))
    .filter(({ field }) => fields.includes(field));

/** What keeps a subject from being a finite number of states, however its code is written. */
export function historyReaderIn({ specification }: Subject): string | undefined {
  const { oracle, assume } = specification.definition;
  return oracle?.expected ? 'oracle' : assume && 'assumption';
}

export const hasGuard = ({ model, specification }: Subject) =>
  (model.definition.enabled ?? specification.definition.enabled) !== undefined;

/** A value that says nothing when both sides give it, since it is what a misspelt name gives. */
export const isBlank = (value: unknown) => value === undefined || Number.isNaN(value);

/** Splits a doubtful name into a field, and perhaps a field of the observation. */
export const pathOfDoubtful = (name: string, { fields }: Pick<Subject, 'fields'>): string[] =>
  fields.includes(name) ? [name] : [OBSERVATION, name.slice(OBSERVATION.length + 1)];
