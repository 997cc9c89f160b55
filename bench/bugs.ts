// The time to find bugs that were published on npm, beside fast-check's.
import { execSync } from 'node:child_process';
import { basename } from 'node:path';
import { prove, type ProveResult } from 'stepsweep';
import { heading, inProject, measureCall, milliseconds, row, stepsweep, times } from './measure.ts';
import { ARRAYS, DEFAULT_RUNS, searchAtRandom, SEEDS } from './random-search.ts';
import { byHand, subjectFiles } from './subject-files.ts';

const FOLDER = 'bench/bugs';
/** Both tools have this long to search. */
const CAP_SECONDS = 5;

interface Attempt {
  readonly tool: string;
  /** Infinity if the bug was not found. */
  readonly seconds: number;
}

const timeToFind = (attempt: { seconds: number }) =>
  attempt.seconds === Infinity ? 'not found' : milliseconds(attempt);

function spanOf(lengths: readonly number[]): string {
  if (lengths.length === 0) return '';
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  return least === most ? `${least}` : `${least} to ${most}`;
}

async function withStepsweep(file: string): Promise<Attempt> {
  const library = await measureCall(() =>
    prove({ subject: file, everyLength: true, maxSeconds: CAP_SECONDS }),
  );
  const whole = stepsweep(
    ['prove', file, '--every-length', '--max-seconds', `${CAP_SECONDS}`, '--json'],
    [0, 1, 4],
  );
  const report = (tool: string, seconds: number, { suites: [suite] }: Pick<ProveResult, 'suites'>) => {
    const isFound = suite.failures.length > 0;
    const attempt = { tool, seconds: isFound ? seconds : Infinity };
    const otherwise = suite.everyLength ? 'none at any length' : `none up to ${suite.decidedTo}`;
    const length = library.result.shortest.at(0)?.steps.length ?? suite.decidedTo;
    row(
      basename(file),
      tool,
      '',
      isFound ? 'yes' : 'no',
      timeToFind(attempt),
      isFound ? `${length}` : otherwise,
    );
    return attempt;
  };
  report('prove, command line', whole.seconds, JSON.parse(whole.stdout) as ProveResult);
  return report('prove, library', library.seconds, library.result);
}

/** Gives the better of fast-check's settings. */
async function withFastCheck(file: string): Promise<Attempt> {
  const subject = await byHand(file);
  const attempts: Attempt[] = [];
  for (const [name, arrays] of Object.entries(ARRAYS)) {
    const { seconds, foundInDefaultRuns, lengths } = await searchAtRandom(subject, arrays, CAP_SECONDS);
    const tool = `fast-check, ${name}`;
    const found = [foundInDefaultRuns, lengths.length].map((seeds) => `${seeds} of ${SEEDS}`);
    row(basename(file), tool, ...found, timeToFind({ seconds }), spanOf(lengths));
    attempts.push({ tool, seconds });
  }
  return attempts.reduce((best, attempt) => (attempt.seconds < best.seconds ? attempt : best));
}

function winnerOf(ours: Attempt, theirs: Attempt): string[] {
  const [first, second] = ours.seconds < theirs.seconds ? [ours, theirs] : [theirs, ours];
  if (first.seconds === Infinity) return ['neither', ''];
  return [first.tool, second.seconds === Infinity ? 'found it alone' : times(second.seconds / first.seconds)];
}

export async function bugs(): Promise<void> {
  // Always, or some of these imports would silently resolve to the project's own, later versions.
  if (process.env.SUBJECTS === undefined)
    execSync('npm ci --ignore-scripts --prefer-offline --no-audit --no-fund', { cwd: inProject(FOLDER) });

  heading(
    `Finding published bugs: prove on all cores, fast-check on 1 thread with ${SEEDS} seeds`,
    'subject',
    'tool',
    `found in ${DEFAULT_RUNS} runs`,
    `found in ${CAP_SECONDS} s`,
    'median time',
    'length of counterexample',
  );
  const verdicts: string[][] = [];
  for (const file of subjectFiles(FOLDER)) {
    const ours = await withStepsweep(file);
    const theirs = await withFastCheck(file);
    verdicts.push([basename(file), timeToFind(ours), timeToFind(theirs), ...winnerOf(ours, theirs)]);
  }
  console.log(
    "\nprove's times include loading the subject and starting workers. fast-check's include shrinking, but no loading.",
  );

  heading(
    'Which finds each bug sooner',
    'subject',
    'prove, library',
    'fast-check at its better setting',
    'sooner',
    'by',
  );
  for (const verdict of verdicts) row(...verdict);
}
