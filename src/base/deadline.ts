import { createContext, Script } from 'node:vm';
import { codeOf, unfinished } from './errors.ts';

/** How long a subject may go without answering before it counts as hung. */
export const PATIENCE_SECONDS = Number(process.env.STEPSWEEP_PATIENCE) || 10;

/** The real time in milliseconds, even while a subject's clock is in place. */
export const realNow = performance.now.bind(performance);

export const hung = (culprit: string) =>
  unfinished(`${culprit} did not return within ${PATIENCE_SECONDS} s; it may loop for ever`);

const call = new Script('work()');
let context: { work?: () => unknown } | undefined;

/** Work that calls a subject pauses this often, so that a deadline is for one call and not for many slow ones. */
export const SLICE_MILLISECONDS = Math.min(200, PATIENCE_SECONDS * 100);

/** Runs a subject's code. Only a script's timeout can stop a synchronous loop on its own thread. */
export function withDeadline<T>(work: () => T, culprit: () => string): T {
  try {
    context ??= createContext({});
    context.work = work;
    return call.runInContext(context, {
      timeout: Math.ceil(PATIENCE_SECONDS * 1000 + SLICE_MILLISECONDS),
    }) as T;
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? hung(culprit()) : error;
  }
}
