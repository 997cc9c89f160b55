// A subject compiled to kernels, which judge a sequence in each lane of a vector.
import type { Compilation } from '../compiler/compile.ts';
import { buildKernel, type KernelImage } from './build.ts';
import { digitsOf } from './digits.ts';
import { operationsOf, rolled, unroll } from './unroll.ts';
import type { Target } from './target.ts';
import { wasmTarget } from './wasm-target.ts';
import { countedSignals, inOrder } from '../results/signals.ts';

/** The kernels for one length. The unrolled one is faster, but counts only aligned ranges, and leaves their ends to the plain one. */
export interface Kernels {
  readonly gates: number;
  readonly plain: KernelImage;
  readonly unrolled?: KernelImage;
}

/** Larger kernels save few operations a sequence, and outgrow the instruction cache. */
const MAX_OPERATIONS = 9000;

/** Chooses another target than WebAssembly for a kernel of about so many operations, with so many lanes to judge. */
export type TargetChoice = (kernel: { operations: number; lanes: number }) => Target | undefined;

/** From this many lanes to judge, a WebAssembly kernel takes several slices at a time. */
const MANY_LANES = 2 ** 22;
const SLICES = 8;

/** Kernels for each length, from 1. Throws Declined. */
export function* compileKernels(
  compilation: Compilation,
  targetFor?: TargetChoice,
): Generator<Kernels, undefined> {
  const { subject, circuit, inputs } = compilation;
  for (const index of subject.space.alphabets.keys()) {
    const all = compilation.extend();
    // A sequence that has none of the other labels has the last.
    const signals = { ...all, labels: all.labels.slice(0, -1) };
    const digits = digitsOf(circuit, inputs);
    const whole = rolled(circuit, inOrder(signals));

    // Building a kernel takes time in proportion to its size, so small jobs get small ones.
    const effort = Math.sqrt(Number(subject.space.count(index + 1)));
    const budget = Math.min(effort / 3, MAX_OPERATIONS + whole.cone.length);
    const copies = unroll(circuit, whole, digits, {
      budget,
      span: Math.min(Math.max(effort / 16, 2048), 2 ** 15),
    });
    const toJudge = Number(subject.space.count(index + 1)) / copies.rows.length;
    const chosen = targetFor?.({ operations: operationsOf(copies), lanes: toJudge });
    const build = (rows: typeof whole, lanes: number, target: Target) =>
      buildKernel(circuit, digits, rows, { counted: countedSignals(signals), lanes, target });
    const target = chosen ?? wasmTarget(toJudge < MANY_LANES ? 1 : SLICES);
    const blockLanes = 8 * target.vectorBytes;
    const main = build(copies, Math.min(Math.max(effort / 16, 2 * blockLanes), 32 * blockLanes), target);
    const gates = whole.cone.length;
    yield copies === whole
      ? { gates, plain: main }
      : { gates, plain: build(whole, 256, wasmTarget()), unrolled: main };
  }
}
