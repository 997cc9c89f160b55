import { createContext, Script } from 'node:vm';
import { codeOf, unfinished } from './errors.ts';

/** How long a subject may go without answering before it counts as hung. */
export const PATIENCE_SECONDS = Number(process.env.STEPSWEEP_PATIENCE) || 10;

const call = new Script('work()');
let context: { work?: () => unknown } | undefined;

/** Who is to blame if time runs out, innermost last. */
const suspects: (() => string)[] = [];

/**
 * Runs a subject's code. Only a script's timeout can stop a synchronous loop on its own thread.
 * Each timeout starts a watchdog thread, so calls within another share its deadline.
 */
export function withDeadline<T>(work: () => T, suspect: () => string): T {
  const outermost = suspects.push(suspect) === 1;
  try {
    if (!outermost) return work();
    context ??= createContext({});
    context.work = work;
    return call.runInContext(context, { timeout: Math.ceil(PATIENCE_SECONDS * 1000) }) as T;
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // Being stopped skips every finally, so the inner suspects are still listed.
    const [culprit] = suspects.splice(1).slice(-1).concat(suspect);
    throw unfinished(`${culprit()} did not return within ${PATIENCE_SECONDS} s; it may loop for ever`);
  } finally {
    suspects.pop();
  }
}
