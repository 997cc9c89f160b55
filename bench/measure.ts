import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), 'stepsweep-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export interface Measurement {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

interface Timed {
  readonly seconds: number;
}

export const median = <Run extends Timed>(runs: readonly Run[]) =>
  runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];

/** A time is the median of five runs, or one run if it takes over 3 s. */
const needsMore = (runs: readonly Timed[]) => runs.length < 5 && runs[0].seconds < 3;

export async function timed<Result>(call: () => Result): Promise<Timed & { result: Awaited<Result> }> {
  const started = performance.now();
  const result = await call();
  return { result, seconds: (performance.now() - started) / 1000 };
}

/** The wall time of a call in this process. */
export async function measureCall<Result>(call: () => Result) {
  const runs = [await timed(call)];
  while (needsMore(runs)) runs.push(await timed(call));
  return median(runs);
}

/** The whole-process wall time of a program. */
export function measure(program: string, args: () => readonly string[], statuses = [0]): Measurement {
  const runs: Measurement[] = [];
  do {
    const given = args();
    const started = performance.now();
    const { status, stdout, stderr, error } = spawnSync(program, given, {
      cwd: scratch,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (error) throw error;
    if (!statuses.includes(status ?? -1))
      throw new Error(`${program} ${given.join(' ')} exited ${status}:\n${stderr}`);
    runs.push({ seconds: (performance.now() - started) / 1000, stdout, stderr });
  } while (needsMore(runs));
  return median(runs);
}

/** Linux's own figure, since the one that Node gives starts from the parent's size. */
const REPORT_MEMORY = `data:text/javascript,import{readFileSync as r}from'fs';process.on('exit',()=>console.error('peak',/VmHWM:.(.+) kB/.exec(r('/proc/self/status'))[1].trim()))`;

/** Times the command line. A run goes to a new folder each time, so nothing is left from an earlier one. */
export function stepsweep(words: string | string[], statuses = [0]): Measurement & { megabytes: number } {
  const result = measure(
    process.execPath,
    () => {
      rmSync(join(scratch, 'results'), { recursive: true, force: true });
      return [
        '--import',
        REPORT_MEMORY,
        inProject('dist/cli/main.js'),
        ...(Array.isArray(words) ? words : words.split(' ')),
      ];
    },
    statuses,
  );
  return { ...result, megabytes: Number([...result.stderr.matchAll(/^peak (\d+)$/gm)].at(-1)?.[1]) / 1024 };
}

export const seconds = ({ seconds }: Timed) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
export const milliseconds = ({ seconds }: Timed) =>
  `${seconds < 0.01 ? (seconds * 1000).toFixed(1) : count(seconds * 1000)} ms`;
export const times = (ratio: number) => `${ratio.toFixed(ratio < 20 ? 2 : 0)}×`;
export const count = (value: number | string) =>
  BigInt(typeof value === 'number' ? Math.round(value) : value).toLocaleString('en');

/** Results are printed as Markdown tables, a row at a time. */
export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

export function heading(title: string, ...columns: string[]): void {
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

export const SIDE_BY_SIDE = ['job', 'command line', 'peak memory', 'library'];

/** Times a job as a whole process, and then as a call in this one, whose code is loaded already. */
export async function compare(job: string, words: string, call: () => unknown): Promise<void> {
  const whole = stepsweep(words, [0, 1]);
  row(job, seconds(whole), `${count(whole.megabytes)} MB`, seconds(await timed(call)));
}
