import { Kernel } from './kernel.ts';
import type { Subject } from '../subject/contract.ts';
import { byName, countsOf } from '../results/signals.ts';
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
    const { subject } = this;
    const first = Number(subject.space.firstRank(range.length));
    const [sequences, ...columns] = this.#totals(range.from - first, range.to - first);
    const totals = byName(columns, { ...subject, labels: subject.labels.slice(0, -1) });
    const lastLabel = totals.labels.reduce(
      (rest, count) => rest - count,
      sequences - totals.error - totals.excluded,
    );
    return countsOf(sequences, { ...totals, labels: [...totals.labels, lastLabel] }, totals, subject);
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
