// The scalar engine: every sequence of a range, one at a time, as ordinary JavaScript.
import { badInput } from '../base/errors.ts';
import { sizeOf } from '../domain/rank.ts';
import type { History } from '../domain/space.ts';
import { withDeadline } from '../subjects/deadline.ts';
import type { Subject } from '../subjects/subject.ts';
import type { Range } from './counts.ts';
import { Loan } from './loan.ts';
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
  readonly #stepper: Stepper;
  readonly #loan = new Loan();
  #history: History = [];
  #slice = 1024;

  constructor(readonly subject: Subject) {
    this.#referee = new Referee(subject);
    this.#stepper = new Stepper(subject);
  }

  /** Runs code that calls the subject, and names the subject and the sequence if it hangs. */
  #guard<T>(work: () => T): T {
    const { suite } = this.subject;
    const culprit = () => `the ${this.#referee.party} ${suite[this.#referee.party]} of suite ${suite.name}`;
    const result = withDeadline(work, () => `${culprit()}, on ${JSON.stringify(this.#history)},`);
    const damaged = this.#loan.takeBack();
    if (damaged)
      throw badInput(`${suite.oracle} wrote to the event ${JSON.stringify(damaged)}, which is read-only`);
    return result;
  }

  async examine(histories: readonly History[]): Promise<Outcome[]> {
    return this.#guard(() =>
      histories.map((history) => {
        this.#history = history;
        return this.#referee.judge(history, history.map(this.#loan.lend), this.#stepper.run);
      }),
    );
  }

  /** The outcome after each event of a history. */
  examinePrefixes(history: History): Promise<Outcome[]> {
    return this.examine(history.map((_, index) => history.slice(0, index + 1)));
  }

  async scan(ranges: readonly Range[], visit: Visitor): Promise<void> {
    const pending = ranges.toReversed();
    while (pending.length > 0) {
      const started = performance.now();
      let room = this.#slice;
      this.#guard(() => {
        for (let range; room > 0 && (range = pending.pop());) {
          const to = Math.min(range.to, range.from + room);
          this.#scanSlice({ ...range, to }, visit);
          room -= to - range.from;
          if (to < range.to) pending.push({ ...range, from: to });
        }
      });
      if (performance.now() - started > SLICE_MILLISECONDS) this.#slice = Math.ceil(this.#slice / 2);
      else if (room === 0) this.#slice *= 2;
    }
  }

  #scanSlice({ length, from, to }: Range, visit: Visitor): void {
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
      const implementation =
        end - start < WORTH_SHARING ? this.#stepper.run : this.#stepper.sharingPrefixOf(history);
      for (let event = start; event < end; event++) {
        history[last] = space.event(last, event);
        forOracle[last] = lentEvents[event] ??= this.#loan.lend(history[last]);
        visit(this.#referee.judge(history, forOracle, implementation), history, rank++);
      }
    }
  }
}
