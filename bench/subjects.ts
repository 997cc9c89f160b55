import type { FuzzResult } from 'stepsweep';
import { count, heading, row, seconds, stepsweep } from './measure.ts';

export function fuzzing(): void {
  heading('Fuzzing at the defaults, on 2 threads', 'suite', 'events', 'time', 'events a second and thread');
  for (const suite of ['condition-1', 'boundary-1']) {
    const result = stepsweep(`fuzz --suite ${suite} --seed 1 --threads 2 --json`);
    const [{ events }] = (JSON.parse(result.stdout) as FuzzResult).suites;
    row(suite, count(events), seconds(result), count(events / result.seconds / 2));
  }
}
