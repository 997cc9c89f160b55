import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { parseJson, validate } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import type { History } from '../domain/space.ts';
import { parametersSchema } from '../manifest/manifest.ts';
import { chooseSuites, select, type Selection } from '../manifest/selection.ts';
import { requireTrust } from '../manifest/trust.ts';
import { eventsSchema, replayOptions, settingsOf, type ReplayOptions } from '../options.ts';
import { revived, type Trace } from '../results/trace.ts';
import { RunFile } from '../runs/files.ts';
import { linesOf } from '../runs/lines.ts';
import { holdsRun, openRun, runnableSources } from '../runs/stored.ts';
import { Job } from '../workers/job.ts';
import { withPool } from '../workers/pool.ts';

export interface Replay extends Trace {
  /** Options for `replay` that run this sequence on the subjects' files as they are when it is called. */
  readonly again: ReplayOptions;
}

const recordSchema = v.looseObject({
  suite: v.string(),
  parameters: v.optional(parametersSchema, {}),
  events: eventsSchema,
});

/** A subject that declares no length gets one that takes in every rank that a sweep can give. */
const RANKED_SEQUENCES = 2 ** 64;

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
  if (line === 0)
    throw badInput(`${path} is empty: no failure was recorded, so give the --rank of a sequence`);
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

/** Runs one sequence as ordinary JavaScript, and gives the comparison after each event. */
export async function replay(options: ReplayOptions): Promise<Replay> {
  const { from, rank, trust, ...settings } = settingsOf(replayOptions, options, 'replay');
  const isFolder = from !== undefined && statSync(from, { throwIfNoEntry: false })?.isDirectory();
  const folder = isFolder ? from : from && dirname(from);
  const run = folder !== undefined && (isFolder || holdsRun(folder)) ? openRun(folder) : undefined;

  const isChosen = rank !== undefined || settings.events !== undefined;
  if (!isChosen && from === undefined)
    throw badInput('name a run or a file of records, or give the --rank of a sequence');
  const records = isFolder ? join(from, RunFile.mismatches) : from;
  const record =
    !isChosen && records !== undefined ? findRecord(records, settings.suite, settings.record) : undefined;
  const events = record?.events ?? settings.events;
  const names = record ? [record.suite] : settings.suite;
  const set = { ...record?.parameters, ...settings.set };

  let chosen: Pick<Selection, 'suites' | 'sources' | 'inline'>;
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
      sources: runnableSources(run),
    };
    await requireTrust(chosen.suites, chosen.sources, trust, `${run.folder} was not replayed`);
  } else chosen = await select({ ...settings, suite: names, set }, RANKED_SEQUENCES);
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
  const job = await Job.of(suite, chosen);
  const input = rankIn(job, rank, events);
  const trace = await withPool(undefined, (pool) => pool.run(job, { name: 'trace', input }));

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
  return { ...revived(trace), again: { ...again, events: trace.steps.map(({ event }) => event) } };
}
