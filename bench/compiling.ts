// Which subjects compile, and how fast each is then swept. SUBJECTS may name manifests, and folders that hold one.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SweepResult } from 'stepsweep';
import { count, heading, row, seconds, stepsweep } from './measure.ts';
import { subjectFiles } from './subject-files.ts';

export function compiling(): void {
  heading(
    'Compiling ordinary code',
    'subject',
    'engine',
    'sequences',
    'time',
    'sequences a second',
    'declined',
  );
  const subjects = subjectFiles('examples/packages', /(?<!\.test)\.m?[jt]s$|manifest\.json$|[/\\][^./\\]+$/)
    .map((path) => (/\.\w+$/.test(path) ? path : join(path, 'manifest.json')))
    .filter((path) => existsSync(path));
  for (const path of subjects) {
    const name = basename(path.replace(/.manifest\.json$/, ''));
    const run = stepsweep(['sweep', path, '--no-bail', '--max-records', '0', '--json'], [0, 1, 2, 4]);
    const declined = /the compiler declines (.*?);/.exec(run.stderr)?.[1] ?? '';
    const suite = (JSON.parse(run.stdout) as Partial<SweepResult>).suites?.[0];
    if (suite)
      row(
        name,
        suite.engine,
        count(suite.sequences),
        seconds(run),
        count(suite.sequences / run.seconds),
        declined,
      );
    else row(name, 'not swept', '', '', '', declined);
  }
}
