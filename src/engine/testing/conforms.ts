// The one call that a test needs.
import { realNow } from '../../base/deadline.ts';
import { ExitStatus, StepsweepError, unfinished } from '../../base/errors.ts';
import type { Settings } from '../../base/options.ts';
import { counted, inert } from '../../base/text.ts';
import { select } from '../manifest/selection.ts';
import { conformsOptions, settingsOf, subjectOptions, type ConformsOptions } from '../options.ts';
import { keptApartText } from '../prove/exploration-text.ts';
import { prove } from '../prove/prove.ts';
import { isUnprovable } from '../prove/race.ts';
import type { SuiteVerdict } from '../runs/summary.ts';
import { findingsIn, sumCounts, type Counts } from '../results/counts.ts';
import { rankOfRecord } from '../results/records.ts';
import { traceText } from '../results/trace-text.ts';
import { revived, type Trace } from '../results/trace.ts';
import { vacuityOf } from '../results/verdict.ts';
import type { DefinedSubject } from '../subject/define.ts';
import { preflight } from '../workers/preflight.ts';
import { sweep } from '../sweep/sweep.ts';
import { Job } from '../workers/job.ts';
import { withPool, type Pool } from '../workers/pool.ts';

/** What `conforms` established. */
export interface Conformance {
  /** Every sequence up to this length was covered. */
  readonly length: number;
  readonly everyLength: boolean;
  /** How many sequences were compared, as a decimal string, if they were counted. */
  readonly sequences?: string;
  readonly engine: string;
  /** How many states were explored, if that was the method. */
  readonly states?: number;
  /** How to get a faster method, if there is one. */
  readonly note?: string;
}

/** A subject does not conform. The message is the counterexample, event by event. */
export class ConformanceError extends StepsweepError {
  override name = 'ConformanceError';

  constructor(readonly counterexample: Trace) {
    const lines = [
      `the shortest counterexample has ${counted(counterexample.steps.length, 'event')}`,
      ...traceText(counterexample),
    ];
    super(ExitStatus.finding, lines.map((line) => inert(line)).join('\n'), 'STEPSWEEP_COUNTEREXAMPLE');
  }
}

const FASTER =
  'A subject that is given as an object runs one sequence at a time. Only a file can have the faster methods: ' +
  "export the subject from one, and call conforms(new URL('./subject.ts', import.meta.url)).";

/** An inline subject cannot be shown to hold for every length, so it is only searched for a counterexample, for this long. */
const SEARCH_SECONDS = 2;
const PIECE = 2 ** 14;

type Budget = Settings<typeof conformsOptions>;

/** Counts one length, and throws at its first finding. Gives nothing if time runs out, or plainly would. */
async function sweepLength(
  pool: Pool,
  job: Job,
  length: number,
  deadline: number,
): Promise<Counts | undefined> {
  const { space, labels } = job.subject;
  if (space.firstRank(length + 1) > Number.MAX_SAFE_INTEGER) return undefined;
  const end = Number(space.firstRank(length + 1));
  const parts: Counts[] = [];
  for (let from = Number(space.firstRank(length)), size = PIECE; from < end;) {
    const started = realNow();
    if (started > deadline) return undefined;
    const range = { length, from, to: Math.min(from + size, end) };
    const [counts] = await pool.run(job, { name: 'count', input: [range] });
    if (findingsIn(counts) > 0) {
      await job.requireRepeatable();
      const { bytes } = await pool.run(job, { name: 'record', input: { range, limit: 1 } });
      throw new ConformanceError(revived(await pool.run(job, { name: 'trace', input: rankOfRecord(bytes) })));
    }
    parts.push(counts);
    from = range.to;
    // What `enabled` prunes costs nothing, so a piece may have to be huge to be worth the call.
    size = realNow() - started < 50 ? size * 2 : Math.max(Math.floor(size / 2), 1);
  }
  return sumCounts(parts, labels, 0);
}

async function sweepInline(
  subject: DefinedSubject,
  { set, length: given, maxSeconds, signal }: Budget,
): Promise<Conformance> {
  const selection = await select(
    settingsOf(subjectOptions, { subject, set, length: given }, 'conforms'),
    Number.MAX_SAFE_INTEGER,
  );
  const [suite] = selection.suites;
  const isBounded = selection.unbounded.length === 0;
  const job = await Job.of(suite, selection);
  const deadline = realNow() + 1000 * (isBounded ? maxSeconds : Math.min(maxSeconds, SEARCH_SECONDS));
  const lengths: Counts[] = [];
  const hasEnded = () => lengths.some(({ sequences, excluded }) => excluded === sequences) && !suite.assume;
  await withPool(signal, async (pool) => {
    await preflight(pool, [job]);
    for (
      let counts;
      lengths.length < suite.length &&
      !hasEnded() &&
      (counts = await sweepLength(pool, job, lengths.length + 1, deadline));
    )
      lengths.push(counts);
  });
  await job.requireRepeatable();

  if (!hasEnded() && !(isBounded && lengths.length === suite.length)) {
    const wanted = isBounded ? `length ${suite.length}` : 'every length';
    throw unfinished(
      `${suite.name} conforms to length ${lengths.length}, but ${wanted} was not covered. ${FASTER}${isBounded ? '' : ' Or declare a length.'}`,
    );
  }
  const total = sumCounts(lengths, job.subject.labels, 0);
  const vacuity = vacuityOf(suite, total, job.subject.doubtful);
  if (vacuity.length > 0)
    throw new StepsweepError(ExitStatus.finding, `${suite.name}: ${vacuity.join('; ')}`);
  return {
    length: isBounded ? suite.length : lengths.length,
    everyLength: hasEnded(),
    sequences: String(total.sequences - total.excluded),
    engine: 'scalar',
    note: FASTER,
  };
}

/** Throws unless a suite is as it should be. */
function requireConformance({ name, failures }: SuiteVerdict, shortest: readonly Trace[]): void {
  if (shortest.length > 0) throw new ConformanceError(shortest[0]);
  if (failures.length > 0) throw new StepsweepError(ExitStatus.finding, `${name}: ${failures.join('; ')}`);
}

/** For an oracle that does not compile, there is only enumeration. */
async function sweepFile(
  subject: string | URL,
  { set, length, threads, signal, observer }: Budget,
): Promise<Conformance> {
  const {
    unbounded,
    suites: [{ name }],
  } = await select(settingsOf(subjectOptions, { subject, set, length }, 'conforms'));
  const { suites, shortest } = await sweep({
    subject,
    set,
    length,
    threads,
    signal,
    observer,
    bail: true,
    maxRecords: 0,
  });
  const [{ sequences, excluded, engine, length: bound }] = suites;
  requireConformance(suites[0], shortest);
  if (unbounded.length > 0)
    throw unfinished(
      `${name} conforms to length ${bound}, but an oracle that reads the whole history cannot be checked for every length. Declare a length`,
    );
  return { length: bound, everyLength: false, sequences: String(sequences - excluded), engine };
}

async function proveFile(subject: string | URL, budget: Budget): Promise<Conformance> {
  const {
    suites: [suite],
    shortest,
  } = await prove({ ...budget, subject, bail: true });
  requireConformance(suite, shortest);
  const { name, decidedTo, shortage, everyLength = false, states, engine, sequences, excluded = 0 } = suite;
  if (shortage !== undefined) {
    const lines = [
      `${name} conforms to length ${decidedTo}, but no further was covered, because ${shortage}.`,
      ...keptApartText(suite),
    ];
    throw unfinished(lines.map((line) => inert(line)).join('\n'));
  }
  return {
    length: decidedTo,
    everyLength,
    states,
    sequences: sequences && String(BigInt(sequences) - BigInt(excluded)),
    engine,
  };
}

function checkFile(subject: string | URL, budget: Budget): Promise<Conformance> {
  return proveFile(subject, budget).catch((error: unknown) =>
    isUnprovable(error) ? sweepFile(subject, budget) : Promise.reject(error as Error),
  );
}

/**
 * Resolves only if a subject holds on every sequence up to its length, or of every length if it declares none.
 * Otherwise it throws an error whose message is the shortest counterexample, or the length that was reached.
 */
export async function conforms(
  subject: DefinedSubject | URL | string,
  options: ConformsOptions = {},
): Promise<Conformance> {
  const settings = settingsOf(conformsOptions, options, 'conforms');
  return typeof subject === 'string' || subject instanceof URL
    ? checkFile(subject, settings)
    : sweepInline(subject, settings);
}
