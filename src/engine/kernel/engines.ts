// Which of the compiled engines runs a subject.
import { badInput } from '../../base/errors.ts';
import { Compilation } from '../compiler/compile.ts';
import { CAPS } from '../compiler/declined.ts';
import type { Subject } from '../subject/contract.ts';
import { findCompiler, NativeUnavailable } from './c-compiler.ts';
import { Kernel } from './kernel.ts';
import { compileKernels, type Kernels, type TargetChoice } from './lanes.ts';
import { nativeTarget } from './native-target.ts';
import type { Target } from './target.ts';

export interface EngineChoice {
  /** Without one, native code is built wherever that is possible and saves time. */
  readonly engine?: 'native' | 'lanes';
  /** The share of the subject's sequences that each thread has to count. */
  readonly share?: number;
}

/** Rough times in seconds. Only their ratios matter. */
const BUILD = { start: 0.2, perOperation: 5e-5 };
const SAVED_PER_OPERATION_AND_LANE = 1e-12;

const repaysBuild = (operations: number, lanes: number) =>
  operations * lanes * SAVED_PER_OPERATION_AND_LANE > BUILD.start + operations * BUILD.perOperation;

/** A gate takes about as long to build as eight sequences take on the scalar engine. */
const gatesWorthBuilding = ({ space }: Subject) => Math.round(40_000 + Number(space.size) / 8);

function compiledFor(subject: Subject, maxGates: number, targetFor?: TargetChoice) {
  const compilation = new Compilation(subject);
  compilation.circuit.maxGates = Math.min(maxGates, CAPS.gates);
  return { compilation, kernels: [...compileKernels(compilation, targetFor)] };
}

/** Kernels for each length, from 1, and the compilation that they come from. Throws Declined. */
export function kernelsFor(subject: Subject, { engine, share = 1 }: EngineChoice) {
  let native: Target | undefined;
  const targetFor: TargetChoice = ({ operations, lanes }) =>
    engine === 'native' || (engine === undefined && repaysBuild(operations, lanes * share))
      ? (native ??= nativeTarget(findCompiler()))
      : undefined;
  const maxGates = engine === undefined ? gatesWorthBuilding(subject) : Infinity;
  try {
    const compiled = compiledFor(subject, maxGates, targetFor);
    // A library may build and yet not load, as when the temporary folder forbids running code.
    const built = compiled.kernels.find(isNative);
    if (built) new Kernel(built.unrolled ?? built.plain);
    return compiled;
  } catch (error) {
    if (!(error instanceof NativeUnavailable)) throw error;
    if (engine === 'native')
      throw badInput(`--engine native: ${error.message}. --engine lanes needs only Node`);
    return compiledFor(subject, maxGates);
  }
}

export const isNative = ({ plain, unrolled = plain }: Kernels) => unrolled.executable.engine === 'native';
