// Runs work that calls a subject. The work is a generator, so that it costs nothing to be ready for a subject that is async.
import { withDeadline } from '../../base/deadline.ts';
import { withSubjectGlobals } from '../environment/globals.ts';
import type { Pending } from '../environment/settle.ts';

/** It yields a promise to wait for, or nothing to pause between slices. */
export type Work<T> = Generator<Pending, T, undefined>;

/** Counts up while a subject runs, and is 0 otherwise. Another thread can see from it a loop that no deadline covers. */
export const pulse: { beats: Int32Array } = { beats: new Int32Array(1) };

export function drive<T>(work: Work<T>, culprit: () => string, beginSlice: () => void): Promise<T> {
  const resume = () => work.next();
  return withSubjectGlobals(async () => {
    try {
      for (let pending: Pending, beat = 1; ; beat = (beat % 2 ** 30) + 1) {
        pulse.beats[0] = beat;
        if (!pending) beginSlice();
        // A deadline starts a thread, which would take far longer than an async step.
        const next = pending ? resume() : withDeadline(resume, culprit);
        if (next.done) return next.value;
        await (pending = next.value);
      }
    } finally {
      pulse.beats[0] = 0;
    }
  });
}
