import { join } from 'node:path';
import type { ProveResult } from 'stepsweep';
import { count, heading, inProject, measure, row, scratch, seconds, stepsweep, times } from './measure.ts';

const JOBS = [
  '--suite boundary-2 --length 32',
  '--suite condition-2 --length 64',
  '--suite condition-2 --set obligations=4 --length 16',
  '--suite condition-2 --set obligations=4 --length 32',
  '--suite condition-2 --set obligations=4 --length 32 --no-counts',
  '--suite condition-2 --set obligations=8 --length 32 --no-counts',
  '--suite p4-control --set obligations=2 --length 32',
];

/** ABC starts from the finished circuit, and counts nothing. */
export function proving(): void {
  heading(
    "Proving, beside ABC's iprove on the exported circuit",
    'prove',
    'sequences',
    'stepsweep',
    'peak memory',
    'ABC',
    "of ABC's time",
  );
  for (const options of JOBS) {
    const ours = stepsweep(`prove --json ${options}`);
    const [{ sequences, must }] = (JSON.parse(ours.stdout) as ProveResult).suites;
    const circuit = join(scratch, 'results/circuit.aig');
    stepsweep(`prove ${options} --aiger ${circuit}`);
    const theirs = measure('berkeley-abc', () => ['-c', `read ${circuit}; iprove`]);
    if (!theirs.stdout.includes(must === 'conform' ? '\nUNSATISFIABLE' : '\nSATISFIABLE'))
      throw new Error(`ABC does not confirm ${options}`);
    row(
      `\`${options}\``,
      sequences ? `10^${sequences.length - 1}` : 'not counted',
      seconds(ours),
      `${count(ours.megabytes)} MB`,
      seconds(theirs),
      times(ours.seconds / theirs.seconds),
    );
  }
}

export function everyLength(): void {
  heading('Proofs for every length', 'suite', 'obligations', 'time', 'peak memory');
  for (const suite of ['condition-2', 'boundary-2'])
    for (const obligations of [2, 8, 16]) {
      const options = `--every-length --suite ${suite} --set obligations=${obligations}`.split(' ');
      const run = stepsweep(['prove', inProject('manifests/formulas.json'), ...options]);
      row(suite, count(obligations), seconds(run), `${count(run.megabytes)} MB`);
    }
}
