// The one loader: everything that runs a model or an oracle gets it from here.
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { isDomain, type Domain } from '../domain/domain.ts';
import { Space, type History } from '../domain/space.ts';
import type { Bundle } from '../loader/bundle.ts';
import { withDeadline } from '../../base/deadline.ts';
import { Linker, type Origin } from '../loader/link.ts';
import type { Parameters, Suite } from '../manifest/manifest.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** What a model's file exports. */
export interface Model<State = unknown, Event = unknown, P = Parameters> {
  /** A fresh state. No sequence will be longer than `bound`. */
  readonly initial: (parameters: P, bound: number) => State;
  /** Either changes the state and returns nothing, or returns the next state. */
  readonly step: (state: State, event: Event, index: number, parameters: P) => State | undefined;
  /** Maps a private state to the fields compared. */
  readonly observe?: (state: State, parameters: P) => object;
}

/** What an oracle's file exports. */
export interface Oracle {
  readonly expected: (history: History, parameters: Parameters) => unknown;
  readonly label?: (expected: unknown) => unknown;
  readonly labels: readonly string[];
}

export interface Subject {
  readonly suite: Suite;
  readonly parameters: Parameters;
  readonly space: Space;
  /** Absent when the implementation is an external program. */
  readonly model: Model | undefined;
  readonly oracle: Oracle;
  readonly assume: ((history: History, parameters: Parameters) => unknown) | undefined;
  /** The fields compared. */
  readonly fields: readonly string[];
  readonly origins: ReadonlyMap<object, Origin>;
}

/** Calls subject code outside a sweep, where a throw is a fault in the set-up and not a finding. */
function consult<T>(file: string, work: () => T): T {
  try {
    return withDeadline(work, () => file);
  } catch (error) {
    throw error instanceof StepsweepError ? error : badInput(`${file}: ${messageOf(error)}`);
  }
}

function exportsOf(linker: Linker, file: string, required: string[], optional: string[] = []): Fields {
  const exports = linker.load(file);
  for (const name of [...required, ...optional.filter((name) => name in exports)]) {
    if (typeof exports[name] !== 'function') throw badInput(`${file}: must export a function named ${name}`);
  }
  return exports;
}

function loadSpace(linker: Linker, { enumerator, length }: Suite, parameters: Parameters): Space {
  const events = exportsOf(linker, enumerator, ['events']).events as (
    p: Parameters,
    position: number,
  ) => Domain;
  const alphabets = consult(enumerator, () =>
    Array.from({ length }, (_, position) => events(parameters, position)),
  );
  if (!alphabets.every(isDomain))
    throw badInput(`${enumerator}: events() must return a domain, such as a record`);
  return new Space(alphabets);
}

export function loadModel(linker: Linker, file: string): Model {
  const { initial, step, observe } = exportsOf(linker, file, ['initial', 'step'], ['observe']);
  return Object.freeze({ initial, step, observe }) as Model;
}

function loadOracle(linker: Linker, file: string): Oracle {
  const { expected, label, labels = [] } = exportsOf(linker, file, ['expected'], ['label']);
  const isList = Array.isArray(labels) && labels.every((item) => typeof item === 'string');
  if (!isList || new Set(labels).size < labels.length || labels.length > 0 !== (label !== undefined)) {
    throw badInput(
      `${file}: to tally, export both label() and labels, a list of the distinct strings it returns`,
    );
  }
  return Object.freeze({ expected, label, labels: [...labels] }) as Oracle;
}

/** The fields to compare: those that the oracle gives for the first sequence, or the suite's choice of them. */
function fieldsOf(suite: Suite, oracle: Oracle, space: Space, parameters: Parameters): readonly string[] {
  const first = space.sequence(0n);
  const expected = consult(`${suite.oracle}, on ${JSON.stringify(first)}`, () =>
    oracle.expected(first, parameters),
  );
  const offered = typeof expected === 'object' && expected ? Object.keys(expected) : [];
  if (offered.length === 0 || Array.isArray(expected)) {
    throw badInput(`${suite.oracle}: expected() must return an object with at least one field to compare`);
  }
  const unknown = suite.compare?.find((field) => !offered.includes(field));
  if (unknown !== undefined) {
    throw badInput(`cannot compare "${unknown}": the fields of ${suite.oracle} are ${offered.join(', ')}`);
  }
  return offered.filter((field) => suite.compare?.includes(field) ?? true);
}

export function loadSubject(bundle: Bundle): Subject {
  return withDeadline(
    () => load(bundle),
    () => `suite ${bundle.suite.name}`,
  );
}

function load(bundle: Bundle): Subject {
  const { suite } = bundle;
  const linker = new Linker(bundle);
  const parameters = Object.freeze({ ...suite.parameters });
  const space = loadSpace(linker, suite, parameters);
  const oracle = loadOracle(linker, suite.oracle);
  const model = suite.model === undefined ? undefined : loadModel(linker, suite.model);
  const assume = (suite.assume && exportsOf(linker, suite.assume, ['assume']).assume) as Subject['assume'];
  const fields = fieldsOf(suite, oracle, space, parameters);
  return { suite, parameters, space, model, oracle, assume, fields, origins: linker.origins };
}
