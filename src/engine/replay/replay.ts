import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { parseJson, validate, wholeNumber } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import type { History } from '../domain/space.ts';
import { Job } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';
import type { Trace } from '../results/trace.ts';
import { bundle } from '../loader/bundle.ts';
import { MAX_LENGTH, parametersSchema, type Suite } from '../manifest/manifest.ts';
import { chooseSuites, select, subjectOptionEntries, type SubjectOptions } from '../manifest/selection.ts';
import type { Sources } from '../loader/sources.ts';
import { requireTrust } from '../manifest/trust.ts';
import { RunFile } from '../runs/files.ts';
import { linesOf } from '../runs/lines.ts';
import { holdsRun, openRun } from '../runs/stored.ts';

export interface ReplayOptions extends SubjectOptions {
  /**
   * A run's folder, or a file of records. The sequence runs on the subjects stored in that run,
   * unless there are none or `manifest` or `model` names others.
   */
  readonly from?: string;
  /** Which record of `from`, counting from 1 among those of `suite` if that is given. The default is 1. */
  readonly record?: number;
  /** The sequence's rank in `suite`, in place of a record. */
  readonly rank?: string | bigint | number;
  /** The sequence itself, in place of a record. */
  readonly events?: History;
  /** Run stored subjects that do not ship with stepsweep. */
  readonly trust?: boolean;
}

export interface Replay extends Trace {
  /** Options for `replay` that run this sequence on the subjects' files as they are when it is called. */
  readonly again: ReplayOptions;
}

const eventsSchema = v.pipe(v.array(v.unknown()), v.nonEmpty('must hold an event'), v.maxLength(MAX_LENGTH));
const recordSchema = v.looseObject({
  suite: v.string(),
  parameters: v.optional(parametersSchema, {}),
  events: eventsSchema,
});

const optionsSchema = v.strictObject({
  ...subjectOptionEntries,
  from: v.optional(v.string()),
  record: v.optional(wholeNumber(1), 1),
  rank: v.optional(
    v.pipe(
      v.union([v.string(), v.bigint(), wholeNumber(0)]),
      v.transform(String),
      v.digits('must be a whole number'),
    ),
  ),
  events: v.optional(eventsSchema),
  trust: v.optional(v.boolean(), false),
});

function findRecord(path: string, suites: readonly string[], wanted: number) {
  if (!existsSync(path)) throw badInput(`${path}: no such file or directory`);
  let [line, seen] = [0, 0];
  for (const bytes of linesOf(path)) {
    const place = `${path}, line ${++line}`;
    const text = decodeText(bytes, place);
    if (text.trim() === '') continue;
    const record = validate(recordSchema, parseJson(text, path, line), place);
    if ((suites.length === 0 || suites.includes(record.suite)) && ++seen === wanted) return record;
  }
  throw badInput(
    `${path} has no record ${wanted}: it has ${grouped(seen)}${suites.length > 0 ? ` of ${suites.join(', ')}` : ''}`,
  );
}

function rankIn(
  { subject: { space, suite } }: Job,
  rank: string | undefined,
  events: History | undefined,
): bigint {
  const found = events ? space.rank(events) : BigInt(rank ?? '');
  if (found === undefined)
    throw badInput(`suite ${suite.name} has no such sequence of events: ${JSON.stringify(events)}`);
  if (found < space.size) return found;
  throw badInput(
    `the ranks of suite ${suite.name} to length ${suite.length} end at ${space.size - 1n}; raise --length`,
  );
}

/** Runs one sequence as ordinary JavaScript, and gives the model and the oracle after each event. */
export async function replay(options: ReplayOptions): Promise<Replay> {
  const { from, rank, trust, ...settings } = validate(optionsSchema, options, 'replay');
  const isFolder = from !== undefined && statSync(from, { throwIfNoEntry: false })?.isDirectory();
  const folder = isFolder ? from : from && dirname(from);
  const run = folder !== undefined && (isFolder || holdsRun(folder)) ? openRun(folder) : undefined;

  const isChosen = rank !== undefined || settings.events !== undefined;
  if (!isChosen && from === undefined)
    throw badInput('name a run or a file of records, or give --suite and --rank');
  const records = isFolder ? join(from, RunFile.mismatches) : from;
  const record =
    !isChosen && records !== undefined ? findRecord(records, settings.suite, settings.record) : undefined;
  const events = record?.events ?? settings.events;
  const names = record ? [record.suite] : settings.suite;
  const set = { ...record?.parameters, ...settings.set };

  let chosen: { suites: readonly Suite[]; sources: Sources };
  if (
    run &&
    [options.manifest, options.subject, options.model, options.exec].every((path) => path === undefined)
  ) {
    chosen = {
      suites: chooseSuites(
        run.plan.suites.map(({ suite }) => suite),
        names,
        run.folder,
      ),
      sources: run.sources,
    };
    requireTrust(chosen.suites, run.sources, trust, `${run.folder} was not replayed`);
  } else chosen = select({ ...settings, suite: names, set });
  if (chosen.suites.length > 1)
    throw badInput(`choose one --suite of ${chosen.suites.map(({ name }) => name).join(', ')}`);

  const [base] = chosen.suites;
  const length = Math.max(settings.length ?? base.length, events?.length ?? 0);
  const suite = {
    ...base,
    parameters: { ...base.parameters, ...set },
    length,
    compare: settings.compare ?? base.compare,
  };
  const job = new Job(bundle(suite, chosen.sources));
  const input = rankIn(job, rank, events);
  const trace = await withPool(undefined, (pool) => pool.start(1).run(job, { name: 'trace', input }));

  const {
    manifest = run?.summary?.provenance.subject.manifest,
    model = run?.summary?.provenance.subject.model,
  } = options;
  const { subject, exec, execFiles } = options;
  const again = {
    manifest,
    subject,
    model,
    exec,
    execFiles,
    suite: suite.name,
    set: suite.parameters,
    compare: suite.compare,
  };
  return { ...trace, again: { ...again, events: trace.steps.map(({ event }) => event) } };
}
