// Explores a subject without starting a worker, which would take longer than the exploring.
import { Explorer } from '../../../src/engine/explore/explorer.ts';
import { unusual } from '../../../src/engine/heap/unusual.ts';
import { Pool } from '../../../src/engine/workers/pool.ts';
import { perform } from '../../../src/engine/workers/tasks.ts';
import { jobOf } from '../../support/jobs.ts';

class SameThreadPool extends Pool {
  async run(job, task) {
    const { result, used, reloadedFor } = await perform(job.evaluator, task);
    for (const source of used) job.used.add(source);
    job.reloadedFor ??= reloadedFor;
    return result;
  }
}

/** `keys` is the text between the braces of defineSubject({…}), and `top` comes before that. */
export function subjectJob(keys, { top = '', files = {}, length }) {
  // A new worker starts with these off. Left on by an earlier subject, they would hide a write that goes unreported.
  for (const flag of Object.keys(unusual)) unusual[flag] = false;
  const imports =
    "import { advanceClock, array, choice, defineSubject, range, record, union } from 'stepsweep';";
  return jobOf(
    { 'subject.ts': `${imports}\n${top}\nexport default defineSubject({ ${keys} });`, ...files },
    { length },
  );
}

export async function explore(job, question = {}) {
  const whole = { seconds: 100, megabytes: 2048, counting: true, bail: true, seed: 'seed', ...question };
  const explorer = new Explorer(new SameThreadPool(), job, job.subject, whole);
  await explorer.advance();
  return explorer.proof();
}
