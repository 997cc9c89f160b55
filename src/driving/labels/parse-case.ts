// Reads a case of a frames file, and refuses one that is at odds with itself.
import { badInput } from '../../base/errors.ts';
import { validate } from '../../base/json.ts';
import { isRow, type Row } from '../tables/entry.ts';
import {
  caseSchema,
  conditionOf,
  obligationsOf,
  slicerFor,
  sortByTime,
  startsScene,
  stepsOf,
  type Case,
  type Event,
  type Step,
} from './frames.ts';
import { requireKnownSpelling } from './spelling.ts';

type Refuse = (field: string, cause: string) => Error;

function checkStep(step: Step, text: Event['text'], conditions: Map<string, string>, refuse: Refuse): void {
  for (const obligation of obligationsOf(step)) {
    const condition = conditionOf(obligation);
    const before = conditions.getOrInsert(obligation.id, condition);
    if (before !== condition)
      throw refuse(
        'obligation.condition_id',
        `obligation ${obligation.id} had the condition ${before}, not ${condition}; give it a new id`,
      );
  }
  const known = step.evidence.length > 1 ? new Map<string, boolean>() : undefined;
  for (const { condition_id, value } of step.evidence) {
    if (value === null) continue;
    if (known?.get(condition_id) === !value)
      throw refuse('evidence', `condition ${condition_id} is both true and false`);
    known?.set(condition_id, value);
  }
  if (step.source_spans.length === 0) return;
  const slice = slicerFor(text ?? '');
  for (const [index, { start, end, quote }] of step.source_spans.entries()) {
    const found = start < 0 || slice(end - 1, end) === '' ? undefined : slice(start, end);
    if (found === quote) continue;
    const there = found === undefined ? 'lies outside the text' : `holds ${JSON.stringify(found)}`;
    throw refuse(
      `source_spans[${index}]`,
      `the span ${start} to ${end} ${there}, but its quote is ${JSON.stringify(quote)}`,
    );
  }
}

function checkEvents(events: readonly Event[], place: string): void {
  const ids = new Set<string>();
  const conditions = new Map<string, string>();
  let scene: Event['scene_id'];
  for (const event of events) {
    const refuse: Refuse = (field, cause) =>
      badInput(`${place}, event ${event.event_id}: ${field}: ${cause}`);
    if (ids.size === ids.add(event.event_id).size) throw refuse('event_id', 'it is used twice');
    for (const step of stepsOf(event)) checkStep(step, event.text, conditions, refuse);
    const linked = event.boundary ? Object.keys(event.boundary) : [];
    if (linked.length > 0 && !startsScene(event, scene))
      throw refuse('boundary', 'there is no change of scene_id here');
    scene = event.scene_id ?? scene;
  }
  for (const { event_id, boundary } of events) {
    const stranger = boundary && Object.keys(boundary).find((name) => !conditions.has(name));
    if (stranger)
      throw badInput(`${place}, event ${event_id}: boundary: the case has no obligation ${stranger}`);
  }
}

/** `number` is the case's place in its file, from 1. */
export function caseIdOf(document: unknown, number: number): string {
  const given = isRow(document) ? document.case_id : undefined;
  return typeof given === 'string' || typeof given === 'number' ? `${given}`.trim() : `case-${number}`;
}

export function parseCase(document: unknown, place: string, number: number): Case {
  const case_id = caseIdOf(document, number);
  const named = `${place}, case ${case_id}`;
  const { events: listed, clip_id, expected } = validate(caseSchema, document, named);
  requireKnownSpelling(document as Row, named);
  const events = sortByTime(listed, (event) => event.timestamp_us, `${named}: timestamp_us`) as Event[];
  listed.forEach((event, index) => (event.event_id ??= `e${index}`));
  checkEvents(events, named);
  return { case_id, clip_id, events, expected };
}
