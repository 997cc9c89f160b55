// An oracle asks the same questions of a history again and again. A top-level function that is given
// only constants and frozen data can have no effect and only one answer, so it is executed once.
import { Entry } from './branches.ts';
import type { Gate } from '../circuit/circuit.ts';
import type { Flow } from './flow.ts';
import type { Store } from './store.ts';
import { kindsOf, HeapArray, HeapObject, isPrimitive, type Closure, type Value } from '../values/values.ts';

interface Answer {
  readonly value: Value;
  readonly thrown: Gate;
  readonly entry: Entry;
  /** The history's length, if the answer depends on it. Otherwise it holds for longer ones too. */
  readonly onlyAt?: Value;
}

const isFixed = (value: Value) =>
  isPrimitive(value) || ((value instanceof HeapArray || value instanceof HeapObject) && value.frozen);

export class Memo {
  readonly #answers = new Map<string, Answer>();
  readonly #ids = new Map<unknown, number>();

  constructor(
    private readonly flow: Flow,
    private readonly store: Store,
  ) {}

  static applies({ scope }: Closure, args: readonly Value[]): boolean {
    return scope.parent === undefined && args.every(isFixed);
  }

  call(closure: Closure, args: readonly Value[], execute: () => Value): Value {
    const { flow, store } = this;
    let key = `${flow.circuit.side} ${this.#idOf(closure.node)} ${this.#idOf(closure.scope.module)}`;
    for (const argument of args) key += Object.is(argument, -0) ? ' -0' : ` ${this.#idOf(argument)}`;

    let answer = this.#answers.get(key);
    const length = store.history.length.value;
    if (answer && answer.onlyAt === length) store.lengthReads++;
    else if (!answer || answer.onlyAt !== undefined) {
      const reads = store.lengthReads;
      const entry = new Entry();
      const { value, thrown } = flow.attempt(execute, entry);
      answer = { value, thrown, entry, onlyAt: store.lengthReads > reads ? length : undefined };
      // An object is new on each call, and its caller may change it.
      if (kindsOf(value).every(([atom]) => isPrimitive(atom))) this.#answers.set(key, answer);
    }
    answer.entry.callers.push(flow.path);
    flow.throwIf(answer.thrown);
    return flow.narrow(answer.value);
  }

  #idOf(value: unknown): number {
    return this.#ids.getOrInsert(value, this.#ids.size);
  }
}
