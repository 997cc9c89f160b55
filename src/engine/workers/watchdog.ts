import { PATIENCE_SECONDS, realNow, SLICE_MILLISECONDS } from '../../base/deadline.ts';
import { MEBIBYTE } from '../../base/files.ts';

/** A worker's own deadline comes first, since it can name the sequence. */
const GRACE = 1.5;
/** An array that grows without end makes V8 abort the whole process, so it must be stopped before the heap's limit. */
const RUNAWAY_BYTES = 384 * MEBIBYTE;
const POLL_MILLISECONDS = 25;

/** Stops a task whose subject loops where the worker's own deadline cannot reach, after an await, or fills the memory first. */
export class Watchdog {
  readonly beats = new Int32Array(new SharedArrayBuffer(4));
  hasSeenRunaway = false;
  readonly #controller = new AbortController();
  readonly #timer: NodeJS.Timeout;

  constructor() {
    let [beat, since] = [0, realNow()];
    let bytesWhenOverdue: number | undefined;
    this.#timer = setInterval(() => {
      const latest = Atomics.load(this.beats, 0);
      if (latest === 0 || latest !== beat) [beat, since, bytesWhenOverdue] = [latest, realNow(), undefined];
      const waited = realNow() - since;
      if (waited <= SLICE_MILLISECONDS + POLL_MILLISECONDS) return;
      const bytes = process.memoryUsage.rss();
      this.hasSeenRunaway ||= bytes - (bytesWhenOverdue ??= bytes) > RUNAWAY_BYTES;
      if (this.hasSeenRunaway || waited > (PATIENCE_SECONDS * GRACE + 1) * 1000) this.#controller.abort();
    }, POLL_MILLISECONDS).unref();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
