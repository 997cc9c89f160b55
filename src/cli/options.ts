// Options that several commands share.
import type { Argv, InferredOptionTypes } from 'yargs';
import type { SourceOptions } from '../driving/labels/source.ts';
import { badInput } from '../base/errors.ts';
import type { SubjectOptions } from '../engine/manifest/selection.ts';

export const text = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
export const number = (describe: string) => ({ type: 'number', requiresArg: true, describe }) as const;
export const flag = (describe: string) => ({ type: 'boolean', describe }) as const;
export const list = (describe: string) => ({ ...text(describe), array: true }) as const;

export const threads = number('The most threads to use [default: one for each core]');
export const engine = {
  ...text('Compiled, or ordinary JavaScript [default: lanes]'),
  choices: ['lanes', 'scalar'],
} as const;

export const rules = (describe: string) =>
  ({ ...text(describe), choices: ['condition', 'boundary', 'reset'] }) as const;

export const out = text('The folder for the run [default: a new one under results/]');
export const trust = flag('Run subjects that do not ship with stepsweep');

export const budgetOptions = {
  'max-seconds': number('The most time for proving each suite [default: 120]'),
  'max-memory': number('The most megabytes for proving [default: 2048]'),
};

export const destination = (what: string) =>
  ({ type: 'string', describe: `Write ${what} to this file, or with none to standard output` }) as const;

export function withSourceOptions(parser: Argv) {
  return parser
    .positional('file', {
      type: 'string',
      demandOption: true,
      describe: 'Frames or sentences, a folder of YAML, or - for standard input',
    })
    .options({
      'text-column': text('The column that holds the sentence'),
      'id-column': text('The column that names the scene'),
      'time-column': text('The column of times, in microseconds unless its name says otherwise'),
    });
}

/** yargs reads a lone dash as an empty string. */
export const pathOf = (file: string) => file || '-';

export const sourceOptionsOf = ({
  file,
  textColumn,
  idColumn,
  timeColumn,
}: SourceOptions): SourceOptions => ({ file: pathOf(file), textColumn, idColumn, timeColumn });

export const subjectOptions = {
  suite: list('Run only this suite'),
  set: list('Change a parameter, as NAME=VALUE'),
  length: number('Change the bound on length'),
  model: text("Run this file in place of the suite's model"),
  exec: text("Run this shell command in place of the suite's model"),
  'exec-file': list('Pin this file of that program'),
  compare: list('Compare only these fields, separated by commas'),
};

export function withSubjectOptions(parser: Argv) {
  return parser
    .positional('manifest', { type: 'string', describe: "A manifest [default: the paper's]" })
    .options(subjectOptions);
}

type Given = InferredOptionTypes<typeof subjectOptions> & { manifest?: string };

function parameterOf(setting: string): [string, string | number | boolean] {
  const match = /^([^=]+)=(.+)$/.exec(setting);
  if (!match) throw badInput(`--set takes NAME=VALUE, not "${setting}"`);
  const [, name, value] = match;
  if (value === 'true' || value === 'false') return [name, value === 'true'];
  return [name, /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value];
}

export function subjectOptionsOf({
  manifest,
  suite,
  set = [],
  length,
  model,
  exec,
  'exec-file': execFiles,
  compare,
}: Given): SubjectOptions {
  const fields = compare?.flatMap((names) => names.split(',').map((name) => name.trim())).filter(Boolean);
  return {
    manifest,
    suite,
    set: Object.fromEntries(set.map(parameterOf)),
    length,
    model,
    exec,
    execFiles,
    compare: fields,
  };
}

/** A new folder under results/, named for the moment. */
export function defaultOut(kind: string): string {
  return `results/${kind}-${new Date()
    .toISOString()
    .replace(/[-:]|Z/g, '')
    .replace(/[T.]/g, '-')}`;
}
