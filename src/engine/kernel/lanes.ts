// The lanes engine: a subject compiled to kernels that judge 128 sequences with each instruction.
import type { Compilation } from '../compiler/compile.ts';
import { buildKernel, type KernelImage } from './build.ts';
import { digitsOf } from './digits.ts';
import { rolled, unroll } from './unroll.ts';
import { countedSignals, inOrder } from '../results/signals.ts';

/** The kernels for one length. The unrolled one is faster, but counts only aligned ranges. */
export interface Kernels {
  readonly gates: number;
  readonly plain: KernelImage;
  readonly unrolled?: KernelImage;
}

/** Larger kernels save few operations a sequence, and outgrow the instruction cache. */
const MAX_OPERATIONS = 9000;

/** Kernels for each length, from 1. Throws Declined. */
export function* compileKernels(compilation: Compilation): Generator<Kernels, undefined> {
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
    const lanes = Math.min(Math.max(effort / 16, 256), 4096);
    const build = (rows: typeof whole, least: number) =>
      buildKernel(circuit, digits, rows, { counted: countedSignals(signals), lanes: least });
    const gates = whole.cone.length;
    yield copies === whole
      ? { gates, plain: build(whole, lanes) }
      : { gates, plain: build(whole, 256), unrolled: build(copies, lanes) };
  }
}
