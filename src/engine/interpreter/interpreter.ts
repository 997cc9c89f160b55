// The scalar engine: sequences, one at a time, as ordinary JavaScript.
import { realNow } from '../../base/deadline.ts';
import { badInput } from '../../base/errors.ts';
import { sizeOf } from '../domain/rank.ts';
import { prefixesOf, type History } from '../domain/space.ts';
import { withSubjectGlobals } from '../environment/globals.ts';
import type { Pending } from '../environment/settle.ts';
import type { Range } from '../results/counts.ts';
import { isFinding, type Comparison, type Outcome } from '../results/outcome.ts';
import type { Trace } from '../results/trace.ts';
import type { Subject } from '../subject/contract.ts';
import { Cursor } from './cursor.ts';
import { comparisonOf } from './describe.ts';
import { drive, type Work } from './drive.ts';
import { Execution } from './execution.ts';
import { ExternalProgram } from './external-program.ts';
import { Pacer } from './pacer.ts';

/** Hears of `sequences` consecutive ranks that all had one outcome. Says whether it has heard enough. */
export type Visitor = (outcome: Outcome, rank: number, sequences: number) => boolean;

/** A request to a program is sized to take it about this long. */
const REQUEST_MILLISECONDS = 40;

export class Interpreter {
  readonly execution: Execution;
  readonly cursor: Cursor;
  readonly pacer: Pacer;
  heedsAssumption: boolean;
  readonly #program: ExternalProgram | undefined;
  readonly #judgingDisturbs: boolean;
  #answer: unknown;
  #requestSize = 1;

  /** `folder` is where an external program runs. */
  constructor(
    readonly subject: Subject,
    folder = '.',
  ) {
    const { exec } = subject.suite;
    this.#program = exec && new ExternalProgram(exec.command, folder, subject);
    this.execution = new Execution(subject, exec && (() => this.#answer));
    this.cursor = new Cursor(this.execution);
    this.pacer = new Pacer(this.cursor);
    this.heedsAssumption = subject.specification.definition.assume !== undefined;
    this.#judgingDisturbs = this.execution.judgingDisturbs;
  }

  close(): void {
    this.#program?.stop();
  }

  /** Does work that calls the subject, and throws if the subject did anything that puts the result in doubt. */
  run<T>(work: Work<T>): Promise<T> {
    const { execution, subject, cursor } = this;
    function* checked(): Work<T> {
      cursor.disturb();
      const result = yield* work;
      subject.requireKnownParameters();
      for (const realm of [subject.model, subject.specification]) realm.requireNoLeak();
      const damaged = execution.historyCopy.release();
      if (damaged)
        throw badInput(
          `${subject.suite.oracle ?? 'the oracle'} wrote to the event ${JSON.stringify(damaged)}, which is read-only`,
        );
      return result;
    }
    return drive(checked(), execution.culprit, () => this.pacer.beginSlice());
  }

  /** Leaves the modules as they were after loading, which is how the compiler must find them. */
  reset(): Promise<void> {
    const { model, specification } = this.subject;
    return withSubjectGlobals(async () => {
      for (const realm of [model, specification]) await realm.reset();
    });
  }

  /** Runs a sequence. `execution.conclude` then gives its outcome. */
  judge(history: History): Pending {
    const { execution } = this;
    execution.history = history;
    execution.outcome = undefined;
    return (this.heedsAssumption ? execution.assume()?.then(this.#seek) : undefined) ?? this.#seek();
  }

  readonly #seek = (): Pending =>
    this.execution.outcome ? undefined : (this.cursor.seek()?.then(this.#observe) ?? this.#observe());

  readonly #observe = (): Pending => {
    const { execution } = this;
    if (execution.outcome) return undefined;
    if (this.#judgingDisturbs) this.cursor.disturb();
    execution.compareOutputs();
    return execution.observe();
  };

  /** The values behind the outcome that a visitor is hearing of. */
  describe(outcome: Outcome): Comparison {
    return comparisonOf(this.execution, outcome);
  }

  /** Runs some sequences, and gives what `visit` makes of each. */
  async examine<T>(
    histories: readonly History[],
    visit: (outcome: Outcome, index: number) => T,
  ): Promise<T[]> {
    return this.run(this.#examine(histories, await this.#ask(histories), visit));
  }

  async scan(ranges: readonly Range[], visit: Visitor): Promise<void> {
    if (!this.#program) return this.run(this.#scan(ranges, visit));
    for (const { from, to } of ranges) {
      for (let first = from, size; first < to; first += size) {
        size = Math.min(this.#requestSize, to - first);
        const histories = Array.from({ length: size }, (_, index) =>
          this.subject.space.sequence(BigInt(first + index)),
        );
        const answers = await this.examine(histories, (outcome, index) => visit(outcome, first + index, 1));
        if (answers.includes(true)) return;
      }
    }
  }

  async trace(rank: bigint): Promise<Trace> {
    const { space, suite, specification } = this.subject;
    const events = space.sequence(rank);
    let agrees = true;
    const steps = await this.examine(prefixesOf(events), (outcome, index) => {
      agrees &&= !isFinding(outcome);
      return { event: events[index], ...this.describe(outcome) };
    });
    const { machine, oracle } = specification.definition;
    const against = machine ? 'reference' : oracle ? undefined : 'invariants';
    return {
      suite: suite.name,
      parameters: suite.parameters,
      rank: String(rank),
      agrees,
      ...(against && { against }),
      steps,
    };
  }

  async #ask(histories: readonly History[]): Promise<unknown[]> {
    const answers: unknown[] = [];
    while (this.#program && answers.length < histories.length) {
      const request = histories.slice(answers.length, answers.length + this.#requestSize);
      const started = realNow();
      for (const answer of await this.#program.ask(request)) answers.push(answer);
      if (realNow() - started > REQUEST_MILLISECONDS) this.#requestSize = Math.ceil(this.#requestSize / 2);
      else if (request.length === this.#requestSize) this.#requestSize *= 2;
    }
    return answers;
  }

  *#examine<T>(
    histories: readonly History[],
    answers: readonly unknown[],
    visit: (outcome: Outcome, index: number) => T,
  ): Work<T[]> {
    const results: T[] = [];
    for (const [index, history] of histories.entries()) {
      this.#answer = answers[index];
      const pending = this.judge(history);
      if (pending) yield pending;
      results.push(visit(this.execution.conclude(), index));
      if (this.pacer.shouldPause()) yield;
    }
    return results;
  }

  *#scan(ranges: readonly Range[], visit: Visitor): Work<void> {
    const { space } = this.subject;
    for (const { length, from, to } of ranges) {
      const radices = space.alphabets.slice(0, length).map((alphabet) => Number(sizeOf(alphabet)));
      const digits = space.digits(BigInt(from)).map(Number);
      const history = digits.map((digit, position) => space.event(position, digit));
      for (let rank = from; rank < to;) {
        const pending = this.judge(history);
        if (pending) yield pending;
        // All that extend a prefix which threw or was excluded end the same way. An assumption sees them whole.
        const decided = this.heedsAssumption ? length : (this.cursor.haltedAt ?? length);
        let sequences = 1;
        for (let position = length - 1, weight = 1; position >= decided; weight *= radices[position--]) {
          sequences += (radices[position] - 1 - digits[position]) * weight;
          digits[position] = radices[position] - 1;
        }
        if (visit(this.execution.conclude(), rank, Math.min(sequences, to - rank))) return;
        rank += sequences;
        for (let position = length - 1, carries = true; carries && position >= 0; position--) {
          carries = ++digits[position] === radices[position];
          if (carries) digits[position] = 0;
          history[position] = space.event(position, digits[position]);
        }
        if (this.pacer.shouldPause()) yield;
      }
    }
  }
}
