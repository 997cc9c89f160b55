// Node's timer functions, on the clock of whichever side is running.
import * as real from 'node:timers';
import { promisify } from 'node:util';
import { running } from './running.ts';

type Callable = (...args: unknown[]) => unknown;

const starting = (kind: 'timeout' | 'interval' | 'immediate', original: unknown) =>
  function (callback: unknown, ...rest: unknown[]): unknown {
    if (!running.tenant) return (original as Callable)(callback, ...rest);
    if (kind === 'immediate') running.unsettled = true;
    const delay = kind === 'immediate' ? 0 : rest.shift();
    return running.tenant.use('timers').schedule(callback, delay, rest, kind);
  };

const clearing = (original: unknown) => (handle: unknown) => {
  if (!running.tenant?.use('timers').cancel(handle)) (original as Callable)(handle);
};

const promised = (start: (finish: () => void) => unknown, value: unknown, signal?: AbortSignal) =>
  new Promise((resolve, reject) => {
    const abort = () => {
      timers.clearTimeout(timer);
      reject(
        Object.assign(new Error('The operation was aborted'), { name: 'AbortError', code: 'ABORT_ERR' }),
      );
    };
    const timer = start(() => resolve(value));
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });

interface Options {
  readonly signal?: AbortSignal;
}

/** Stands for node:timers/promises. */
export const timerPromises = {
  setTimeout: (delay: unknown, value?: unknown, options?: Options): Promise<unknown> =>
    promised((finish) => timers.setTimeout(finish, delay), value, options?.signal),
  setImmediate: (value?: unknown, options?: Options): Promise<unknown> =>
    promised((finish) => timers.setImmediate(finish), value, options?.signal),
  async *setInterval(delay: unknown, value?: unknown, options?: Options) {
    for (;;) yield await timerPromises.setTimeout(delay, value, options);
  },
  scheduler: {
    wait: (delay: unknown, options?: Options) => timerPromises.setTimeout(delay, undefined, options),
    yield: () => timerPromises.setImmediate(),
  },
};

/** Stands for node:timers, and for the globals of the same names. */
export const timers = {
  setTimeout: Object.assign(starting('timeout', real.setTimeout), {
    [promisify.custom]: timerPromises.setTimeout,
  }),
  setInterval: starting('interval', real.setInterval),
  setImmediate: Object.assign(starting('immediate', real.setImmediate), {
    [promisify.custom]: timerPromises.setImmediate,
  }),
  clearTimeout: clearing(real.clearTimeout),
  clearInterval: clearing(real.clearInterval),
  clearImmediate: clearing(real.clearImmediate),
};
