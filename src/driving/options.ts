// The options of the driving commands, for the library and the command line alike.
import * as v from 'valibot';
import { wholeNumber } from '../base/json.ts';
import { number, oneOf, option, path, text, type Options } from '../base/options.ts';

const column = (describe: string) =>
  option(v.optional(v.pipe(v.string(), v.nonEmpty('must name a column'))), text(describe));

const columnOptions = {
  /** The column that holds the sentence, where it has none of the usual names. */
  textColumn: column('The column that holds the sentence'),
  idColumn: column('The column that names the scene'),
  timeColumn: column('The column of times, in microseconds unless its name says otherwise'),
};

/** How every command that reads frames or sentences finds them. */
export const sourceOptions = {
  /** A file, a folder of YAML files, or "-" for standard input. */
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
  /** A CSV file, or "-" for standard input. */
  file: v.string(),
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
export type ExportOptions = Options<typeof exportOptions>;
export type SampleOptions = Options<typeof sampleOptions>;
export type AgreementOptions = Options<typeof agreementOptions>;
