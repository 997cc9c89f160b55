import { requireTrust } from '../manifest/trust.ts';
import { runnableSources, type StoredRun } from '../runs/stored.ts';
import { Job } from '../workers/job.ts';

/** Loads the subjects that a run holds, if they may be run. `context` begins the message if they may not. */
export async function trustedJobs(run: StoredRun, trust: boolean, context: string): Promise<Job[]> {
  const planned = run.plan.suites;
  const sources = runnableSources(run);
  await requireTrust(
    planned.map(({ suite }) => suite),
    sources,
    trust,
    context,
  );
  // The run is held to the doubts that it had, and not to any that this release would add.
  return Promise.all(
    planned.map((each) =>
      Job.of(each.suite, { sources }, { doubtful: ('doubtful' in each && each.doubtful) || [] }),
    ),
  );
}
