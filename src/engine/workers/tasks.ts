// The work that can be sent to a worker. The same functions run on the main thread for a small job.
import type { CircuitQuestion } from '../prove/bounded/decide.ts';
import { confirm, type Claims } from '../explore/confirm.ts';
import { diagnose, type Samples } from '../explore/diagnose.ts';
import { expand, hashOfStart, type Keying, type Slice } from '../explore/expand.ts';
import type { Source } from '../environment/clock.ts';
import { mistakeIn } from '../interpreter/mistakes.ts';
import { canStart, fieldsMissingFromModel } from '../interpreter/survey.ts';
import type { Kernels } from '../kernel/lanes.ts';
import type { Instrumented } from '../loader/instrument.ts';
import type { Range } from '../results/counts.ts';
import type { Survey } from '../subject/contract.ts';
import type { LinkedSuite } from '../subject/linked.ts';
import type { Evaluator } from '../sweep/evaluator.ts';
import { firstFinding } from '../sweep/first-finding.ts';
import type { UnboundedQuestion } from '../prove/unbounded/every-length.ts';

const TASKS = {
  count: (evaluator: Evaluator, ranges: readonly Range[]) => evaluator.count(ranges),
  record: (evaluator: Evaluator, { range, limit }: { range: Range; limit: number }) =>
    evaluator.record(range, limit),
  judge: (evaluator: Evaluator, ranks: readonly number[]) => evaluator.judge(ranks),
  estimate: (evaluator: Evaluator) => evaluator.estimateSeconds(),
  firstFinding,
  canStart: ({ interpreter }: Evaluator) => canStart(interpreter),
  mistake: ({ interpreter }: Evaluator) => mistakeIn(interpreter),
  missingFields: ({ interpreter }: Evaluator) => fieldsMissingFromModel(interpreter),
  trace: ({ interpreter }: Evaluator, rank: bigint) => interpreter.trace(rank),
  hashOfStart: ({ interpreter }: Evaluator, keying: Keying) => hashOfStart(interpreter, keying),
  expand: ({ interpreter }: Evaluator, slice: Slice) => expand(interpreter, slice),
  confirm: ({ subject }: Evaluator, claims: Claims) => confirm(subject, claims),
  diagnose: ({ interpreter }: Evaluator, samples: Samples) => diagnose(interpreter, samples),
  decide: async (evaluator: Evaluator, question: CircuitQuestion) =>
    (await import('../prove/bounded/decide.ts')).decide(evaluator, question),
  everyLength: async ({ interpreter }: Evaluator, question: UnboundedQuestion) =>
    (await import('../prove/unbounded/every-length.ts')).proveEveryLength(interpreter, question),
  async aiger({ subject }: Evaluator) {
    const { aigerOf, unrolledNetlistOf } = await import('../prove/aiger.ts');
    return aigerOf(subject, () => unrolledNetlistOf(subject));
  },
  sequentialAiger: async ({ subject }: Evaluator, observer: Instrumented | undefined) =>
    (await import('../prove/unbounded/every-length.ts')).sequentialAigerOf(subject, observer),
  fuzz: async ({ interpreter }: Evaluator, batch: { seed: number; runs: number }) =>
    (await import('../fuzz/batch.ts')).fuzzBatch(interpreter, batch),
};

export type TaskName = keyof typeof TASKS;
type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Task<Name extends TaskName = TaskName> {
  readonly name: Name;
  readonly input: InputOf<Name>;
  /** The kernels to use, if any, and the length that they are for. */
  readonly lanes?: { readonly length: number; readonly kernels: Kernels };
}

export interface Message extends Task {
  readonly id: number;
  /** Scripts are large, so they are sent only until every worker is likely to have them. */
  readonly subject?: {
    readonly source: LinkedSuite;
    readonly survey: Survey;
    /** Where an external program runs. */
    readonly folder?: string;
  };
  /** For the worker's pulse. */
  readonly beats: Int32Array;
}

export interface Done<Result = unknown> {
  readonly result: Result;
  readonly used: readonly Source[];
  readonly reloadedFor: string | undefined;
}

/** An error crosses threads as its status and message; anything thrown is the worker crashing. */
export type Reply =
  Done | { readonly needsSubject: true } | { readonly status: number; readonly message: string };

export async function perform<Name extends TaskName>(
  evaluator: Evaluator,
  task: Task<Name>,
): Promise<Done<ResultOf<Name>>> {
  if (task.lanes) evaluator.useKernels(task.lanes.length, task.lanes.kernels);
  const run = TASKS[task.name] as (evaluator: Evaluator, input: InputOf<Name>) => unknown;
  const result = (await run(evaluator, task.input)) as ResultOf<Name>;
  const { model, specification } = evaluator.subject;
  return {
    result,
    used: [...model.used, ...specification.used],
    reloadedFor: model.obstacle ?? specification.obstacle,
  };
}
