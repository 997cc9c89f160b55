// A fuzz run depends only on its subjects and its seed, so auditing one is making it again.
import { join } from 'node:path';
import { integrityFailure } from '../../base/errors.ts';
import { firstDifference, formatJson } from '../../base/json.ts';
import { counted } from '../../base/text.ts';
import { fuzzSuites, recordsOfFuzz, summarizeFuzz, type FuzzedSuite } from '../fuzz/fuzz.ts';
import { requireTrust } from '../manifest/trust.ts';
import { sameRecords } from '../results/records.ts';
import { RunFile } from '../runs/files.ts';
import type { FuzzPlan } from '../runs/plan.ts';
import { checkSummary, recordsIn, runnableSources, summaryOf, type StoredRun } from '../runs/stored.ts';
import { withPool } from '../workers/pool.ts';
import type { Audit, AuditSettings } from './audit.ts';

const asStored = (value: object): unknown => JSON.parse(formatJson(value));

/** What the first release stored of a suite. Its traces spell values otherwise, so the record speaks for them. */
function earlyClaimsIn(suite: FuzzedSuite) {
  const { name, ok, must, engine, runs, events, longest, parameters, reached, failure } = suite;
  return { name, ok, must, engine, runs, events, longest, parameters, reached, failure: failure?.rank };
}

const claimOf = ({ name, runs, events, longest, failure }: FuzzedSuite) =>
  `${name}: ${failure ? 'a failure' : 'no failure'} in ${counted(runs, 'random run')}, ` +
  `with ${counted(events, 'comparison')} to length ${longest}`;

export async function auditFuzz(run: StoredRun<FuzzPlan>, settings: AuditSettings): Promise<Audit> {
  const { folder, plan, planText } = run;
  const stored = summaryOf(run);
  const claimed = stored.suites as unknown as FuzzedSuite[];
  const records = recordsIn(folder);
  const summary = summarizeFuzz(plan, planText, claimed, records, stored.provenance);
  const isEarly = !('checksum' in stored) && claimed.every((suite) => !('compared' in suite));
  const { checksum, complete, pinnedPlan, digest, ...early } = summary;
  checkSummary(
    run,
    isEarly ? early : { ...early, checksum, complete, pinnedPlan, digest },
    'the rest of the run',
  );

  const suites = plan.suites.map(({ suite }) => suite);
  const sources = runnableSources(run);
  const context = `the files of ${folder} agree with each other, but nothing was run again`;
  await requireTrust(suites, sources, settings.trust, context);
  const again = await withPool(settings.signal, (pool) => fuzzSuites(pool, plan, { sources }, settings));
  const claimsIn = (fuzzed: FuzzedSuite[]) => asStored(isEarly ? fuzzed.map(earlyClaimsIn) : fuzzed);
  const difference =
    firstDifference(claimsIn(claimed), claimsIn(again), ['is', 'fuzzing again gives'], 'suites') ??
    (sameRecords(records, recordsOfFuzz(again))
      ? undefined
      : `${join(folder, RunFile.mismatches)} holds other failures`);
  if (difference) throw integrityFailure(`${folder} is not what its subjects give: ${difference}`);

  const runs = again.reduce((sum, suite) => sum + suite.runs, 0);
  return {
    ok: true,
    verified: [
      `${counted(run.sources.files.size, 'subject file')} match their pins`,
      'the result files match their digests',
      `${counted(runs, 'random run')} repeated from --seed ${plan.seed}, with the same counts and records`,
    ],
    sampled: [],
    notVerified: ['any sequence that the seed did not draw'],
    run: { ok: summary.ok, complete, digest, claims: again.map(claimOf) },
  };
}
