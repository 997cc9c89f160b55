import { checkBranches } from '../compiler/check-branches.ts';
import { Compilation } from '../compiler/compile.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import type { Evaluator } from './evaluator.ts';
import { compileKernels, type Kernels } from '../kernel/lanes.ts';
import { rankOfRecord } from '../results/records.ts';
import type { Trace } from '../results/trace.ts';

/** Sweeps a length at a time, and compiles no further than the first finding. It stops at a length that has more than so many `sequences`. */
export async function firstFinding(evaluator: Evaluator, sequences = Infinity): Promise<Trace | undefined> {
  const { subject, interpreter } = evaluator;
  const { space, suite } = subject;
  const compilation = unlessDeclined(() => new Compilation(subject));
  const compiler = typeof compilation === 'string' ? undefined : compileKernels(compilation);
  const compiled: Kernels[] = [];
  let found;
  for (
    let length = 1;
    found === undefined && length <= suite.length && space.count(length) <= sequences;
    length++
  ) {
    const next = compiler && unlessDeclined(() => compiler.next());
    if (typeof next === 'object' && next.value) evaluator.useKernels(compiled.push(next.value), next.value);
    const from = Number(space.firstRank(length));
    const { bytes, records } = await evaluator.record(
      { length, from, to: from + Number(space.count(length)) },
      1,
    );
    if (records > 0) found = rankOfRecord(bytes);
  }
  if (typeof compilation !== 'string') await checkBranches(compilation, interpreter, suite.name);
  if (found !== undefined) return interpreter.trace(found);
  await evaluator.crossCheck(compiled, suite.name);
  return undefined;
}
