import { basename } from 'node:path';
import type { Summary } from 'stepsweep';
import { count, heading, inProject, row, seconds, stepsweep, times } from './measure.ts';
import { byHand, subjectFiles } from './subject-files.ts';

/** Each subject is swept to the greatest length that has no more sequences than this. */
const SEQUENCES = 12_000_000;

function plainLoop(
  events: readonly unknown[],
  holds: (history: readonly unknown[]) => boolean,
  bound: number,
): number {
  const started = performance.now();
  for (let length = 1; length <= bound; length++) {
    const digits = new Array<number>(length).fill(0);
    const history = digits.map(() => events[0]);
    for (let place = 0; place >= 0;) {
      holds(history);
      for (place = length - 1; place >= 0; place--) {
        digits[place] = (digits[place] + 1) % events.length;
        history[place] = events[digits[place]];
        if (digits[place] > 0) break;
      }
    }
  }
  return (performance.now() - started) / 1000;
}

export async function scalar(): Promise<void> {
  heading(
    'The scalar engine on 1 thread, whole process, against a plain loop',
    'subject',
    'length',
    'sequences',
    'time',
    'plain loop',
    'speed',
  );
  for (const file of subjectFiles('examples/packages')) {
    const { events, holds } = await byHand(file);
    const length = Math.floor(Math.log(SEQUENCES) / Math.log(events.length));
    const result = stepsweep(
      `sweep ${file} --length ${length} --engine scalar --threads 1 --no-bail --max-records 0 --json`,
      [0, 1],
    );
    const [{ sequences }] = (JSON.parse(result.stdout) as Summary).suites;
    const plain = plainLoop(events, holds, length);
    row(
      basename(file),
      `${length}`,
      count(sequences),
      seconds(result),
      seconds({ seconds: plain }),
      times(plain / result.seconds),
    );
  }

  heading('Pruning by `enabled`', 'subject', 'sequences', 'compared', 'time');
  const pruned = stepsweep(`sweep ${inProject('examples/arbiter.ts')} --json`);
  const [{ sequences, excluded }] = (JSON.parse(pruned.stdout) as Summary).suites;
  row('arbiter.ts', count(sequences), count(sequences - excluded), seconds(pruned));
}
