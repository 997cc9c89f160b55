import { unlessDeclined } from '../compiler/declined.ts';
import type { Evaluator } from './evaluator.ts';
import { compileKernels, type Kernels } from '../kernel/lanes.ts';
import { rankOfRecord } from '../results/records.ts';
import type { Trace } from '../results/trace.ts';

/** Sweeps a length at a time, and compiles no further than the first finding. It stops at a length that has more than so many `sequences`. */
export async function firstFinding(evaluator: Evaluator, sequences = Infinity): Promise<Trace | undefined> {
  const { subject, interpreter } = evaluator;
  const { space, suite } = subject;
  const compiler = compileKernels(subject);
  const compiled: Kernels[] = [];
  for (let length = 1; length <= suite.length && space.count(length) <= sequences; length++) {
    const next = unlessDeclined(() => compiler.next());
    if (typeof next !== 'string' && next.value) evaluator.useKernels(compiled.push(next.value), next.value);
    const from = Number(space.firstRank(length));
    const { bytes, records } = await evaluator.record(
      { length, from, to: from + Number(space.count(length)) },
      1,
    );
    if (records > 0) return interpreter.trace(rankOfRecord(bytes));
  }
  await evaluator.crossCheck(compiled, suite.name);
  return undefined;
}
