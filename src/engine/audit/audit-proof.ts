// A proof has no parts to sample, so auditing one is proving it again.
import { integrityFailure, unfinished } from '../../base/errors.ts';
import { firstDifference } from '../../base/json.ts';
import { counted } from '../../base/text.ts';
import { sameRecords } from '../results/records.ts';
import { withPool } from '../workers/pool.ts';
import { trustedJobs } from './stored-jobs.ts';
import type { Audit, AuditSettings } from './audit.ts';
import { RunFile } from '../runs/files.ts';
import { provedSuite, recordsOfProofs, summarizeProof, type ProvedSuite } from '../prove/proved-suite.ts';
import { proveJobs } from '../prove/prove.ts';
import { checkSummary, claimOf, recordsIn, summaryOf, type StoredRun } from '../runs/stored.ts';

const METHODS = {
  prover: {
    sampled: 'the circuit against ordinary JavaScript, on a few random sequences',
    trusted:
      'the compiler and the prover, which also made the run; prove --aiger lets an outside checker replace the prover',
  },
  explorer: {
    sampled: 'states that were merged, by running random events from both on the code as it is written',
    trusted: 'the explorer, which also made the run; sweep gives the same counts without merging any state',
  },
};

/** What was exercised is advice, and depends on how the bundler laid the code out. */
const claimsIn = (suite: ProvedSuite) => ({ ...suite, exercised: undefined });

export async function auditProof(run: StoredRun, settings: AuditSettings): Promise<Audit> {
  const { folder, plan, planText, sources } = run;
  const { suites: stored, provenance } = summaryOf(run);
  const claimed = stored as unknown as ProvedSuite[];
  const records = recordsIn(folder);
  const summary = summarizeProof({ text: planText, overrides: plan.overrides }, claimed, records, provenance);
  checkSummary(run, summary, 'the rest of the run');
  if (!summary.complete) throw unfinished(`${folder} ran out of budget, so it has no verdict to audit`);
  const jobs = await trustedJobs(
    run,
    settings.trust,
    `the files of ${folder} agree with each other, but nothing was proved again`,
  );
  const aims = plan.suites.map((planned, index) => ({
    everyLength: 'everyLength' in planned,
    engine: claimed[index].engine,
  }));
  const proofs = await withPool(settings.signal, (pool) =>
    proveJobs(pool, jobs, settings, {
      seed: `${settings.seed}`,
      bail: plan.bail === true,
      counting: !('counts' in plan),
      aims,
    }),
  );
  const stoppedBy = proofs.find((proof) => proof.stoppedBy)?.stoppedBy;
  if (stoppedBy)
    throw unfinished(
      `${folder} could not be proved again: ${stoppedBy}. Raise --max-seconds or --max-memory`,
    );
  const again = jobs.map((job, index) => provedSuite(job, proofs[index], aims[index].everyLength));
  const difference =
    firstDifference(claimed.map(claimsIn), again.map(claimsIn), ['is', 'proving it again gives'], 'suites') ??
    (sameRecords(records, recordsOfProofs(proofs))
      ? undefined
      : `${RunFile.mismatches} holds other counterexamples`);
  if (difference) throw integrityFailure(`${folder} is not what its subjects give: ${difference}`);

  const counterexamples = proofs.filter(({ counterexample }) => counterexample).length;
  return {
    ok: true,
    verified: [
      `${counted(sources.files.size, 'subject file')} match their pins`,
      'the result files match their digests',
      `every ${again.some(({ lengths }) => lengths.length > 0) ? 'count' : 'verdict'} was proved again, and ${counted(counterexamples, 'counterexample')} confirmed as ordinary JavaScript`,
    ],
    sampled: [...new Set(proofs.map(({ engine }) => `${METHODS[engine].sampled} (--seed ${settings.seed})`))],
    notVerified: [
      ...new Set(proofs.map(({ engine }) => METHODS[engine].trusted)),
      ...again.flatMap(({ name, ignored }) =>
        ignored ? `that ${ignored.join(', ')} can make no difference to ${name}, as its subject says` : [],
      ),
    ],
    run: { ok: summary.ok, complete: true, digest: summary.digest, claims: again.map(claimOf) },
  };
}
