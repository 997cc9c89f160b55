import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import type * as PiscinaModule from 'piscina';
import { ExitStatus, messageOf, StepsweepError, unfinished } from '../../base/errors.ts';
import { packaged } from '../../base/package.ts';
import { implementationOf } from '../manifest/manifest.ts';
import type { Job } from './job.ts';
import { Stage } from './program-folders.ts';
import { perform, type Message, type Reply, type ResultOf, type Task, type TaskName } from './tasks.ts';

const ATTEMPTS = 3;

/** A subject that allocates without end takes down its worker, and not the machine. */
const HEAP_MEGABYTES = 512;

/** Runs tasks on workers once they are started, and until then on this thread. */
export class Pool {
  #workers: PiscinaModule.Piscina<Message, Reply> | undefined;
  readonly #stage = new Stage();
  #closed = false;

  constructor(private readonly signal?: AbortSignal) {
    signal?.addEventListener('abort', this.#stop);
  }

  get threads(): number {
    return this.#workers?.maxThreads ?? 1;
  }

  /** `heapMegabytes` raises the workers' limit. */
  start(threads: number, heapMegabytes = 0): this {
    if (this.#workers) return this;
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof PiscinaModule;
    this.#workers = new Piscina({
      filename: packaged('dist/engine/worker.js'),
      minThreads: threads,
      maxThreads: threads,
      // The host's flags, such as a test runner's loader, are of no use to a worker.
      execArgv: [],
      resourceLimits: {
        maxOldGenerationSizeMb: Math.max(HEAP_MEGABYTES, heapMegabytes),
        maxYoungGenerationSizeMb: heapMegabytes > 0 ? 48 : 12,
      },
    });
    // A crash also rejects its task, which is where it is handled.
    this.#workers.on('error', () => undefined);
    this.#workers.on('message', this.#stage.hear);
    return this;
  }

  async run<Name extends TaskName>(job: Job, task: Task<Name>): Promise<ResultOf<Name>> {
    // Code that compiled cannot hang or crash, so this thread can write its records while the workers count on.
    const staysHere = task.name === 'record' && job.engine === 'lanes';
    if (job.subject.suite.exec) this.start(1);
    if (this.#workers && !staysHere) return this.#send(this.#workers, job, task);
    // Lets a signal through between tasks.
    await setImmediate();
    this.#checkOpen();
    return perform(job.evaluator, task);
  }

  /** Maps items to results, in order, with enough of them in hand to keep every worker busy. */
  async *inOrder<Item, Result>(
    items: Iterable<Item>,
    work: (item: Item) => Promise<Result>,
    tasksPerThread = 4,
  ): AsyncGenerator<Result> {
    const window = this.#workers ? tasksPerThread * this.threads : 1;
    const pending: Promise<Result>[] = [];
    for (const item of items) {
      const result = work(item);
      // A failure is reported in its turn, so that the first in order is the one that is seen.
      result.catch(() => undefined);
      if (pending.push(result) >= window) yield await pending.splice(0, 1)[0];
    }
    yield* pending;
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.#stop);
    this.#closed = true;
    await this.#workers?.destroy();
    this.#stage.clear();
  }

  readonly #stop = () => void this.close();

  #checkOpen(): void {
    if (this.#closed || this.signal?.aborted) throw new StepsweepError(ExitStatus.interrupted, 'interrupted');
  }

  async #send<Name extends TaskName>(
    workers: PiscinaModule.Piscina<Message, Reply>,
    { id, bundle }: Job,
    task: Task<Name>,
  ) {
    let crash: unknown;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      this.#checkOpen();
      const reply = await workers
        .run({
          id,
          bundle: { ...bundle, programFiles: new Map() },
          folder: this.#stage.folderFor(bundle),
          ...task,
        })
        .catch((error: unknown) => void (crash = error));
      if (reply && 'result' in reply) return reply.result as ResultOf<Name>;
      if (reply) throw new StepsweepError(reply.status, reply.message);
    }
    this.#checkOpen();
    const { suite } = bundle;
    throw unfinished(
      `a worker crashed ${ATTEMPTS} times on the same part of suite ${suite.name} (${implementationOf(suite)}): ${messageOf(crash)}`,
    );
  }
}

export async function withPool<T>(
  signal: AbortSignal | undefined,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  const pool = new Pool(signal);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}
