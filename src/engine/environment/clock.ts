// The time, the timers and the random numbers that one side of a subject sees.
// These classes have no private fields, so that the heap's snapshots can see all of their state.

/** What `Date.now()` gives at the start of a sequence: the beginning of 2020, in UTC. */
export const EPOCH = Date.UTC(2020, 0);
/** What `performance.now()` gives then. Some code takes a time of 0 to mean that there is none. */
export const UPTIME = 1000;

const MAX_DELAY = 2 ** 31 - 1;

export type Source = 'clock' | 'timers' | 'random';

export class Timer {
  /** Milliseconds until it is due. Being relative, it is the same in states that differ only in their age. */
  remaining = 0;
  /** Given only when asked for, because a counter would keep all states apart. */
  id = 0;

  constructor(
    readonly clock: Clock,
    readonly callback: (...args: unknown[]) => unknown,
    readonly args: readonly unknown[],
    readonly delay: number,
    readonly repeats: boolean,
  ) {}

  refresh(): this {
    const { timers } = this.close().clock;
    this.remaining = this.delay;
    timers.splice(timers.findLastIndex(({ remaining }) => remaining <= this.delay) + 1, 0, this);
    return this;
  }

  close(): this {
    const index = this.clock.timers.indexOf(this);
    if (index >= 0) this.clock.timers.splice(index, 1);
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  hasRef(): boolean {
    return true;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.toPrimitive](): number {
    return (this.id ||= ++this.clock.lastId);
  }
}

export class Clock {
  /** Kept apart from the rest, because it matters only to code that reads it. */
  readonly time = { elapsed: 0 };
  /** In the order in which they will fire. */
  readonly timers: Timer[] = [];
  lastId = 0;
  seed = 0;

  /** Delays are read as Node reads them, except that `setImmediate` has none. */
  schedule(
    callback: unknown,
    delay: unknown,
    args: readonly unknown[],
    kind: 'timeout' | 'interval' | 'immediate',
  ): Timer {
    if (typeof callback !== 'function') throw new TypeError('a timer needs a function to call');
    const wanted = Math.trunc(Number(delay));
    const milliseconds = kind === 'immediate' ? 0 : wanted >= 1 && wanted <= MAX_DELAY ? wanted : 1;
    return new Timer(this, callback as Timer['callback'], args, milliseconds, kind === 'interval').refresh();
  }

  /** Says whether the timer was one of this clock's. */
  cancel(handle: unknown): boolean {
    const timer =
      handle instanceof Timer ? handle : this.timers.find(({ id }) => id > 0 && id === Number(handle));
    return timer?.close() !== undefined;
  }

  /** Milliseconds until the next timer is due. It is negative for one that is overdue. */
  get untilNext(): number {
    return this.timers.at(0)?.remaining ?? Infinity;
  }

  move(milliseconds: number): void {
    this.time.elapsed += milliseconds;
    for (const timer of this.timers) timer.remaining -= milliseconds;
  }

  /** Moves to the time of the next timer, and calls it. */
  fireNext(): void {
    this.move(this.untilNext);
    const [timer] = this.timers;
    if (timer.repeats) timer.refresh();
    else timer.close();
    timer.callback(...timer.args);
  }

  /** Mulberry32, by Tommy Ettinger. */
  random(): number {
    let bits = (this.seed = (this.seed + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }
}
