// The scalar engine: every sequence of a range, one at a time, as ordinary JavaScript.
import { badInput } from '../../base/errors.ts';
import { sizeOf } from '../domain/rank.ts';
import { prefixesOf, type History } from '../domain/space.ts';
import { withDeadline } from '../../base/deadline.ts';
import type { Subject } from '../subject/subject.ts';
import type { Range } from '../results/counts.ts';
import { Loan } from './loan.ts';
import { Program } from './external-program.ts';
import { Referee, type Outcome } from './referee.ts';
import { Stepper } from './stepper.ts';

/** The history is reused: a visitor that keeps it must copy it. */
export type Visitor = (outcome: Outcome, history: History, rank: number) => void;

/** Below this many sequences to a prefix, running it again is cheaper than working out how to copy its state. */
const WORTH_SHARING = 32;

/** The deadline covers a slice of sequences, sized to take about this long. */
const SLICE_MILLISECONDS = 40;

export class Scalar {
  readonly #referee: Referee;
  readonly #implementation: Stepper | Program;
  readonly #loan = new Loan();
  #history: History = [];
  #slice = 64;

  /** `folder` is where an external program runs. */
  constructor(
    readonly subject: Subject,
    folder = '.',
  ) {
    const { model, suite } = subject;
    this.#referee = new Referee(subject);
    this.#implementation = model
      ? new Stepper(model, subject)
      : new Program(suite.exec?.command ?? '', folder, subject);
  }

  close(): void {
    if (this.#implementation instanceof Program) this.#implementation.stop();
  }

  /** Runs code that calls the subject, and names the subject and the sequence if it hangs. */
  #guard<T>(work: () => T): T {
    const { suite } = this.subject;
    const culprit = () =>
      `the ${this.#referee.party} ${suite[this.#referee.party] ?? ''} of suite ${suite.name}`;
    const result = withDeadline(work, () => `${culprit()}, on ${JSON.stringify(this.#history)},`);
    const damaged = this.#loan.takeBack();
    if (damaged)
      throw badInput(`${suite.oracle} wrote to the event ${JSON.stringify(damaged)}, which is read-only`);
    return result;
  }

  async examine(histories: readonly History[]): Promise<Outcome[]> {
    const implementation = this.#implementation;
    const answers: unknown[] = [];
    while (implementation instanceof Program && answers.length < histories.length) {
      const slice = histories.slice(answers.length, answers.length + this.#slice);
      const started = performance.now();
      for (const answer of await implementation.ask(slice)) answers.push(answer);
      this.#resizeSlice(started, slice.length);
    }
    return this.#guard(() =>
      histories.map((history, index) => {
        this.#history = history;
        const run = implementation instanceof Stepper ? implementation.run : () => answers[index];
        return this.#referee.judge(history, history.map(this.#loan.lend), run);
      }),
    );
  }

  /** The outcome after each event of some histories, with no prefix run twice. The states in them are not to be read. */
  async follow(histories: readonly History[]): Promise<Outcome[]> {
    const stepper = this.#implementation;
    if (stepper instanceof Program) return this.examine(histories.flatMap(prefixesOf));
    return this.#guard(() =>
      histories.flatMap((history) => {
        const [run, prefix, forOracle] = [stepper.following(), [] as unknown[], [] as unknown[]];
        this.#history = prefix;
        return history.map((event) => {
          prefix.push(event);
          forOracle.push(this.#loan.lend(event));
          return this.#referee.judge(prefix, forOracle, run);
        });
      }),
    );
  }

  async scan(ranges: readonly Range[], visit: Visitor): Promise<void> {
    const implementation = this.#implementation;
    for (const pending = ranges.toReversed(); pending.length > 0;) {
      const slice: Range[] = [];
      let room = this.#slice;
      for (let range; room > 0 && (range = pending.pop());) {
        const to = Math.min(range.to, range.from + room);
        slice.push({ ...range, to });
        room -= to - range.from;
        if (to < range.to) pending.push({ ...range, from: to });
      }
      if (implementation instanceof Program) await this.#scanProgram(slice, visit);
      else {
        const started = performance.now();
        this.#guard(() => slice.forEach((range) => this.#scanModel(implementation, range, visit)));
        this.#resizeSlice(started, this.#slice - room);
      }
    }
  }

  #resizeSlice(started: number, size: number): void {
    if (performance.now() - started > SLICE_MILLISECONDS) this.#slice = Math.ceil(this.#slice / 2);
    else if (size === this.#slice) this.#slice *= 2;
  }

  async #scanProgram(ranges: readonly Range[], visit: Visitor): Promise<void> {
    const ranks = ranges.flatMap(({ from, to }) =>
      Array.from({ length: to - from }, (_, index) => from + index),
    );
    const histories = ranks.map((rank) => this.subject.space.sequence(BigInt(rank)));
    (await this.examine(histories)).forEach((outcome, index) =>
      visit(outcome, histories[index], ranks[index]),
    );
  }

  #scanModel(stepper: Stepper, { length, from, to }: Range, visit: Visitor): void {
    const { space } = this.subject;
    const last = length - 1;
    const radix = Number(sizeOf(space.alphabets[last]));
    const first = Number(space.firstRank(length));
    const lentEvents: unknown[] = [];
    for (let rank = from; rank < to;) {
      const history = (this.#history = space.sequence(BigInt(rank)));
      const forOracle = history.map(this.#loan.lend);
      const start = (rank - first) % radix;
      const end = Math.min(radix, start + to - rank);
      this.#referee.party = 'model';
      const implementation = end - start < WORTH_SHARING ? stepper.run : stepper.sharingPrefixOf(history);
      for (let event = start; event < end; event++) {
        history[last] = space.event(last, event);
        forOracle[last] = lentEvents[event] ??= this.#loan.lend(history[last]);
        visit(this.#referee.judge(history, forOracle, implementation), history, rank++);
      }
    }
  }
}
