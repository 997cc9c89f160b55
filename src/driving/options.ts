// The options of the driving commands, for the library and the command line alike.
import * as v from 'valibot';
import { wholeNumber } from '../base/json.ts';
import { number, oneOf, option, path, text, toggle, type Options } from '../base/options.ts';

const column = (describe: string) =>
  option(v.optional(v.pipe(v.string(), v.nonEmpty('must name a column'))), text(describe));

/** Each may be a dotted path, as `output.0.text` is. */
const columnOptions = {
  /** The column that holds the sentence, where it has none of the usual names. */
  textColumn: column('The column that holds the sentence'),
  idColumn: column('The column that names the scene'),
  timeColumn: column('The column of times, in microseconds unless its name says otherwise'),
};

/** How every command that reads frames or sentences finds them. */
export const sourceOptions = {
  /** A file, a folder of files, or "-" for standard input. */
  file: v.string(),
  ...columnOptions,
};

/** The paper's models: `reset` is the boundary model with every link read as ENDED. */
export const PAPER_RULES = ['condition', 'boundary', 'reset'] as const;

export const checkOptions = {
  ...sourceOptions,
  rules: oneOf(
    "Use one of the paper's models in place of the default rules",
    ['default', ...PAPER_RULES],
    'default',
  ),
  /** The mildest verdict that fails a case which states no expectation. */
  failOn: oneOf('The mildest verdict that exits 1', ['contradiction', 'insufficient'], 'contradiction'),
  /** Keep each scene's sentences and timelines, which `reportHtml` needs. */
  details: v.optional(v.boolean(), false),
  /** Give a row for each event, which `reportRows` needs. */
  rows: v.optional(v.boolean()),
};

function within(least: number, most: number) {
  const message = `must be a number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
}
const quantity = (describe: string, least: number, most: number, fallback: number) =>
  option(v.optional(within(least, most), fallback), number(describe));

/** Those options of `motion` that its result records. */
export const motionSettings = {
  comparison: oneOf(
    'Judge each manoeuvre, or only the speed as the paper does',
    ['manoeuvres', 'paper'],
    'manoeuvres',
  ),
  horizon: quantity('How many seconds of recorded motion a sentence covers', 2, 3600, 6),
  deadline: quantity('D: the latest onset, in seconds', 0, 3600, 3),
  window: quantity('W: how long a change is watched, in seconds', 0.001, 3600, 0.5),
  delta: quantity('δ: the least change of speed, in m/s', 0, 100, 0.1),
  ratio: quantity('ρ: the least share of increments that agree', 0, 1, 0.7),
  clock: oneOf('How to time a repeated sentence', ['afresh', 'first'], 'afresh'),
  qualityOnly: toggle('Time no reaction to events that failed quality_pass'),
  relative: toggle("The events' times count from the first sample of their trace"),
  hz: option(
    v.optional(within(0.1, 10_000)),
    number('How many poses a second a trajectory with no times has'),
  ),
  timeUnit: oneOf("The unit of the trace's times", ['s', 'ms', 'us', 'ns']),
  speedUnit: oneOf("The unit of the trace's speeds", ['m/s', 'km/h', 'mph']),
};

export const motionOptions = {
  ...sourceOptions,
  trajectoryColumn: column("The column that holds a record's own trajectory"),
  /** Without it, each record must hold its own trajectory. */
  ego: option(
    v.optional(path('file or folder')),
    text('Recorded motion: a file, or a folder of them named after their scenes'),
  ),
  lanes: option(
    v.optional(path('file or folder')),
    text('Lane centre lines: a file, or a folder of them named after their scenes'),
  ),
  ...motionSettings,
  details: checkOptions.details,
  rows: checkOptions.rows,
  /** Hears how much is done, of some total. */
  onProgress: v.optional(
    v.custom<(done: number, total: number) => void>(
      (value) => typeof value === 'function',
      'must be a function',
    ),
  ),
};

export const exportOptions = {
  ...sourceOptions,
  /** The folder in which each case gets one of its own. Only the command line has a default. */
  out: option(path('folder'), text('The folder for the models [default: a new one under results/]')),
  rules: oneOf(
    'Which observer [default: boundary for a case with several scenes, else condition]',
    PAPER_RULES,
  ),
};

export const sampleOptions = {
  ...sourceOptions,
  /** The default is the paper's. */
  seed: option(v.optional(wholeNumber(0), 20260806), number('Breaks ties, and orders the sheet')),
  /** A folder for sheet.csv and key.csv. The library writes nothing without it. */
  out: option(
    v.optional(path('folder')),
    text('The folder for the two files [default: a new one under results/]'),
  ),
};

export const agreementOptions = {
  /** A CSV file, "-" for standard input, or a list of several reviewers' files. */
  file: v.union(
    [v.string(), v.pipe(v.array(v.string()), v.nonEmpty('must name a file'))],
    'must be a file, or a list of them',
  ),
  layout: oneOf('A column for each rater, or a row for each rating [default: from the file]', [
    'wide',
    'long',
  ]),
  question: option(v.optional(v.string()), text('Measure only this question [default: each]')),
  missing: option(v.optional(v.array(v.string()), []), {
    ...text('A label that means "no rating"'),
    repeats: true,
  }),
  /** AC1 depends on it. */
  categories: option(
    v.optional(wholeNumber(1)),
    number('How many categories there were to choose from [default: those used]'),
  ),
};

export type ColumnOptions = Options<typeof columnOptions>;
export type SourceOptions = Options<typeof sourceOptions>;
export type CheckOptions = Options<typeof checkOptions>;
export type MotionOptions = Options<typeof motionOptions>;
export type ExportOptions = Options<typeof exportOptions>;
export type SampleOptions = Options<typeof sampleOptions>;
export type AgreementOptions = Options<typeof agreementOptions>;
