import { createRequire } from 'node:module';
import type * as CliProgress from 'cli-progress';
import { counted, duration, grouped } from '../base/text.ts';
import type { ProgressListener } from '../engine/options.ts';
import { tell } from './terminal.ts';

/** A job that ends sooner than this never shows a bar. */
const QUIET_MILLISECONDS = 300;
/** How often a line is written when there is no terminal on which to rewrite one. */
const LOG_MILLISECONDS = 5000;
/** Progress may be told far more often than it can be seen. */
const REPORT_MILLISECONDS = 20;
const CLEAR_LINE = '\r\u001b[K';
/** The first pieces of a job are its smallest, and include starting up. So a rate is taken only from those after them, over this long. */
const EVIDENCE_MILLISECONDS = 700;

/** Shows the size of a job and then its progress, and turns Ctrl-C into a clean stop while it runs. */
export class Progress implements ProgressListener {
  readonly #controller = new AbortController();
  #explored: { readonly time: number; readonly steps: number } | undefined;
  #bar: CliProgress.SingleBar | undefined;
  #job = { total: 0, done: 0, unit: '', started: 0 };
  /** Recent progress, oldest first. */
  readonly #reports: { readonly time: number; readonly done: number }[] = [];

  /** Whether the work itself had begun. */
  get started(): boolean {
    return this.#job.started > 0;
  }

  start({ total, done, threads, unit }: Parameters<NonNullable<ProgressListener['start']>>[0]): void {
    this.#job = { total, done, unit, started: performance.now() };
    process.once('SIGINT', this.#interrupt).once('SIGTERM', this.#interrupt);
    const earlier = done > 0 ? `, of which ${grouped(done)} are already done,` : '';
    tell(`${counted(total, unit)}${earlier} on ${counted(threads, 'thread')}`);
  }

  progress(done: number): void {
    const time = performance.now();
    const elapsed = time - this.#job.started;
    if (elapsed < QUIET_MILLISECONDS || done === this.#job.done || done === this.#job.total) return;
    const reports = this.#reports;
    if (time - (reports.at(-1)?.time ?? -Infinity) < REPORT_MILLISECONDS) return;
    reports.push({ time, done });
    // The latter half of the time so far says most about the time to come.
    while (reports.length > 1 && time - reports[1].time > Math.max(EVIDENCE_MILLISECONDS, elapsed / 2))
      reports.shift();
    if (time - reports[0].time < EVIDENCE_MILLISECONDS) return;
    const rate = ((done - reports[0].done) / (time - reports[0].time)) * 1000;
    const payload = {
      rate: rate < 10 ? rate.toFixed(1) : grouped(Math.round(Number(rate.toPrecision(3)))),
      left: duration((this.#job.total - done) / rate),
    };
    if (this.#bar) this.#bar.update(done, payload);
    else (this.#bar = this.#newBar()).start(this.#job.total, done, payload);
  }

  /** For a job that knows only what share of it is done. Ctrl-C simply ends it. */
  readonly share = (done: number, total: number) => {
    if (!this.started) this.#job = { total, done: 0, unit: '', started: performance.now() };
    this.progress(done);
  };

  exploring({ length, states, steps }: Parameters<NonNullable<ProgressListener['exploring']>>[0]): void {
    const time = performance.now();
    const { isTTY } = process.stderr;
    const since = this.#explored ?? { time: this.#job.started, steps: 0 };
    if (time - since.time < (isTTY || !this.#explored ? QUIET_MILLISECONDS : LOG_MILLISECONDS)) return;
    this.#explored = { time, steps };
    const rate = ((steps < since.steps ? steps : steps - since.steps) / (time - since.time)) * 1000;
    const line = `length ${length}, ${counted(states, 'state')}, ${grouped(Math.round(Number(rate.toPrecision(3))))} steps a second`;
    process.stderr.write(isTTY ? `${CLEAR_LINE}${line}` : `${line}\n`);
  }

  note(message: string): void {
    tell(message);
  }

  /** Runs a job, and clears the bar away however it ends. */
  async watch<T>(
    job: (hooks: { observer: ProgressListener; signal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    try {
      return await job({ observer: this, signal: this.#controller.signal });
    } finally {
      this.#bar?.stop();
      if (this.#explored && process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
      process.off('SIGINT', this.#interrupt).off('SIGTERM', this.#interrupt);
    }
  }

  readonly #interrupt = () => {
    this.#controller.abort();
  };

  #newBar(): CliProgress.SingleBar {
    const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof CliProgress;
    const { unit } = this.#job;
    const figures = `{percentage}%, ${unit && `{rate} ${unit}s a second, `}{left} left`;
    return new SingleBar({
      format: process.stderr.isTTY ? `[{bar}] ${figures}` : figures,
      barsize: 24,
      clearOnComplete: process.stderr.isTTY,
      gracefulExit: false,
      noTTYOutput: true,
      notTTYSchedule: LOG_MILLISECONDS,
    });
  }
}
