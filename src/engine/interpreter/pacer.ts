import { realNow, SLICE_MILLISECONDS } from '../../base/deadline.ts';
import type { Cursor } from './cursor.ts';

/** Each way of sharing prefixes is timed over this many sequences, and the slower is tried again once in this many turns. */
const TURN = 256;
const RETRY = 24;
/** Until then, V8 has not optimised enough for a trial to show anything. */
const WARM_UP_MILLISECONDS = 60;

/** Quicker to read than the precise clock. It is taken before a subject's replaces it. */
const coarseNow = Date.now;

/** Says when a slice of work should pause, and has the cursor use whichever way of sharing prefixes has proved quicker. */
export class Pacer {
  #sliceEnd = 0;
  #turnStart = 0;
  #sequences = 0;
  #turns = 0;
  #worked = 0;
  /** The latest times for a turn, without checkpoints and with them. */
  readonly #times = [0, 0];

  constructor(private readonly cursor: Cursor) {}

  beginSlice(): void {
    this.#sliceEnd = coarseNow() + SLICE_MILLISECONDS;
    this.#turnStart = realNow();
    this.#sequences = 0;
  }

  /** Call it after each sequence. */
  shouldPause(): boolean {
    const isOver = coarseNow() > this.#sliceEnd;
    if (++this.#sequences < TURN && !isOver) return false;
    const now = realNow();
    this.#worked += now - this.#turnStart;
    const { cursor } = this;
    this.#times[Number(cursor.isSharing)] = (now - this.#turnStart) / this.#sequences;
    const [replaying, sharing] = this.#times;
    if (this.#worked > WARM_UP_MILLISECONDS) {
      // The first turns alternate, while V8 is still optimising both ways.
      const isTrial = ++this.#turns % RETRY === 0;
      cursor.isSharing = this.#turns < RETRY ? !cursor.isSharing : sharing < replaying !== isTrial;
    }
    [this.#turnStart, this.#sequences] = [now, 0];
    return isOver;
  }
}
