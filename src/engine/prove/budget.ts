import { getHeapStatistics } from 'node:v8';
import { MEBIBYTE } from '../../base/files.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import { RaceSignal } from './race-signal.ts';

export interface Limits {
  readonly seconds: number;
  readonly megabytes: number;
  /** The memory of a RaceSignal. */
  readonly shared?: SharedArrayBuffer;
  /** Whether to wait for the other method when stuck. */
  readonly givesWay?: boolean;
}

export class BudgetSpent extends Error {}

/** Why a method stops when another would make better use of the time. */
export const TOO_HARD = 'the SAT solver gave up';

/** Time and memory, shared among phases that each get as far along the sequences as they can. */
export class Budget {
  /** Why the first phase that stopped early did. */
  stoppedBy: string | undefined;
  #end: number;
  readonly #race: RaceSignal;
  /** Between phases there is none, so that what has been found can always be reported. */
  #deadline: number | undefined;

  constructor(private readonly limits: Limits) {
    this.#end = performance.now() + limits.seconds * 1000;
    this.#race = new RaceSignal(limits.shared);
  }

  /** `wanted` is how many more bytes are about to be taken. */
  readonly check = (wanted = 0): void => {
    if (this.#deadline === undefined) return;
    const { megabytes, givesWay } = this.limits;
    if (givesWay) this.#race.giveWay();
    if (this.#race.isOver) throw new BudgetSpent('the other method finished');
    if (performance.now() > this.#deadline) throw new BudgetSpent('time ran out');
    const { used_heap_size, external_memory } = getHeapStatistics();
    if (used_heap_size + external_memory + wanted > megabytes * MEBIBYTE)
      throw new BudgetSpent('memory ran out');
  };

  /** Leaves at least a share of the whole time from now on, even if that is past the limit. */
  reserve(share: number): void {
    this.#end = Math.max(this.#end, performance.now() + share * this.limits.seconds * 1000);
  }

  /** The result of a phase that has only one, if the time left is enough for it. */
  attempt<T>(work: () => T): T | undefined {
    return this.gather(
      1,
      [work].values().map((run) => run()),
    ).at(0);
  }

  /** Takes the results of a phase, one for each length, until it ends or has used its share of the time left. */
  gather<T>(share: number, phase: Iterable<T>): T[] {
    const results: T[] = [];
    this.#deadline = performance.now() + (this.#end - performance.now()) * share;
    try {
      const declined = unlessDeclined(() => {
        for (const result of phase) {
          results.push(result);
          this.#race.advance();
          this.check();
        }
        return results;
      });
      if (typeof declined === 'string') this.stoppedBy ??= `the compiler declines ${declined}`;
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      this.stoppedBy ??= error.message;
    }
    this.#deadline = undefined;
    return results;
  }
}
