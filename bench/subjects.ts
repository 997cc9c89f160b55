import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FuzzResult, MutationResult, Summary } from 'stepsweep';
import { count, heading, inProject, row, scratch, seconds, stepsweep } from './measure.ts';

export function fuzzing(): void {
  heading('Fuzzing at the defaults, on 2 threads', 'suite', 'events', 'time', 'events a second and thread');
  for (const suite of ['condition-1', 'boundary-1']) {
    const result = stepsweep(`fuzz --suite ${suite} --seed 1 --threads 2 --json`);
    const [{ events }] = (JSON.parse(result.stdout) as FuzzResult).suites;
    row(suite, count(events), seconds(result), count(events / result.seconds / 2));
  }
}

/** Compiled subjects of other kinds, by the time that they take for each gate and sequence. */
export function otherSubjects(): void {
  heading('Other subjects, on 1 thread', 'sweep', 'sequences', 'gates', 'time', 'fs a gate and sequence');
  const jobs = {
    'condition model': '--suite condition-2 --set obligations=4',
    'condition observer in XML': `--suite condition-2 --set obligations=4 --model ${inProject('src/models/uppaal/condition.xml')}`,
    'boundary model': '--suite boundary-1 --length 6',
    'boundary observer in XML': `--suite boundary-1 --length 6 --model ${inProject('src/models/uppaal/boundary.xml')}`,
    'rate limiter': `${inProject('examples/rate-limiter/manifest.json')} --suite repaired --length 11`,
  };
  for (const [name, options] of Object.entries(jobs)) {
    const result = stepsweep(`sweep --json --threads 1 ${options}`);
    const [{ sequences, gates = NaN }] = (JSON.parse(result.stdout) as Summary).suites;
    row(
      name,
      count(sequences),
      count(gates),
      seconds(result),
      count((result.seconds * 1e15) / sequences / gates),
    );
  }
}

export function program(): void {
  copyFileSync(inProject('examples/python/condition.py'), join(scratch, 'condition.py'));
  const result = stepsweep([
    'sweep',
    '--suite',
    'condition-1',
    '--threads',
    '1',
    '--json',
    '--exec',
    'python3 condition.py',
  ]);
  const [{ sequences }] = (JSON.parse(result.stdout) as Summary).suites;
  heading('The Python example, on 1 worker', 'sequences', 'time', 'sequences a second');
  row(count(sequences), seconds(result), count(sequences / result.seconds));
}

export function mutation(): void {
  heading("Mutation at the paper's bounds, on 2 threads", 'model', 'mutants', 'killed', 'time');
  for (const name of ['condition', 'boundary']) {
    const result = stepsweep(`mutate --suite ${name}-1 --suite ${name}-2 --threads 2 --json`, [0, 1]);
    const [{ mutants, killed }] = (JSON.parse(result.stdout) as MutationResult).models;
    row(name, count(mutants.length), count(killed), seconds(result));
  }
}
