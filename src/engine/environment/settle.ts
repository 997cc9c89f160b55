// Lets the promise jobs and timers of a call run, so that what is observed afterwards does not depend on timing.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { PATIENCE_SECONDS, realNow } from '../../base/deadline.ts';
import type { Clock } from './clock.ts';
import { running } from './running.ts';

/** Work that is already done, or else a promise of its end. Most subjects never need the promise. */
export type Pending = Promise<void> | undefined;

export class NeverSettles extends Error {}

/** Timers that set each other without end are a fault of the subject's, and no reason to hang. */
const MAX_TIMERS = 1_000_000;

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof value === 'object' && value !== null && typeof (value as PromiseLike<unknown>).then === 'function';

const tooManyTimers = () => new RangeError(`more than ${MAX_TIMERS} timers fired during one event`);

/**
 * Moves the clock of the side that calls it, and fires the timers that fall due, each at its own time.
 * Once a timer starts promise jobs, the later ones fire after those jobs, when the step awaits or returns.
 */
export function advanceClock(milliseconds: number): void {
  if (!running.tenant) throw new Error('advanceClock() works only in a step that stepsweep is running');
  if (!(Number.isFinite(milliseconds) && milliseconds >= 0))
    throw new RangeError(`advanceClock() takes a number of milliseconds, 0 or more, not ${milliseconds}`);
  const clock = running.tenant.use('timers');
  const wasUnsettled = running.unsettled;
  const end = clock.time.elapsed + milliseconds;
  running.unsettled = running.owed !== undefined;
  try {
    for (let fired = 0; !running.unsettled && clock.untilNext <= end - clock.time.elapsed; fired++) {
      if (fired === MAX_TIMERS) throw tooManyTimers();
      clock.fireNext();
    }
  } finally {
    const rest = Math.max(end - clock.time.elapsed, 0);
    clock.move(rest);
    if (running.unsettled) running.owed = (running.owed ?? 0) + rest;
    running.unsettled ||= wasUnsettled;
  }
}

const isWaitingOnSystem = () => process.getActiveResourcesInfo().some((name) => /Req|Process/.test(name));

/** Waits for a call's result, and for everything that it started. A timer that the result waits for is fired. */
export async function settle(result: unknown, clock: Clock): Promise<unknown> {
  let outcome: { value: unknown } | { error: unknown } | undefined;
  Promise.resolve(result).then(
    (value) => (outcome = { value }),
    (error: unknown) => (outcome = { error }),
  );
  const giveUp = realNow() + PATIENCE_SECONDS * 1000;
  let end = clock.time.elapsed;
  try {
    for (let fired = 0; ;) {
      // The jobs that a timer started run at that timer's time.
      end = Math.max(end, clock.time.elapsed);
      if (running.owed) clock.move(-running.owed);
      running.owed = undefined;
      await setImmediate();
      if (running.uncaught) throw running.uncaught.error;
      if ((running.owed as number | undefined) !== undefined) continue;

      const left = Math.max(end - clock.time.elapsed, 0);
      if (clock.untilNext <= left || (!outcome && clock.timers.length > 0 && !isWaitingOnSystem())) {
        if (fired++ === MAX_TIMERS) throw tooManyTimers();
        clock.fireNext();
        continue;
      }
      if (left > 0) clock.move(left);
      if (outcome && 'error' in outcome) throw outcome.error;
      if (outcome) return outcome.value;
      if (realNow() > giveUp) throw new NeverSettles();
      await setTimeout(1);
    }
  } finally {
    running.owed = running.uncaught = undefined;
  }
}
