// Replaces the globals through which a subject could depend on anything but its events, or disturb the run.
import { promiseHooks } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { markIrregular, rememberBinding, rememberRedefinition } from '../heap/hidden.ts';
import { noteKey, noteReshaping, noteTarget, unusual } from '../heap/unusual.ts';
import { lastMatchReplacements } from './last-match.ts';
import { replacing, swap, type Replacement } from './replacement.ts';
import { running } from './running.ts';
import { timeReplacements } from './time.ts';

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
    ...['fromEntries', 'groupBy'].map((key) =>
      replacing(Object, key, (args, original) => {
        const made = original(...args);
        Object.getOwnPropertySymbols(made).forEach(noteKey);
        return made;
      }),
    ),
    noted(Reflect, 'set', ([, key]) => noteKey(key)),
    ...['freeze', 'seal', 'preventExtensions'].map((key) => noted(Object, key, noteReshaping)),
    noted(Reflect, 'preventExtensions', noteReshaping),
    ...[Object, Reflect].map((owner) =>
      noted(owner, 'setPrototypeOf', ([target]) => markIrregular(noteReshaping(target))),
    ),
    noted(Proxy, 'revocable', noteProxy),
    [globalThis, 'Proxy', { value: proxy }],
  ];
}

let replacements: readonly Replacement[] | undefined;

const makeReplacements = (): Replacement[] => [
  ...timeReplacements(),
  ...lastMatchReplacements(),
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
  replacing(process, 'getBuiltinModule', ([name], original) =>
    original(name) ? running.tenant?.require(name as string) : undefined,
  ),
  // Standard output belongs to the result.
  replacing(process.stdout, 'write', (args) => process.stderr.write(...(args as [string]))),
  // On a worker it ends only that worker, which counts as a crash.
  replacing(process, 'exit', (args, original) => {
    if (!isMainThread) return original(...args);
    throw new Error('it called process.exit()');
  }),
  // Buffers cut from one pool would share their memory with those of other sequences.
  [Buffer, 'poolSize', { value: 0 }],
];

function onUncaught(error: unknown): void {
  if (!running.tenant) throw error;
  running.uncaught ??= { error };
}

function install(): () => void {
  const originals = (replacements ??= makeReplacements()).map(swap);
  const stopWatching = promiseHooks.createHook({ init: noteJob, settled: noteJob }) as () => void;
  process.on('unhandledRejection', onUncaught).on('uncaughtException', onUncaught);
  return () => {
    running.tenant = undefined;
    process.off('unhandledRejection', onUncaught).off('uncaughtException', onUncaught);
    stopWatching();
    originals.reverse().forEach(swap);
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
