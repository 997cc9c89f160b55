// A plan is everything that decides a run's results. Its hash binds the run's other files to it.
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { wholeNumber } from '../../base/json.ts';
import { grouped } from '../../base/text.ts';
import { moduleFactsSchema } from '../loader/sources.ts';
import type { Shard } from '../options.ts';
import type { Range } from '../results/counts.ts';
import {
  implementationOf,
  pinSchema,
  suiteSchema,
  type DeclaredSuite,
  type Suite,
} from '../manifest/manifest.ts';
import { modulesIn, pinsOf } from '../manifest/pins.ts';
import type { Selection } from '../manifest/selection.ts';
import type { Subject } from '../subject/contract.ts';

export const RUN_FORMAT = 1 as const;

/**
 * The first release that made such plans. A later one writes the same, so that it gives the same digests, and can resume
 * and merge that one's runs. A summary's provenance has the release that did the work.
 */
const PLANNER = '0.1.0';

/** A relative path that stays inside its folder. */
const innerPath = v.pipe(
  v.string(),
  v.check(
    (name) => name.split(/[/\\]/).every((part) => !['', '.', '..'].includes(part)),
    'must stay inside the run',
  ),
);

const storedSuite = v.pipe(
  suiteSchema,
  v.check(
    ({ exec }) => !exec?.folder || v.is(innerPath, exec.folder),
    'exec.folder must stay inside the run',
  ),
  v.check(({ length }) => length !== undefined, 'needs a length'),
  v.transform((suite: DeclaredSuite) => suite as Suite),
);

const kindOfPlan = <Kind extends string, Entries extends v.ObjectEntries, Planned extends v.ObjectEntries>(
  kind: Kind,
  entries: Entries,
  planned: Planned,
) =>
  v.strictObject({
    format: v.literal(RUN_FORMAT, `this release reads runs of format ${RUN_FORMAT}`),
    kind: v.literal(kind),
    stepsweep: v.string(),
    overrides: v.array(v.string()),
    packages: v.record(v.string(), v.string()),
    pins: v.record(innerPath, pinSchema),
    modules: v.optional(v.record(innerPath, moduleFactsSchema)),
    /** Each suite that must conform ends at the first length at which it fails. */
    bail: v.optional(v.literal(true)),
    ...entries,
    suites: v.pipe(v.array(v.strictObject({ suite: storedSuite, ...planned })), v.nonEmpty()),
  });

export const planSchema = v.variant('kind', [
  kindOfPlan(
    'sweep',
    { maxRecords: wholeNumber(0) },
    {
      fields: v.array(v.string()),
      labels: v.array(v.string()),
      /** The fields that must be seen to have a value. */
      doubtful: v.optional(v.array(v.string())),
      /** From length 1: how many sequences there are, and how many of them make a chunk. */
      lengths: v.array(v.strictObject({ sequences: wholeNumber(1), chunk: wholeNumber(1) })),
    },
  ),
  kindOfPlan('fuzz', { runs: wholeNumber(1), seed: v.number() }, {}),
  kindOfPlan(
    'prove',
    { counts: v.optional(v.literal(false)) },
    { doubtful: v.optional(v.array(v.string())), everyLength: v.optional(v.literal(true)) },
  ),
]);

export type Plan = v.InferOutput<typeof planSchema>;
export type SweepPlan = Extract<Plan, { kind: 'sweep' }>;
export type FuzzPlan = Extract<Plan, { kind: 'fuzz' }>;
type PlannedSuite = SweepPlan['suites'][number];

/** The unit of work, of journalling and of sharding. Chunks are numbered through the whole plan. */
export interface Chunk extends Range {
  readonly index: number;
  /** An index into the plan's suites. */
  readonly suite: number;
}

/** Larger jobs get both more chunks and larger ones. The number of threads has no say. */
function chunkSize(sequences: bigint): number {
  return 2 ** Math.max(14, Math.ceil((sequences.toString(2).length * 7) / 10));
}

/** A run is continued or joined only if it is certain that the same implementation ran throughout. */
export function requirePinned({ suites }: Plan, action: string): void {
  const loose = suites.find(({ suite }) => suite.exec?.files.length === 0)?.suite;
  if (!loose) return;
  throw badInput(
    `suite ${loose.name} cannot be ${action}: ${implementationOf(loose)} has no pinned files. Declare them with --exec-file`,
  );
}

export const doubtfulIn = ({ doubtful }: Pick<Subject, 'doubtful'>) =>
  doubtful.length > 0 ? { doubtful: [...doubtful] } : {};

export function planSuite({ suite, space, fields, labels, doubtful }: Subject): PlannedSuite {
  const lengths = space.alphabets.map((_, index) => space.count(index + 1));
  return {
    suite,
    fields: [...fields],
    labels: [...labels],
    ...doubtfulIn({ doubtful }),
    lengths: lengths.map((count) => ({ sequences: Number(count), chunk: chunkSize(count) })),
  };
}

export function basePlan<Kind extends Plan['kind']>(
  kind: Kind,
  { sources, overrides }: Selection,
  bail = false,
) {
  return {
    format: RUN_FORMAT,
    kind,
    stepsweep: PLANNER,
    overrides: [...overrides],
    packages: sources.packages,
    pins: pinsOf(sources),
    modules: modulesIn(sources),
    bail: bail || undefined,
  };
}

export function requireCountable(subjects: readonly Subject[]): void {
  const total = subjects.reduce((sum, { space }) => sum + space.size, 0n);
  if (total > Number.MAX_SAFE_INTEGER) {
    throw badInput(
      `about 10^${String(total).length - 1} sequences are too many to count exactly; ` +
        `a sweep's limit is ${grouped(Number.MAX_SAFE_INTEGER)}. Lower the bounds, or use prove`,
    );
  }
}

export function planSweep(
  selection: Selection,
  subjects: readonly Subject[],
  maxRecords: number,
  bail: boolean,
): SweepPlan {
  requireCountable(subjects);
  return { ...basePlan('sweep', selection, bail), maxRecords, suites: subjects.map(planSuite) };
}

export const sequencesIn = (chunks: readonly Chunk[]) =>
  chunks.reduce((sum, { from, to }) => sum + to - from, 0);

/** The chunks of a plan, or of one shard of it, in enumeration order. */
export function* chunksOf(plan: SweepPlan, shard: Shard = { index: 0, count: 1 }): Generator<Chunk> {
  let index = 0;
  for (const [suite, { lengths }] of plan.suites.entries()) {
    let first = 0;
    for (const [shorter, { sequences, chunk }] of lengths.entries()) {
      const end = first + sequences;
      for (let from = first; from < end; from += chunk, index++) {
        if (index % shard.count !== shard.index) continue;
        yield { index, suite, length: shorter + 1, from, to: Math.min(from + chunk, end) };
      }
      first = end;
    }
  }
}
