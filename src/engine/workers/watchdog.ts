import { PATIENCE_SECONDS, realNow } from '../../base/deadline.ts';

/** A worker's own deadline comes first, since it can name the sequence. */
const GRACE = 1.5;

/** Stops a task whose subject loops where the worker's own deadline cannot reach: after an await. */
export class Watchdog {
  readonly beats = new Int32Array(new SharedArrayBuffer(4));
  readonly #controller = new AbortController();
  readonly #timer: NodeJS.Timeout;

  constructor() {
    let [beat, since] = [0, realNow()];
    this.#timer = setInterval(() => {
      const latest = Atomics.load(this.beats, 0);
      if (latest === 0 || latest !== beat) [beat, since] = [latest, realNow()];
      else if (realNow() - since > (PATIENCE_SECONDS * GRACE + 1) * 1000) this.#controller.abort();
    }, 250).unref();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
