import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import type * as PiscinaModule from 'piscina';
import { hung } from '../../base/deadline.ts';
import {
  codeOf,
  ExitStatus,
  internalError,
  messageOf,
  StepsweepError,
  unfinished,
} from '../../base/errors.ts';
import { packaged } from '../../base/package.ts';
import { implementationOf } from '../manifest/manifest.ts';
import type { LinkedSuite } from '../subject/linked.ts';
import { Job, type SubjectHandle } from './job.ts';
import { ProgramFolders } from './program-folders.ts';
import {
  perform,
  type Done,
  type Message,
  type Reply,
  type ResultOf,
  type Task,
  type TaskName,
} from './tasks.ts';
import { Watchdog } from './watchdog.ts';

const ATTEMPTS = 3;
const TERMINATE_AGAIN_MILLISECONDS = 50;

/** A subject that allocates without end takes down its worker, and not the machine. */
const HEAP_MEGABYTES = 1024;

/** Runs tasks on workers. A compiled job runs on this thread until they are started, and an inline subject always does. */
export class Pool {
  #workers: PiscinaModule.Piscina<Message, Reply> | undefined;
  readonly #folders = new ProgramFolders();
  /** How many times each subject has been sent. */
  readonly #sent = new Map<number, number>();
  #closed = false;
  #expected = 1;

  constructor(private readonly signal?: AbortSignal) {
    signal?.addEventListener('abort', this.#stop);
  }

  get threads(): number {
    return this.#workers?.maxThreads ?? 1;
  }

  /** Says how many workers to start, should a task need one. */
  expect(threads: number): void {
    this.#expected = Math.max(threads, 1);
  }

  /** `heapMegabytes` raises the workers' limit. Only `ready` of them start now, and the rest when there is work for them. */
  start(threads: number, { heapMegabytes = 0, ready = threads } = {}): this {
    if (this.#workers) return this;
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof PiscinaModule;
    this.#workers = new Piscina({
      filename: packaged('dist/engine/worker.js'),
      minThreads: ready,
      idleTimeout: Infinity,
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
    this.#workers.on('message', this.#folders.hear);
    return this;
  }

  async run<Name extends TaskName>(handle: SubjectHandle, task: Task<Name>): Promise<ResultOf<Name>> {
    const { result, used, reloadedFor } = await this.#dispatch(handle, task);
    for (const source of used) handle.used.add(source);
    handle.reloadedFor ??= reloadedFor;
    return result as ResultOf<Name>;
  }

  async #dispatch(handle: SubjectHandle, task: Task): Promise<Done> {
    const { source } = handle;
    // Code that compiled cannot hang or crash, so this thread can write its records while the workers count on.
    const isSafeHere =
      handle instanceof Job && handle.engine !== 'scalar' && (!this.#workers || task.name === 'record');
    if (!isSafeHere && !('inline' in source)) return this.start(this.#expected).#send(handle, source, task);
    if (!(handle instanceof Job)) throw internalError('an inline subject is not loaded');
    // Lets a signal through between tasks.
    await setImmediate();
    this.#checkOpen();
    return perform(handle.evaluator, task);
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
    // A termination can be swallowed inside Node, and the worker then waits for ever. Asking again ends it.
    const threads = this.#workers?.threads ?? [];
    const again = setInterval(() => {
      for (const thread of threads) void thread.terminate();
    }, TERMINATE_AGAIN_MILLISECONDS);
    await this.#workers?.destroy();
    clearInterval(again);
    this.#folders.clear();
  }

  readonly #stop = () => void this.close();

  #checkOpen(): void {
    if (this.#closed || this.signal?.aborted) throw new StepsweepError(ExitStatus.interrupted, 'interrupted');
  }

  async #send({ id, survey, programFiles }: SubjectHandle, source: LinkedSuite, task: Task): Promise<Done> {
    const { suite } = source;
    const culprit = `suite ${suite.name} (${implementationOf(suite)})`;
    const sent = this.#sent.get(id) ?? 0;
    this.#sent.set(id, sent + 1);
    for (let crashes = 0, isNeeded = sent < 2 * this.threads; ; isNeeded = true) {
      this.#checkOpen();
      const subject = isNeeded
        ? { source, survey, folder: this.#folders.folderFor(suite, programFiles) }
        : undefined;
      const watchdog = new Watchdog();
      const { beats, signal } = watchdog;
      try {
        const reply = await this.#workers?.run({ id, subject, beats, ...task }, { signal });
        if (reply && 'result' in reply) return reply;
        if (reply && 'status' in reply) throw new StepsweepError(reply.status, reply.message);
      } catch (error) {
        this.#checkOpen();
        if (error instanceof StepsweepError) throw error;
        if (watchdog.hasSeenRunaway || codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY')
          throw unfinished(`${culprit} ran out of memory; it may allocate without end`);
        if (signal.aborted) throw hung(`${culprit}, after an await,`);
        if (++crashes === ATTEMPTS)
          throw unfinished(
            `a worker crashed ${ATTEMPTS} times on the same part of ${culprit}: ${messageOf(error)}`,
          );
      } finally {
        watchdog.stop();
      }
    }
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
