import { Kernel } from './kernel.ts';
import type { Subject } from '../subject/subject.ts';
import type { Counts, Range } from '../results/counts.ts';
import type { Kernels } from './lanes.ts';

/** Counts any range of one length on this thread. */
export class LaneCounter {
  readonly #plain: Kernel;
  readonly #unrolled: Kernel | undefined;

  constructor(
    private readonly subject: Subject,
    kernels: Kernels,
  ) {
    this.#plain = new Kernel(kernels.plain);
    this.#unrolled = kernels.unrolled && new Kernel(kernels.unrolled);
  }

  count(range: Range): Counts {
    const { fields, oracle, space } = this.subject;
    const first = Number(space.firstRank(range.length));
    const totals = this.#totals(range.from - first, range.to - first);

    const [sequences, mismatches, errors, excluded] = totals;
    const tally: Record<string, number> = {};
    let untallied = sequences - errors - excluded;
    for (const [index, label] of oracle.labels.entries()) {
      tally[label] = index < oracle.labels.length - 1 ? totals[4 + index] : untallied;
      untallied -= tally[label];
    }
    const differing = fields.filter((_, index) => totals[totals.length - fields.length + index] > 0).sort();
    return { sequences, mismatches, errors, excluded, tally, differing };
  }

  #totals(from: number, to: number): Float64Array {
    const totals = new Float64Array(this.#plain.image.columns + 1);
    const alignment = this.#unrolled?.image.alignment ?? 1;
    const start = from + ((alignment - (from % alignment)) % alignment);
    const end = to - (to % alignment);
    if (this.#unrolled && start < end) {
      this.#plain.count(from, start, totals);
      this.#unrolled.count(start, end, totals);
      this.#plain.count(end, to, totals);
    } else this.#plain.count(from, to, totals);
    return totals;
  }
}
