/** After this long on one length, a method waits for as long as the other finishes one at least this often. */
const STUCK_MILLISECONDS = 50;
const BRISK_MILLISECONDS = 300;

/**
 * What methods that race on different threads know of each other. One that is stuck fills memory as fast
 * as it can, which halves the other's speed.
 */
export class RaceSignal {
  readonly #isOver: Int32Array;
  /** When either last finished a length, and when this one did. */
  readonly #latest: Float64Array;
  #own = Date.now();

  constructor(readonly shared = new SharedArrayBuffer(16)) {
    this.#isOver = new Int32Array(shared, 0, 1);
    this.#latest = new Float64Array(shared, 8, 1);
  }

  get isOver(): boolean {
    return Atomics.load(this.#isOver, 0) === 1;
  }

  end(): void {
    Atomics.store(this.#isOver, 0, 1);
    Atomics.notify(this.#isOver, 0);
  }

  advance(): void {
    this.#latest[0] = this.#own = Date.now();
  }

  giveWay(): void {
    if (Date.now() - this.#own < STUCK_MILLISECONDS) return;
    while (!this.isOver && this.#latest[0] > this.#own && Date.now() - this.#latest[0] < BRISK_MILLISECONDS)
      Atomics.wait(this.#isOver, 0, 0, 20);
  }
}
