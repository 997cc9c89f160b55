// The work that can be sent to a worker. The same functions run on the main thread for a small job.
import type { Bundle } from '../loader/bundle.ts';
import type { Range } from '../results/counts.ts';
import type { Evaluator } from '../sweep/evaluator.ts';
import { firstFinding } from '../sweep/first-finding.ts';
import type { Kernels } from '../kernel/lanes.ts';
import type { Question } from '../decide/decide.ts';
import { traceOf } from '../results/trace.ts';

const TASKS = {
  count: (evaluator: Evaluator, ranges: readonly Range[]) => evaluator.count(ranges),
  record: (evaluator: Evaluator, { range, limit }: { range: Range; limit: number }) =>
    evaluator.record(range, limit),
  judge: (evaluator: Evaluator, ranks: readonly number[]) => evaluator.judge(ranks),
  firstFinding,
  trace: ({ scalar }: Evaluator, rank: bigint) => traceOf(scalar, rank),
  prove: async (evaluator: Evaluator, question: Question) =>
    (await import('../decide/decide.ts')).proveOne(evaluator, question),
  aiger: async ({ subject }: Evaluator) => (await import('../decide/aiger.ts')).aigerOf(subject),
  fuzz: async ({ scalar }: Evaluator, batch: { seed: number; runs: number }) =>
    (await import('../fuzz/batch.ts')).fuzzBatch(scalar, batch),
};

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Task<Name extends TaskName = TaskName> {
  readonly name: Name;
  readonly input: InputOf<Name>;
  /** The kernels to use, if any, and the length that they are for. */
  readonly lanes?: { readonly length: number; readonly kernels: Kernels };
}

export interface Message extends Task {
  /** Tells a worker whether it has loaded this bundle before. */
  readonly id: number;
  readonly bundle: Bundle;
  /** Where an external program runs. */
  readonly folder?: string;
}

/** An error crosses threads as its status and message; anything thrown is the worker crashing. */
export type Reply = { readonly result: unknown } | { readonly status: number; readonly message: string };

export async function perform<Name extends TaskName>(
  evaluator: Evaluator,
  task: Task<Name>,
): Promise<ResultOf<Name>> {
  if (task.lanes) evaluator.useKernels(task.lanes.length, task.lanes.kernels);
  const run = TASKS[task.name] as (evaluator: Evaluator, input: InputOf<Name>) => unknown;
  return (await run(evaluator, task.input)) as ResultOf<Name>;
}
