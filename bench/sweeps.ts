import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as library from 'stepsweep';
import type { Summary } from 'stepsweep';
import { count, heading, inProject, measure, row, scratch, seconds, stepsweep, times } from './measure.ts';

const sweep = (options: string, threads = 2) =>
  stepsweep(`sweep --json --threads ${threads} ${options}`.trim());

/** Each job, as the baseline's arguments and as stepsweep's options. */
const JOBS = [
  ['condition 2 3', ''],
  ['condition 2 3', '--suite condition-2 --engine scalar'],
  ['boundary 2 3', '--suite boundary-2 --length 3'],
  ['condition 3 3', '--suite condition-2 --set obligations=3'],
  ['boundary 1 5', '--suite boundary-1 --length 5'],
  ['condition 2 4', '--suite condition-2 --length 4'],
];

function buildBaseline(): string {
  const baseline = join(scratch, 'baseline');
  execFileSync('g++', ['-std=c++20', '-O3', '-pthread', inProject('bench/sweep.cpp'), '-o', baseline]);
  return baseline;
}

export function againstBaseline(): void {
  const baseline = buildBaseline();
  heading(
    'Against the C++ baseline, both on 2 threads',
    'sweep',
    'sequences',
    'baseline',
    'stepsweep',
    'speed-up',
  );
  for (const [job, options] of JOBS) {
    const native = measure(baseline, () => [...job.split(' '), '2']);
    const ours = sweep(options);
    const { suites } = JSON.parse(ours.stdout) as Summary;
    const agree = suites.some(({ sequences, mismatches, tally }) =>
      isDeepStrictEqual(JSON.parse(native.stdout), { sequences, mismatches, ...tally }),
    );
    if (!agree) throw new Error(`stepsweep and the baseline count ${job} differently`);
    const sequences = suites.reduce((sum, suite) => sum + suite.sequences, 0);
    const name = options ? `\`${options}\`` : `the paper's manifest, against \`${job}\``;
    row(name, count(sequences), seconds(native), seconds(ours), times(native.seconds / ours.seconds));
  }
}

const LARGE = '--suite boundary-2 --length 4';

/** The baseline would take hours over these, so its rate is taken from a shorter length. */
export function engines(): void {
  const baseline = buildBaseline();
  heading(
    'The compiled engines, on 2 threads',
    'sweep',
    'engine',
    'time',
    'sequences a second',
    "times the baseline's rate",
  );
  for (const [job, options] of [
    ['boundary 2 3', `${LARGE} --engine lanes`],
    ['boundary 2 3', LARGE],
    ['condition 2 3', '--suite condition-2 --length 5'],
  ]) {
    const [theirs, ours] = [measure(baseline, () => [...job.split(' '), '2']), sweep(options)];
    const [{ sequences, engine }] = (JSON.parse(ours.stdout) as Summary).suites;
    const baselineRate = (JSON.parse(theirs.stdout) as { sequences: number }).sequences / theirs.seconds;
    const rate = sequences / ours.seconds;
    row(`\`${options}\``, engine, seconds(ours), count(rate), times(rate / baselineRate));
  }
}

export function scaling(): void {
  heading(
    'Threads, memory and mismatches',
    'sweep',
    'threads',
    'time',
    'ps a sequence and thread',
    'peak memory',
    'ratio',
  );
  const compare = (
    first: [string, number],
    second: [string, number],
    describe: (ratio: number) => string,
  ) => {
    let before = 0;
    for (const [options, threads] of [first, second]) {
      const result = sweep(options, threads);
      const [{ sequences }] = (JSON.parse(result.stdout) as Summary).suites;
      const picoseconds = count((result.seconds * threads * 1e12) / sequences);
      row(
        `\`${options}\``,
        `${threads}`,
        seconds(result),
        picoseconds,
        `${count(result.megabytes)} MB`,
        before ? describe(result.seconds / before) : '',
      );
      before = result.seconds;
    }
  };
  compare([LARGE, 1], [LARGE, 2], (ratio) => `${times(1 / ratio)} one thread's speed`);
  compare(
    ['--suite condition-2 --length 4', 2],
    ['--suite p4-control --set obligations=2 --length 4', 2],
    (ratio) => `${times(ratio)} the conforming time`,
  );
}

/** The same sweep through the library, taking turns with and without a folder, so that drift hits both alike. */
export async function journalling(): Promise<void> {
  const best = { memory: Infinity, disk: Infinity };
  for (let round = 0; round < 6; round++) {
    for (const kind of ['memory', 'disk'] as const) {
      const out = kind === 'disk' ? join(scratch, `journal-${round}`) : undefined;
      const { provenance } = await library.sweep({
        suite: 'condition-2',
        set: { obligations: 4 },
        threads: 2,
        out,
      });
      best[kind] = Math.min(best[kind], provenance.seconds);
    }
  }
  heading('Journalling, best of 6', 'sweep', 'nothing written', 'journalled', 'cost');
  const cost = `${((best.disk / best.memory - 1) * 100).toFixed(1)}%`;
  row(
    '`--suite condition-2 --set obligations=4`',
    seconds({ seconds: best.memory }),
    seconds({ seconds: best.disk }),
    cost,
  );
}
