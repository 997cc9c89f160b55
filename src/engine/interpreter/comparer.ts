// Compares what the two sides gave after an event, field by field.
import { compileFunction } from 'node:vm';
import { badInput } from '../../base/errors.ts';
import { isBlank, pathOfDoubtful, type Fields, type Subject } from '../subject/contract.ts';
import { Incomparable, same } from '../subject/equality.ts';

const NONE: readonly string[] = [];

export function asFields(state: unknown): Fields {
  if (typeof state === 'object' && state !== null) return state as Fields;
  throw new TypeError(`the state is ${String(state)}, not an object with the fields to compare`);
}

export class Comparer {
  /** The fields that have differed since `begin`. */
  differing = NONE;

  /** It is generated, because V8 reads a named property far faster than a computed one. */
  readonly #compareOracleFields: (this: Comparer, actual: Fields, expected: Fields) => void;

  constructor(private readonly subject: Subject) {
    const tests = subject.oracleFields
      .map((field) => JSON.stringify(field))
      .map((key) => `if (a[${key}] !== b[${key}]) this.compare(${key}, a[${key}], b[${key}]);`);
    this.#compareOracleFields = compileFunction(tests.join('\n'), ['a', 'b']) as () => void;
  }

  begin(): void {
    this.differing = NONE;
  }

  compare(field: string, actual: unknown, expected: unknown): void {
    try {
      if (!same(actual, expected)) this.differing = [...this.differing, field];
    } catch (error) {
      if (!(error instanceof Incomparable)) throw error;
      throw badInput(
        `suite ${this.subject.suite.name}: the field ${field} holds ${error.message}, and so cannot be compared. Have both sides give plain data`,
      );
    }
  }

  compareWithOracle(actual: Fields, expected: Fields): void {
    this.#compareOracleFields(actual, expected);
    const late = this.lateFieldsOf(expected);
    if (late.length + this.subject.fields.length === 0)
      throw new TypeError('expected() gave no field to compare');
    for (let index = 0; index < late.length; index++)
      this.compare(late[index], actual[late[index]], expected[late[index]]);
  }

  /** The fields that an oracle gives too rarely for the survey to have seen them. */
  lateFieldsOf(expected: Fields): readonly string[] {
    const { oracleFields, suite } = this.subject;
    if (suite.compare) return NONE;
    let [late, index] = [NONE, 0];
    for (const field in expected)
      if (field !== oracleFields[index++] && !oracleFields.includes(field)) late = [...late, field];
    return late;
  }

  /** The doubtful fields that have a value among those expected. */
  definedIn(expected: () => Fields): readonly string[] {
    const { subject } = this;
    if (subject.doubtful.length === 0) return NONE;
    const fields = expected();
    const valueOf = (name: string) =>
      pathOfDoubtful(name, subject).reduce<unknown>(
        (holder, key) => (holder as Fields | undefined)?.[key],
        fields,
      );
    return subject.doubtful.filter((name) => !isBlank(valueOf(name)));
  }
}
