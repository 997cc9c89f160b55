// Judges one sequence as ordinary JavaScript. This is the definition that the compiler must match.
import { messageOf } from '../../base/errors.ts';
import type { History } from '../domain/space.ts';
import type { Fields, Subject } from '../subject/subject.ts';
import { comparerFor, type Comparer } from '../subject/equality.ts';
import type { Implementation } from './stepper.ts';

export type Party = 'model' | 'oracle' | 'assume';

export type Outcome =
  | { readonly kind: 'excluded' }
  | { readonly kind: 'error'; readonly party: Party; readonly message: string }
  | {
      readonly kind: 'compared';
      readonly actual: Fields;
      readonly expected: Fields;
      /** An index into the oracle's labels, or -1 if it has none. */
      readonly label: number;
      readonly differing: readonly string[];
    };

export const isFinding = (outcome: Outcome) =>
  outcome.kind === 'compared' ? outcome.differing.length > 0 : outcome.kind === 'error';

function asFields(state: unknown): Fields {
  if (typeof state === 'object' && state !== null) return state as Fields;
  throw new TypeError(`the state is ${String(state)}, not an object with the fields to compare`);
}

function describe(error: unknown): string {
  const message = error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error);
  const isWrite = error instanceof TypeError && /read only|not extensible|Cannot delete/.test(message);
  return isWrite ? `${message} (events and module-level values are read-only)` : message;
}

export class Referee {
  /** Whose code is running, for when it never returns. */
  party: Party = 'model';

  #compare: Comparer | undefined;
  /** Checking the array that the oracle was given costs far less than freezing one for each sequence. */
  readonly #lent: unknown[] = [];

  constructor(private readonly subject: Subject) {}

  /** `forOracle` is the same history in the oracle's own copies of the events. */
  judge(history: History, forOracle: History, implementation: Implementation): Outcome {
    try {
      if (this.subject.assume && !this.#isAssumed(history)) return { kind: 'excluded' };
      this.party = 'model';
      const actual = asFields(implementation(history));
      this.party = 'oracle';
      const expected = this.#expected(forOracle);
      this.#compare ??= comparerFor(this.subject.fields, expected);
      const differing = this.#compare(actual, expected);
      return { kind: 'compared', actual, expected, label: this.#labelOf(expected), differing };
    } catch (error) {
      return { kind: 'error', party: this.party, message: describe(error) };
    }
  }

  #isAssumed(history: History): boolean {
    this.party = 'assume';
    const answer = this.subject.assume?.(Object.freeze([...history]), this.subject.parameters);
    if (typeof answer !== 'boolean') throw new TypeError('assume() must return true or false');
    return answer;
  }

  #expected(history: History): Fields {
    const { oracle, parameters, fields, suite } = this.subject;
    const lent = this.#lent;
    if (lent.length !== history.length) lent.length = history.length;
    for (let index = 0; index < history.length; index++) lent[index] = history[index];
    const expected = asFields(oracle.expected(lent, parameters));
    let intact = lent.length === history.length;
    for (let index = 0; index < history.length; index++) intact &&= lent[index] === history[index];
    if (!intact) throw new TypeError('it changed the history, which is read-only');

    if (suite.compare) return expected;
    let index = 0;
    for (const field in expected) {
      if (field !== fields[index++] && !fields.includes(field)) {
        throw new TypeError(`it gave the field ${field}, which it did not give for the first sequence`);
      }
    }
    return expected;
  }

  #labelOf(expected: Fields): number {
    const { oracle } = this.subject;
    if (!oracle.label) return -1;
    const label = oracle.label(expected);
    for (let index = 0; index < oracle.labels.length; index++)
      if (oracle.labels[index] === label) return index;
    throw new RangeError(`label() gave ${String(label)}, which is not among its labels`);
  }
}
