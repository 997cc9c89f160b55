// How fast `prove` explores states, and how much more cores add.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Exploration } from './explore-once.ts';
import { count, heading, milliseconds, row, scratch, times } from './measure.ts';
import { subjectFiles } from './subject-files.ts';

const BUDGET_SECONDS = 8;
/** The rate of a shorter exploration would be that of cold code and of messages between threads. */
const LEAST_SECONDS = 0.5;

/** In a process of its own, since a subject that is run on past a failure can crash V8. Gives the reason if it does. */
function exploreOn(threads: number, file: string): Exploration | string {
  const script = fileURLToPath(new URL('explore-once.ts', import.meta.url));
  const { status, signal, stdout, stderr } = spawnSync(
    process.execPath,
    [script, file, `${threads}`, `${BUDGET_SECONDS}`],
    { cwd: scratch, encoding: 'utf8' },
  );
  if (status === 0) return JSON.parse(stdout) as Exploration;
  return (
    /^\w*Error: .+|Fatal JavaScript .+/m.exec(stderr)?.[0] ?? `exited with ${signal ?? status ?? 'no status'}`
  );
}

const geometricMean = (values: readonly number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const rateCells = (one: number, all: number) => [count(one), count(all), times(all / one)];

export function explore(): void {
  const cores = availableParallelism();
  heading(
    `Exploring for up to ${BUDGET_SECONDS} s, past any failure`,
    'subject',
    'steps a second, 1 thread',
    `steps a second, ${cores} threads`,
    'ratio',
    `states, ${cores} threads`,
    'result',
  );
  const rates: { one: number; all: number }[] = [];
  const brief: string[][] = [];
  for (const file of subjectFiles('examples/packages')) {
    const [one, all] = [exploreOn(1, file), exploreOn(cores, file)];
    if (typeof one === 'string' || typeof all === 'string') {
      row(
        basename(file),
        '',
        '',
        '',
        '',
        `not measured: ${[one, all].find((run) => typeof run === 'string') ?? ''}`,
      );
    } else if (Math.min(one.seconds, all.seconds) >= LEAST_SECONDS) {
      rates.push({ one: one.rate, all: all.rate });
      row(basename(file), ...rateCells(one.rate, all.rate), count(all.states), all.outcome);
    } else {
      const durations = [one.seconds, one.totalSeconds, all.totalSeconds].map((seconds) =>
        milliseconds({ seconds }),
      );
      brief.push([basename(file), count(one.states), count(one.steps), ...durations, one.outcome]);
    }
  }
  if (rates.length > 0) {
    const [one, all] = [rates.map(({ one }) => one), rates.map(({ all }) => all)].map(geometricMean);
    row(`geometric mean of ${rates.length}`, ...rateCells(one, all), '', '');
  }

  if (brief.length === 0) return;
  heading(
    `Explored in under ${LEAST_SECONDS} s, too soon for a rate, and so not in the mean`,
    'subject',
    'states',
    'steps',
    'exploring, 1 thread',
    'whole call, 1 thread',
    `whole call, ${cores} threads`,
    'result',
  );
  for (const cells of brief) row(...cells);
}
