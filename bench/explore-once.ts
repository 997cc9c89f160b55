// node explore-once.js FILE THREADS SECONDS: explores one subject, and prints an Exploration as JSON.
import { prove } from 'stepsweep';

export interface Exploration {
  readonly states: number;
  readonly steps: number;
  /** The time from the first report of progress to the last, which leaves out start-up and counting. */
  readonly seconds: number;
  /** Steps a second in that time. */
  readonly rate: number;
  readonly totalSeconds: number;
  readonly outcome: string;
}

const [subject, threads, maxSeconds] = process.argv.slice(2);
const now = () => performance.now() / 1000;

let reports: { steps: number; at: number }[] = [];
function exploring({ steps }: { steps: number }): void {
  // The explorer starts again on finding that a subject reads the clock.
  if (steps <= (reports.at(-1)?.steps ?? 0)) reports = [];
  reports.push({ steps, at: now() });
}

const started = now();
const { suites } = await prove({
  subject,
  threads: Number(threads),
  maxSeconds: Number(maxSeconds),
  everyLength: true,
  bail: false,
  observer: { exploring },
});
const [{ states = 0, steps = 0, everyLength, failures, shortage }] = suites;
const [first, last] = [reports[0], reports[reports.length - 1]];
const seconds = last.at - first.at;
const exploration: Exploration = {
  states,
  steps,
  seconds,
  rate: (last.steps - first.steps) / seconds,
  totalSeconds: now() - started,
  outcome: everyLength ? 'holds at every length' : (failures.at(0) ?? shortage ?? ''),
};
console.log(JSON.stringify(exploration));
