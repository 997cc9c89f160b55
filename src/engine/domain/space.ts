import type { Domain } from './domain.ts';
import { digitsOf, rankOfTuple, sizeOf, unrank } from './rank.ts';

export type History = readonly unknown[];

export const prefixesOf = (history: History): History[] =>
  history.map((_, index) => history.slice(0, index + 1));

/** Events of larger alphabets are built when needed and not kept. */
const MAX_KEPT_EVENTS = 2 ** 15;

/**
 * Every sequence from length 1 to a bound, in enumeration order: shorter ones first, and within a
 * length the last event varies fastest. A sequence's rank is its place in that order, from 0.
 */
export class Space {
  /** The rank of the first sequence of each length, then the total. Index 0 is length 1. */
  readonly #firstRanks = [0n];
  readonly #kept: (unknown[] | undefined)[];

  constructor(readonly alphabets: readonly Domain[]) {
    let count = 1n;
    for (const [position, alphabet] of alphabets.entries()) {
      count *= sizeOf(alphabet);
      this.#firstRanks.push(this.#firstRanks[position] + count);
    }
    const kept = new Map(
      alphabets.map((alphabet) => [alphabet, sizeOf(alphabet) <= MAX_KEPT_EVENTS ? [] : undefined]),
    );
    this.#kept = alphabets.map((alphabet) => kept.get(alphabet));
  }

  get size(): bigint {
    return this.#firstRanks[this.alphabets.length];
  }

  firstRank(length: number): bigint {
    return this.#firstRanks[length - 1];
  }

  count(length: number): bigint {
    return this.#firstRanks[length] - this.#firstRanks[length - 1];
  }

  event(position: number, rank: number | bigint): unknown {
    const kept = this.#kept[position];
    if (!kept) return unrank(this.alphabets[position], BigInt(rank));
    return (kept[Number(rank)] ??= unrank(this.alphabets[position], BigInt(rank)));
  }

  /** The rank of each of a sequence's events in its alphabet. */
  digits(rank: bigint): bigint[] {
    const length = this.#firstRanks.findIndex((first) => rank < first);
    return digitsOf(rank - this.firstRank(length), this.alphabets.slice(0, length));
  }

  sequence(rank: bigint): unknown[] {
    return this.digits(rank).map((digit, position) => this.event(position, digit));
  }

  /** The rank of a sequence, or undefined if it is not in this space. */
  rank(history: History): bigint | undefined {
    if (history.length === 0) return undefined;
    const within = rankOfTuple(this.alphabets.slice(0, history.length), history);
    return within === undefined ? undefined : this.firstRank(history.length) + within;
  }
}
