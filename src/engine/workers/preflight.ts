import { badInput } from '../../base/errors.ts';
import { implementationOf } from '../manifest/manifest.ts';
import { hasGuard } from '../subject/contract.ts';
import type { Job } from './job.ts';
import type { Pool } from './pool.ts';

/** Refuses a subject that can never start or could pass by mistake, and a control that would mismatch even without its planted fault. */
export async function preflight(pool: Pool, jobs: readonly Job[]): Promise<void> {
  for (const job of jobs) {
    const { suite } = job.subject;
    if (
      hasGuard(job.subject) &&
      !suite.assume &&
      !suite.exec &&
      !(await pool.run(job, { name: 'canStart', input: undefined }))
    )
      throw badInput(`suite ${suite.name}: no event is ever enabled, so there is nothing to compare`);
    const isDefined = suite.must === 'conform' && !suite.exec && !suite.enumerator;
    const mistake = isDefined && (await pool.run(job, { name: 'mistake', input: undefined }));
    if (mistake) throw badInput(`suite ${suite.name}: ${mistake}`);
    // A program that omits a field is refused by itself.
    if (suite.must !== 'diverge' || suite.exec) continue;
    const missing = await pool.run(job, { name: 'missingFields', input: undefined });
    if (missing.length === 0) continue;
    throw badInput(
      `suite ${suite.name} is a control, but ${implementationOf(suite)} lacks the field ${missing.join(', ')}, so its mismatches would show nothing`,
    );
  }
}
