import { isDeepStrictEqual } from 'node:util';
import { internalError } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import type { Subject } from '../subject/subject.ts';
import { Counter, findingsIn, type Counts, type Range } from '../results/counts.ts';
import { LaneCounter } from '../kernel/lane-counter.ts';
import type { Kernels } from '../kernel/lanes.ts';
import { recordLine } from '../results/records.ts';
import { isFinding } from '../interpreter/referee.ts';
import { Scalar, type Visitor } from '../interpreter/interpreter.ts';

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

/** Counts and records a subject's sequences on this thread, with kernels for the lengths that have them. */
export class Evaluator {
  readonly scalar: Scalar;
  readonly #lanes = new Map<number, LaneCounter>();

  constructor(
    readonly subject: Subject,
    folder?: string,
  ) {
    this.scalar = new Scalar(subject, folder);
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
    const { space, oracle } = this.subject;
    const histories = ranks.map((rank) => space.sequence(BigInt(rank)));
    return (await this.scalar.examine(histories)).map((outcome, index) => ({
      label: outcome.kind === 'compared' ? oracle.labels[outcome.label] : undefined,
      record: isFinding(outcome)
        ? recordLine(this.subject, ranks[index], histories[index], outcome)
        : undefined,
    }));
  }

  /** The first findings of a range, at most `limit`. They always come from ordinary JavaScript. */
  async record(range: Range, limit: number): Promise<RecordBatch> {
    const pieces = this.#piecesWithFindings(range);
    const lines: string[] = [];
    let next = range.to;
    const write: Visitor = (outcome, history, rank) => {
      if (lines.length === limit || !isFinding(outcome)) return;
      lines.push(recordLine(this.subject, rank, history, outcome));
      if (lines.length === limit) next = rank + 1;
    };
    while (lines.length < limit) {
      const group = takeSequences(pieces, PIECE);
      if (group.length === 0) break;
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
    await this.scalar.scan(ranges, (outcome, history, rank) => {
      counters[current].add(outcome);
      visit?.(outcome, history, rank);
      if (rank + 1 === ranges[current].to) current++;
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
  *#piecesWithFindings(range: Range, known?: number): Generator<Range> {
    const lanes = this.#lanes.get(range.length);
    const size = range.to - range.from;
    // Without a kernel, any sequence may be a finding.
    const findingsOf = (part: Range) => (lanes ? findingsIn(lanes.count(part)) : part.to - part.from);
    const findings = known ?? findingsOf(range);
    if (findings === 0) return;
    if (size <= Math.min(PIECE, findings * DENSE)) {
      yield range;
      return;
    }
    const firstHalf = { ...range, to: range.from + Math.floor(size / 2) };
    const inFirstHalf = findingsOf(firstHalf);
    yield* this.#piecesWithFindings(firstHalf, inFirstHalf);
    yield* this.#piecesWithFindings({ ...range, from: firstHalf.to }, findings - inFirstHalf);
  }
}

function takeSequences(ranges: Iterator<Range>, wanted: number): Range[] {
  const taken: Range[] = [];
  for (let step; wanted > 0 && !(step = ranges.next()).done; wanted -= step.value.to - step.value.from) {
    taken.push(step.value);
  }
  return taken;
}
