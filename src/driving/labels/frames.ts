// The frames format, which ties each event to its sentence. docs/frames.md describes it.
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { isRow, type Row } from '../tables/entry.ts';

const id = v.pipe(
  v.union([v.string(), v.number()], 'must be text or a number'),
  v.transform((value) => String(value).trim()),
  v.nonEmpty('must not be empty'),
);
const words = v.nullish(v.string());
const oneOf = <const Options extends readonly string[]>(...options: Options) =>
  v.pipe(
    v.string(),
    v.transform((word) => word.trim().toUpperCase()),
    v.picklist(options, ({ received }) => `${received} is not one of ${options.join(', ')}`),
  );
const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);
const truth = v.nullable(v.boolean('must be true, false or null'));

const NOT_A_TIME = 'must be a number of microseconds';
const timeSchema = v.pipe(
  v.union(
    [v.number(), v.pipe(v.string(), v.trim(), v.regex(/^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i, NOT_A_TIME))],
    NOT_A_TIME,
  ),
  v.transform(Number),
);

const obligationSchema = v.object({
  id,
  /** The default is the obligation's id. */
  condition_id: v.nullish(id),
  target: words,
  condition: words,
  quote: words,
  /** An obligation to slow down is reviewed after those to stop or yield. */
  kind: words,
});
const preconditionSchema = v.object({ value: truth, quote: words });

const name = v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty'));
const evidenceSchema = v.object({ condition_id: id, value: truth, quote: words });

/** The paper's boundary cases give evidence as an object from each id to -1, 0 or 1. */
const codedEvidenceSchema = v.pipe(
  v.custom<Row>(isRow),
  // A map, since v.record drops keys such as "constructor".
  v.transform((values): unknown => new Map(Object.entries(values))),
  v.map(
    name,
    v.union(
      [v.picklist([-1, 0, 1, '-1', '0', '1']), truth],
      'must be -1 for unknown, 0 for false or 1 for true',
    ),
  ),
  v.transform((values) =>
    [...values].map(([condition_id, code]): v.InferOutput<typeof evidenceSchema> => ({
      condition_id,
      value: code === null || Number(code) < 0 ? null : Number(code) === 1,
    })),
  ),
);

const stepEntries = {
  action: oneOf('STOP', 'WAIT', 'GO', 'YIELD'),
  obligation: v.nullish(
    v.lazy((given) => (Array.isArray(given) ? v.array(obligationSchema) : obligationSchema)),
  ),
  /** Where a list is easily put. Anything else under this key is somebody's own. */
  obligations: v.nullish(
    v.lazy((given) =>
      Array.isArray(given) && given.some(isRow) ? v.array(obligationSchema) : v.fallback(v.null(), null),
    ),
  ),
  /** The paper's boundary cases name an obligation by its id alone. A number could be a slot, or -1 for none. */
  creates: v.nullish(
    v.union([name, v.array(name)], "must be an obligation's id as text, a list of them, or null"),
  ),
  evidence: v.nullish(
    v.lazy((given) =>
      isRow(given) && !('condition_id' in given) ? codedEvidenceSchema : v.array(evidenceSchema),
    ),
    [],
  ),
  precondition: v.nullish(v.lazy((given) => (typeof given === 'object' ? preconditionSchema : truth))),
  source_spans: listOf(v.object({ start: v.number(), end: v.number(), quote: v.string(), role: v.string() })),
};
const stepSchema = v.object(stepEntries);

const eventSchema = v.object({
  event_id: v.nullish(id),
  timestamp_us: v.nullish(timeSchema),
  scene_id: v.nullish(id),
  /** Which of several alternatives for one clip and instant this is. */
  rollout: v.nullish(id),
  text: words,
  quality_pass: v.nullish(v.boolean()),
  boundary: v.nullish(
    v.record(
      v.string(),
      v.object({
        status: oneOf('VERIFIED', 'ENDED', 'UNCERTAIN'),
        evidence_valid_across_boundary: v.nullish(v.boolean()),
      }),
    ),
  ),
  ...stepEntries,
  /** The steps that follow the event's own. */
  then: v.nullish(v.array(stepSchema)),
});

export const caseSchema = v.object({
  case_id: v.nullish(id),
  /** The clip that it is of, where that is not the case's own id. */
  clip_id: v.nullish(id),
  events: v.pipe(v.array(eventSchema), v.nonEmpty('must hold an event')),
  expected: v.nullish(
    v.object({
      verdict: oneOf('CONTRADICTION', 'UNKNOWN', 'INSUFFICIENT', 'CONSISTENT'),
      reason: words,
      obligation_id: v.nullish(id),
      issue_event_id: v.nullish(id),
    }),
  ),
});

export type Obligation = v.InferOutput<typeof obligationSchema>;
export type Step = v.InferOutput<typeof stepSchema>;
export type Span = Step['source_spans'][number];
export type Event = v.InferOutput<typeof eventSchema> & { event_id: string };

/** A case whose ids are filled in and whose events are in order of time. */
export interface Case extends Pick<v.InferOutput<typeof caseSchema>, 'expected' | 'clip_id'> {
  readonly case_id: string;
  readonly events: readonly Event[];
}

export const stepsOf = (event: Event): readonly Step[] => (event.then ? [event, ...event.then] : [event]);
export const conditionOf = ({ id, condition_id }: Obligation) => condition_id ?? id;
export function obligationsOf({ obligation, obligations, creates }: Step): readonly Obligation[] {
  const described = Array.isArray(obligation) ? obligation : obligation ? [obligation] : (obligations ?? []);
  if (!creates) return described;
  const ids = new Set(described.map(({ id }) => id));
  return [...described, ...[creates].flat().flatMap((id) => (ids.has(id) ? [] : { id }))];
}
export const preconditionOf = ({ precondition }: Step) =>
  typeof precondition === 'boolean' ? { value: precondition, quote: undefined } : precondition;

/** Slices a text by code points, which is how spans count. */
export function slicerFor(text: string): (start: number, end?: number) => string {
  const points = /[\ud800-\udfff]/.test(text) ? Array.from(text) : undefined;
  return (start, end) => points?.slice(start, end).join('') ?? text.slice(start, end);
}

/** An event without a scene_id stays in the scene before it. */
export const startsScene = ({ scene_id }: Event, before: Event['scene_id']) =>
  typeof before === 'string' && (scene_id ?? before) !== before;

/** Puts things in order of time, or leaves them as they are if none has one. */
export function sortByTime<T>(
  items: T[],
  timeOf: (item: T) => number | null | undefined,
  place: string,
): T[] {
  const untimed = items.filter((item) => typeof timeOf(item) !== 'number').length;
  if (untimed === 0) return items.sort((a, b) => Number(timeOf(a)) - Number(timeOf(b)));
  if (untimed === items.length) return items;
  throw badInput(
    `${place}: ${untimed} of its ${items.length} events have no time, so their order is unknown`,
  );
}
