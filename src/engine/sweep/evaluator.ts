import { isDeepStrictEqual } from 'node:util';
import { realNow } from '../../base/deadline.ts';
import { internalError } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import { Interpreter, type Visitor } from '../interpreter/interpreter.ts';
import { LaneCounter } from '../kernel/lane-counter.ts';
import type { Kernels } from '../kernel/lanes.ts';
import { Counter, findingsIn, type Counts, type Range } from '../results/counts.ts';
import { isFinding } from '../results/outcome.ts';
import { recordLine } from '../results/records.ts';
import type { Subject } from '../subject/contract.ts';

/** Some lines of mismatches.jsonl, and the rank from which to look for more. */
export interface RecordBatch {
  readonly bytes: Uint8Array;
  readonly records: number;
  readonly next: number;
}

/** Records are looked for in pieces no larger than this, so that a batch ends soon after it is full. */
const PIECE = 2048;
/** A range with one finding in this many is scanned whole; a sparser one is halved first. */
const DENSE = 32;
const ESTIMATE_MILLISECONDS = 50;

/** Counts and records a subject's sequences on this thread, with kernels for the lengths that have them. */
export class Evaluator {
  readonly interpreter: Interpreter;
  readonly #lanes = new Map<number, LaneCounter>();

  constructor(
    readonly subject: Subject,
    folder?: string,
  ) {
    this.interpreter = new Interpreter(subject, folder);
  }

  useKernels(length: number, kernels: Kernels): void {
    if (!this.#lanes.has(length)) this.#lanes.set(length, new LaneCounter(this.subject, kernels));
  }

  /** The ranges are of one length. */
  async count(ranges: readonly Range[]): Promise<Counts[]> {
    const lanes = this.#lanes.get(ranges[0].length);
    return lanes ? ranges.map((range) => lanes.count(range)) : this.#scan(ranges);
  }

  /** For each rank, as ordinary JavaScript: its label, and its line of mismatches.jsonl if it deserves one. */
  async judge(ranks: readonly number[]): Promise<{ label?: string; record?: string }[]> {
    const { interpreter } = this;
    const { space, labels, suite } = this.subject;
    const histories = ranks.map((rank) => space.sequence(BigInt(rank)));
    return interpreter.examine(histories, (outcome, index) => ({
      label: outcome.kind === 'compared' ? labels[outcome.label] : undefined,
      record: isFinding(outcome)
        ? recordLine(suite, ranks[index], histories[index], interpreter.describe(outcome))
        : undefined,
    }));
  }

  /** About how long the whole suite would take this thread, going by ever larger ranges from all over its greatest length. */
  async estimateSeconds(): Promise<number> {
    const {
      space,
      suite: { length },
    } = this.subject;
    const random = seededRandom('estimate');
    const [first, count] = [Number(space.firstRank(length)), Number(space.count(length))];
    const started = realNow();
    for (let size = 1; ; size = Math.min(size * 2, count)) {
      const from = first + Number(random(BigInt(count - size + 1)));
      const before = realNow();
      await this.count([{ length, from, to: from + size }]);
      // The last range is the best evidence, since V8 has optimised the code by then.
      if (size === count || realNow() - started > ESTIMATE_MILLISECONDS)
        return ((realNow() - before) / 1000 / size) * Number(space.size);
    }
  }

  /** The first findings of a range, at most `limit`. They always come from ordinary JavaScript. */
  async record(range: Range, limit: number): Promise<RecordBatch> {
    const lines: string[] = [];
    let next = range.to;
    const { space, suite } = this.subject;
    const write: Visitor = (outcome, first, sequences) => {
      for (let rank = first; rank < first + sequences && lines.length < limit && isFinding(outcome); rank++) {
        lines.push(recordLine(suite, rank, space.sequence(BigInt(rank)), this.interpreter.describe(outcome)));
        if (lines.length === limit) next = rank + 1;
      }
      return lines.length === limit;
    };
    // Without a kernel there is nothing to compare, and no way to know where the findings are.
    if (!this.#lanes.has(range.length)) await this.interpreter.scan([range], write);
    else {
      const pieces = this.#piecesWithFindings(range, this.#lanes.get(range.length) as LaneCounter);
      for (let group; lines.length < limit && (group = takeSequences(pieces, PIECE)).length > 0;)
        await this.#scanAndCompare(group, write);
    }
    return { bytes: new TextEncoder().encode(lines.join('')), records: lines.length, next };
  }

  /** Runs a seeded sample as ordinary JavaScript and through every kernel. Gives the sample's size. */
  async crossCheck(kernelsByLength: readonly Kernels[], seed: string): Promise<number> {
    const { space } = this.subject;
    const random = seededRandom(seed);
    const ranges = kernelsByLength.flatMap((kernels, shorter) => {
      const length = shorter + 1;
      this.useKernels(length, kernels);
      const sample = (size: number, wanted: number) =>
        Array.from({ length: Math.ceil(wanted / size) }, () => {
          const from = Number(
            space.firstRank(length) + random(space.count(length) / BigInt(size)) * BigInt(size),
          );
          return { length, from, to: from + size };
        });
      const effort = Math.min(Math.sqrt(Number(space.count(length))) / 128, 20_000);
      return [
        ...sample(1, 16 + effort / 16),
        ...(kernels.unrolled ? sample(kernels.unrolled.alignment, effort) : []),
      ];
    });
    await this.#scanAndCompare(ranges);
    return ranges.reduce((total, { from, to }) => total + to - from, 0);
  }

  async #scan(ranges: readonly Range[], visit?: Visitor): Promise<Counts[]> {
    const counters = ranges.map(() => new Counter(this.subject));
    let current = 0;
    await this.interpreter.scan(ranges, (outcome, rank, sequences) => {
      counters[current].add(outcome, sequences);
      visit?.(outcome, rank, sequences);
      if (rank + sequences === ranges[current].to) current++;
      return false;
    });
    return counters.map(({ counts }) => counts);
  }

  async #scanAndCompare(ranges: readonly Range[], visit?: Visitor): Promise<void> {
    for (const [index, plain] of (await this.#scan(ranges, visit)).entries()) {
      const range = ranges[index];
      const compiled = this.#lanes.get(range.length)?.count(range) ?? plain;
      if (isDeepStrictEqual(compiled, plain)) continue;
      throw internalError(
        `the engines disagree on suite ${this.subject.suite.name}, ranks ${range.from} to ${range.to - 1}: ` +
          `compiled ${JSON.stringify(compiled)}, plain ${JSON.stringify(plain)}. --engine scalar avoids the compiler`,
      );
    }
  }

  /** Small ranges, in order, that hold all the findings of a range between them. */
  *#piecesWithFindings(range: Range, lanes: LaneCounter, known?: number): Generator<Range> {
    const size = range.to - range.from;
    const findingsOf = (part: Range) => findingsIn(lanes.count(part));
    const findings = known ?? findingsOf(range);
    if (findings === 0) return;
    if (size <= Math.min(PIECE, findings * DENSE)) {
      yield range;
      return;
    }
    const firstHalf = { ...range, to: range.from + Math.floor(size / 2) };
    const inFirstHalf = findingsOf(firstHalf);
    yield* this.#piecesWithFindings(firstHalf, lanes, inFirstHalf);
    yield* this.#piecesWithFindings({ ...range, from: firstHalf.to }, lanes, findings - inFirstHalf);
  }
}

function takeSequences(ranges: Iterator<Range>, wanted: number): Range[] {
  const taken: Range[] = [];
  for (let step; wanted > 0 && !(step = ranges.next()).done; wanted -= step.value.to - step.value.from) {
    taken.push(step.value);
  }
  return taken;
}
