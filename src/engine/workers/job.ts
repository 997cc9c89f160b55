import { unlessDeclined } from '../compiler/declined.ts';
import type { Bundle } from '../loader/bundle.ts';
import { loadSubject, type Subject } from '../subject/subject.ts';
import type { Range } from '../results/counts.ts';
import { Evaluator } from '../sweep/evaluator.ts';
import { compileKernels, type Kernels } from '../kernel/lanes.ts';
import type { Task } from './tasks.ts';

export type Engine = 'lanes' | 'scalar';

let jobs = 0;

/** A suite, loaded on the main thread and ready to be handed to a pool. */
export class Job {
  readonly id = jobs++;
  readonly subject: Subject;
  /** Why the compiler would not take it. */
  declined: string | undefined;
  /** How many sequences were run on both engines before the kernels were trusted. */
  crossChecked = 0;
  kernels: readonly Kernels[] | undefined;
  #evaluator: Evaluator | undefined;

  constructor(readonly bundle: Bundle) {
    this.subject = loadSubject(bundle);
  }

  /** For work on this thread. */
  get evaluator(): Evaluator {
    return (this.#evaluator ??= new Evaluator(this.subject));
  }

  get engine(): Engine {
    return this.kernels ? 'lanes' : 'scalar';
  }

  get gates(): number | undefined {
    return this.kernels?.at(-1)?.gates;
  }

  /** Moves the job to the lanes engine, unless the compiler declines. */
  async compile(seed: string): Promise<void> {
    const kernels = unlessDeclined(() => [...compileKernels(this.subject)]);
    if (typeof kernels === 'string') {
      this.declined = kernels;
      return;
    }
    this.kernels = kernels;
    this.crossChecked = await this.evaluator.crossCheck(this.kernels, seed);
  }

  lanesFor({ length }: Range): Task['lanes'] {
    return this.kernels && { length, kernels: this.kernels[length - 1] };
  }

  /** About how many seconds one thread needs for the whole suite on the scalar engine. */
  async estimateScalarSeconds(): Promise<number> {
    const { space, suite } = this.subject;
    const [first, count] = [Number(space.firstRank(suite.length)), Number(space.count(suite.length))];
    const started = performance.now();
    let timed = 0;
    for (let size = 16; timed < count && performance.now() - started < 50; size *= 2) {
      const to = Math.min(timed + size, count);
      await this.evaluator.count([{ length: suite.length, from: first + timed, to: first + to }]);
      timed = to;
    }
    return ((performance.now() - started) / 1000 / timed) * Number(space.size);
  }
}
