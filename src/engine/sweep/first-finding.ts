import { unlessDeclined } from '../compiler/declined.ts';
import type { Evaluator } from './evaluator.ts';
import { compileKernels, type Kernels } from '../kernel/lanes.ts';
import { rankOfRecord } from '../results/records.ts';
import { traceOf, type Trace } from '../results/trace.ts';

/** Sweeps a length at a time, and compiles no further than the first finding. */
export async function firstFinding(evaluator: Evaluator): Promise<Trace | undefined> {
  const { subject, scalar } = evaluator;
  const { space, suite } = subject;
  const compiler = compileKernels(subject);
  const compiled: Kernels[] = [];
  for (let length = 1; length <= suite.length; length++) {
    const next = unlessDeclined(() => compiler.next());
    if (typeof next !== 'string' && next.value) evaluator.useKernels(compiled.push(next.value), next.value);
    const from = Number(space.firstRank(length));
    const { bytes, records } = await evaluator.record(
      { length, from, to: from + Number(space.count(length)) },
      1,
    );
    if (records > 0) return traceOf(scalar, rankOfRecord(bytes));
  }
  await evaluator.crossCheck(compiled, suite.name);
  return undefined;
}
