// The options of the engine's commands, for the library and the command line alike.
import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import * as v from 'valibot';
import { badInput } from '../base/errors.ts';
import { validate, wholeNumber } from '../base/json.ts';
import { number, option, path, text, toggle, type Options, type Settings } from '../base/options.ts';
import { packaged } from '../base/package.ts';
import {
  lengthSchema,
  MAX_LENGTH,
  parametersSchema,
  suiteEntries,
  type SuiteOptions,
} from './manifest/manifest.ts';
import type { DefinedSubject } from './subject/define.ts';

/** The manifest of the paper's suites, which ships with stepsweep. */
export const PAPER_MANIFEST = packaged('manifests/paper.json');

export const settingsOf = <Entries extends v.ObjectEntries>(
  entries: Entries,
  options: unknown,
  command: string,
): Settings<Entries> => validate(v.strictObject(entries), options ?? {}, command);

const randomSeed = () => randomInt(2 ** 31);

function parameterOf(setting: string): [string, string | number | boolean] {
  const match = /^([^=]+)=(.+)$/.exec(setting);
  if (!match) throw badInput(`--set takes NAME=VALUE, not "${setting}"`);
  const [, name, value] = match;
  if (value === 'true' || value === 'false') return [name, value === 'true'];
  return [name, /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value];
}

/** How every command that runs a subject chooses it. */
export const subjectOptions = {
  /** The path of a manifest, or of a subject file. */
  manifest: v.optional(path('file')),
  /** A subject itself, the path or URL of its file, or a suite whose paths are from the working folder. It needs no pins. */
  subject: v.optional(
    v.custom<DefinedSubject | SuiteOptions | string | URL>(
      (given) => typeof given === 'string' || Object(given) === given,
      'must be a subject, or the path or URL of its file',
    ),
  ),
  suite: option(
    v.optional(
      v.pipe(
        v.union([v.string(), v.array(v.string())]),
        v.transform((names) => [names].flat()),
      ),
      [],
    ),
    {
      ...text('Run only this suite'),
      repeats: true,
    },
  ),
  set: option(v.optional(parametersSchema, {}), {
    ...text('Change a parameter, as NAME=VALUE'),
    repeats: true,
    parse: (settings: string[]) => Object.fromEntries(settings.map(parameterOf)),
  }),
  length: option(v.optional(lengthSchema), number('Change the bound on length')),
  model: option(v.optional(path('file')), text("Run this file in place of the suite's model")),
  exec: option(
    v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty('must be a command'))),
    text("Run this shell command in place of the suite's model"),
  ),
  execFiles: option(v.optional(v.array(v.string()), []), {
    ...text('Pin this file of that program'),
    name: 'exec-file',
    repeats: true,
  }),
  compare: option(suiteEntries.compare, {
    ...text('Compare only these fields, separated by commas'),
    repeats: true,
    parse: (lists: string[]) =>
      lists.flatMap((names) => names.split(',').map((name) => name.trim())).filter(Boolean),
  }),
};

/** Hears how a long job is going. */
export interface ProgressListener {
  /** Work is about to begin. `done` is what was finished before the run was resumed. */
  start?(job: {
    readonly total: number;
    readonly done: number;
    readonly threads: number;
    readonly unit: string;
  }): void;
  progress?(done: number): void;
  /** A proof is exploring the sequences of some length, and has found so many states in so many steps. */
  exploring?(reached: { readonly length: number; readonly states: number; readonly steps: number }): void;
  note?(message: string): void;
}

const workOptions = {
  // More threads than cores would only compete with each other.
  threads: option(
    v.optional(
      v.pipe(
        wholeNumber(1, 1024),
        v.transform((threads) => Math.min(threads, availableParallelism())),
      ),
      () => Math.min(availableParallelism(), 1024),
    ),
    number('The most threads to use [default: one for each core]'),
  ),
  /** Stops the work, which then rejects with status 130. */
  signal: v.optional(v.instance(AbortSignal)),
  observer: v.optional(
    v.custom<ProgressListener>((value) => typeof value === 'object'),
    {},
  ),
};

const POSITIVE = 'must be a number above 0';
const budgetOptions = {
  maxSeconds: option(
    v.optional(v.pipe(v.number(POSITIVE), v.gtValue(0, POSITIVE)), 120),
    number('The most time for proving each suite'),
  ),
  maxMemory: option(v.optional(wholeNumber(1, 2 ** 20), 2048), number('The most megabytes for proving')),
};

const engine = option(
  v.optional(v.picklist(['native', 'lanes', 'scalar'])),
  text(
    'native (needs a C compiler), lanes (WebAssembly) or scalar (ordinary JavaScript) [default: the fastest]',
  ),
);
/** The library writes nothing without it. */
const out = option(
  v.optional(path('folder')),
  text('The folder for the run [default: a new one under results/]'),
);
const trust = toggle('Run subjects that do not ship with stepsweep');
const bail = option(v.optional(v.boolean()), {
  describe: 'Stop at the shortest failing length; --no-bail counts on [default: on for a subject file]',
  type: 'boolean',
});

/** Shard `index` of `count` takes every chunk whose number leaves that remainder. */
export const shardSchema = v.pipe(
  v.strictObject({ index: wholeNumber(0), count: wholeNumber(1) }),
  v.check(({ index, count }) => index < count, 'shards are numbered from 0, so K must be less than N'),
);

function shardOf(typed: string): Shard {
  const match = /^(\d+)\/(\d+)$/.exec(typed);
  if (!match) throw badInput(`--shard takes K/N, such as 0/8, not "${typed}"`);
  return { index: Number(match[1]), count: Number(match[2]) };
}

export const sweepOptions = {
  ...subjectOptions,
  ...workOptions,
  engine,
  bail,
  out,
  maxRecords: option(
    v.optional(wholeNumber(0), 100_000),
    number('The most mismatches to record for each suite; counts are exact regardless'),
  ),
  resume: toggle('Continue the run in --out, or start it'),
  shard: option(v.optional(shardSchema), {
    ...text('Do only share K of N, as K/N with K from 0'),
    parse: shardOf,
  }),
};

export const proveOptions = {
  ...subjectOptions,
  ...workOptions,
  ...budgetOptions,
  everyLength: toggle(
    'Prove every length, by exploring states until no new one appears [default: on for a subject that declares no length]',
  ),
  counts: option(v.optional(v.boolean(), true), {
    describe: 'Count the sequences; --no-counts only decides, which is faster [default: on]',
    type: 'boolean',
  }),
  bail,
  out,
  aiger: option(
    v.optional(path('file')),
    text('Write the comparison circuit to this new file, in binary AIGER'),
  ),
};

export const fuzzOptions = {
  ...subjectOptions,
  ...workOptions,
  runs: option(v.optional(wholeNumber(1), 5000), number('How many histories to try for each suite')),
  seed: option(
    v.optional(wholeNumber(Number.MIN_SAFE_INTEGER), randomSeed),
    number('Repeat an earlier run, on any number of threads [default: random]'),
  ),
  out,
};

export const mutateOptions = {
  ...subjectOptions,
  ...workOptions,
  ...budgetOptions,
  proveLength: option(
    v.optional(lengthSchema),
    number('How far to prove survivors equivalent [default: every length, or 24 with an oracle]'),
  ),
};

export const eventsSchema = v.pipe(
  v.array(v.unknown()),
  v.nonEmpty('must hold an event'),
  v.maxLength(MAX_LENGTH),
);

export const replayOptions = {
  ...subjectOptions,
  manifest: option(
    v.optional(path('file')),
    text("Run a record on this manifest's or subject file's code, not on what was stored with it"),
  ),
  /** A run's folder, or a file of records. The sequence runs on the subjects stored in that run, unless others are named. */
  from: v.optional(v.string()),
  record: option(
    v.optional(wholeNumber(1), 1),
    number('Which record, from 1, among those of --suite if that is given'),
  ),
  rank: option(
    v.optional(
      v.pipe(
        v.union([v.string(), v.bigint(), wholeNumber(0)]),
        v.transform(String),
        v.digits('must be a whole number'),
      ),
    ),
    text("The sequence's rank, in place of a record"),
  ),
  /** The sequence itself, in place of a record. */
  events: v.optional(eventsSchema),
  trust,
};

export const auditOptions = {
  /** A run's folder or a manifest. */
  target: v.optional(v.string(), PAPER_MANIFEST),
  full: toggle('Recompute everything, and not only a sample'),
  engine,
  ...workOptions,
  trust,
  ...budgetOptions,
  // A forger must not be able to foresee the sample.
  seed: option(v.optional(wholeNumber(0), randomSeed), number('Choose the sample [default: random]')),
};

export const mergeOptions = {
  /** The folders of finished shards, in any order. */
  runs: v.pipe(v.array(v.string()), v.nonEmpty('must name at least one run')),
  out: option(path('folder'), text('The folder for the merged run')),
  trust,
};

export const conformsOptions = {
  set: subjectOptions.set,
  length: subjectOptions.length,
  ...workOptions,
  ...budgetOptions,
};

export type Engine = NonNullable<v.InferOutput<typeof engine>>;
export type Shard = v.InferOutput<typeof shardSchema>;
export type SubjectOptions = Options<typeof subjectOptions>;
export type SweepOptions = Options<typeof sweepOptions>;
export type ProveOptions = Options<typeof proveOptions>;
export type FuzzOptions = Options<typeof fuzzOptions>;
export type MutateOptions = Options<typeof mutateOptions>;
export type ReplayOptions = Options<typeof replayOptions>;
export type AuditOptions = Options<typeof auditOptions>;
export type MergeOptions = Options<typeof mergeOptions>;
export type ConformsOptions = Options<typeof conformsOptions>;
export type BudgetSettings = Settings<typeof budgetOptions & typeof workOptions>;
