// Replaces the globals through which a subject could depend on anything but its events, or disturb the run.
// Each replacement is made once, because code may keep it, and acts as the original when no subject is running.
import { promiseHooks } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { markIrregular, rememberBinding, rememberRedefinition } from '../heap/hidden.ts';
import { noteKey, noteReshaping, noteTarget, unusual } from '../heap/unusual.ts';
import { EPOCH, UPTIME, type Clock, type Source } from './clock.ts';
import { running } from './running.ts';
import { timers } from './timers.ts';

type Callable = (this: unknown, ...args: unknown[]) => unknown;
type Replacement = readonly [owner: object, key: string, value: unknown];

/** `instead` is given the original, and is called only for a subject. */
function replacing(
  owner: object,
  key: string,
  instead: (args: unknown[], original: Callable, receiver: unknown) => unknown,
): Replacement {
  const original = Reflect.get(owner, key) as Callable;
  const { [key]: value } = {
    [key](this: unknown, ...args: unknown[]) {
      return running.tenant ? instead(args, original, this) : Reflect.apply(original, this, args);
    },
  };
  return [owner, key, value];
}

const clockFor = (source: Source) => running.tenant?.use(source) as Clock;
const now = () => EPOCH + Math.floor(clockFor('clock').time.elapsed);
const uptime = () => UPTIME + clockFor('clock').time.elapsed;
const nanoseconds = () => BigInt(Math.round(uptime() * 1e6));

function hrtime([since]: unknown[]): number[] {
  const [seconds, rest] = (since as number[] | undefined) ?? [0, 0];
  const passed = Number(nanoseconds()) - seconds * 1e9 - rest;
  return [Math.floor(passed / 1e9), passed % 1e9];
}

function abortLater([delay]: unknown[]): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
  timers.setTimeout(controller.abort.bind(controller), delay, reason);
  return controller.signal;
}

function time(): Replacement[] {
  const date = new Proxy(Date, {
    apply: (real) => (running.tenant ? new real(now()).toString() : real()),
    construct: (real, args, target): object =>
      Reflect.construct(real, running.tenant && args.length === 0 ? [now()] : args, target) as object,
  });
  const precise = replacing(process, 'hrtime', hrtime);
  Object.assign(precise[2] as object, { bigint: replacing(process.hrtime, 'bigint', nanoseconds)[2] });
  return [
    replacing(Date, 'now', now),
    [Date.prototype, 'constructor', date],
    [globalThis, 'Date', date],
    replacing(performance, 'now', uptime),
    replacing(process, 'uptime', () => uptime() / 1000),
    precise,
    replacing(AbortSignal, 'timeout', abortLater),
    replacing(Math, 'random', () => clockFor('random').random()),
    ...Object.entries(timers).map(([key, value]): Replacement => [globalThis, key, value]),
  ];
}

const startingJob = (owner: object, key: string) =>
  replacing(owner, key, (args, original, receiver) => {
    running.unsettled = true;
    return Reflect.apply(original, receiver, args);
  });

/** Ordinary objects are read quickly, on the assumption that their properties are plain data. These say which are not. */
const defining = (
  owner: object,
  key: string,
  target: (args: unknown[], receiver: unknown, result: unknown) => unknown,
) =>
  replacing(owner, key, (args, original, receiver) => {
    const result = Reflect.apply(original, receiver, args);
    const changed = target(args, receiver, result);
    if (changed === undefined) return result;
    markIrregular(noteReshaping(noteTarget(changed)));
    if (
      !running.tenant?.isLoading &&
      (key === 'defineProperties' || args[1] === 'name' || args[1] === 'length')
    )
      rememberRedefinition(changed as object);
    if (typeof args[1] === 'symbol') unusual.symbolKeys = true;
    if (key === 'defineProperties' || key === 'create')
      unusual.symbolKeys ||= Object.getOwnPropertySymbols(args[1]).length > 0;
    return result;
  });

/** The other ways to make what instrumented code would have reported. */
function writing(): Replacement[] {
  const noted = (owner: object, key: string, note: (args: unknown[]) => void) =>
    replacing(owner, key, (args, original, receiver) => {
      note(args);
      return Reflect.apply(original, receiver, args);
    });
  const noteProxy = () => (unusual.proxies = true);
  const proxy = new Proxy(Proxy, {
    construct: (real, [target, handler]: object[]) => (noteProxy(), new real(target, handler)),
  });
  return [
    noted(Object, 'assign', ([target]) => noteTarget(target)),
    replacing(Object, 'fromEntries', (args, original) => {
      const made = original(...args);
      Object.getOwnPropertySymbols(made).forEach(noteKey);
      return made;
    }),
    noted(Reflect, 'set', ([, key]) => noteKey(key)),
    ...['freeze', 'seal', 'preventExtensions'].map((key) => noted(Object, key, noteReshaping)),
    noted(Reflect, 'preventExtensions', noteReshaping),
    ...[Object, Reflect].map((owner) =>
      noted(owner, 'setPrototypeOf', ([target]) => markIrregular(noteReshaping(target))),
    ),
    noted(Proxy, 'revocable', noteProxy),
    [globalThis, 'Proxy', proxy],
  ];
}

const { set } = Reflect;
let replacements: readonly Replacement[] | undefined;

const makeReplacements = (): Replacement[] => [
  ...time(),
  startingJob(globalThis, 'queueMicrotask'),
  startingJob(process, 'nextTick'),
  defining(Object, 'defineProperty', ([target]) => target),
  defining(Object, 'defineProperties', ([target]) => target),
  defining(Reflect, 'defineProperty', ([target]) => target),
  defining(Object, 'create', ([, properties], _, result) => properties && result),
  ...writing(),
  replacing(Function.prototype, 'bind', (args, original, target) =>
    rememberBinding(Reflect.apply(original, target, args) as object, [target, ...args]),
  ),
  // Standard output belongs to the result.
  replacing(process.stdout, 'write', (args) => process.stderr.write(...(args as [string]))),
  // On a worker it ends only that worker, which counts as a crash.
  replacing(process, 'exit', (args, original) => {
    if (!isMainThread) return original(...args);
    throw new Error('it called process.exit()');
  }),
  // Buffers cut from one pool would share their memory with those of other sequences.
  [Buffer, 'poolSize', 0],
];

function onUncaught(error: unknown): void {
  if (!running.tenant) throw error;
  running.uncaught ??= { error };
}

function install(): () => void {
  const originals = (replacements ??= makeReplacements()).map(([owner, key, value]): Replacement => {
    const original: unknown = Reflect.get(owner, key);
    set(owner, key, value);
    return [owner, key, original];
  });
  const stopWatching = promiseHooks.createHook({ init: noteJob, settled: noteJob }) as () => void;
  process.on('unhandledRejection', onUncaught).on('uncaughtException', onUncaught);
  return () => {
    running.tenant = undefined;
    process.off('unhandledRejection', onUncaught).off('uncaughtException', onUncaught);
    stopWatching();
    for (const [owner, key, original] of originals.reverse()) set(owner, key, original);
  };
}

function noteJob(): void {
  running.unsettled = true;
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs work that calls a subject. There is one set of globals, so callers take turns, and must not nest. */
export function withSubjectGlobals<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const uninstall = install();
    try {
      return await work();
    } finally {
      uninstall();
    }
  });
  queue = result.catch(() => undefined);
  return result;
}
