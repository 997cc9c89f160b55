// A sweep's exact counts, by carrying through the graph how many sequences reach each state.
import { sizeOf } from '../domain/rank.ts';
import { sumCounts, type Counts } from '../results/counts.ts';
import type { Outcome } from '../results/outcome.ts';
import { countsOf, signalsOf } from '../results/signals.ts';
import type { Subject } from '../subject/contract.ts';
import { NOWHERE, type StateGraph } from './graph.ts';

function countsOfOutcome(outcome: Outcome, sequences: bigint, subject: Subject): Counts<bigint> {
  const signals = signalsOf(outcome, subject);
  const count = (holds: boolean) => (holds ? sequences : 0n);
  const totals = {
    mismatch: count(signals.mismatch),
    error: count(signals.error),
    excluded: count(signals.excluded),
    labels: signals.labels.map(count),
    differences: [],
    defined: [],
  };
  return countsOf(sequences, totals, signals, subject);
}

/** The counts of each length from 1, with how many steps it took to work each out. */
export function* countsByLength(
  { outcomes, blocks }: StateGraph,
  subject: Subject,
): Generator<[Counts<bigint>, steps: number]> {
  const { space } = subject;
  /** The sequences that ended early, by their outcome. All their extensions end the same way. */
  let ended = outcomes.map(() => 0n);
  let reaching = [1n];
  for (const [position, alphabet] of space.alphabets.entries()) {
    if (outcomes.length === 1) {
      yield [countsOfOutcome(outcomes[0], space.count(position + 1), subject), 0];
      continue;
    }
    ended = ended.map((count) => count * sizeOf(alphabet));
    const judged = outcomes.map(() => 0n);
    const next: bigint[] = [];
    let steps = 0;
    for (const { first, events, targets, codes } of blocks) {
      if (first >= reaching.length) break;
      for (
        let start = 0, state = first;
        start < targets.length && state < reaching.length;
        start += events, state++
      ) {
        const count = reaching[state];
        for (let step = start; count > 0n && step < start + events; step++, steps++) {
          const target = targets[step];
          if (target === NOWHERE) ended[codes[step]] += count;
          else {
            judged[codes[step]] += count;
            while (next.length <= target) next.push(0n);
            next[target] += count;
          }
        }
      }
    }
    reaching = next;
    const parts = outcomes.flatMap((outcome, code) => {
      const sequences = judged[code] + ended[code];
      return sequences > 0n ? countsOfOutcome(outcome, sequences, subject) : [];
    });
    yield [sumCounts(parts, subject.labels, 0n), steps];
  }
}
