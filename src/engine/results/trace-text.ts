// A trace as text, for the terminal and for the message of a failed test.
import { inspect } from 'node:util';
import { counted, table } from '../../base/text.ts';
import {
  isRecord,
  invariantField,
  OBSERVATION,
  OUTPUT,
  ruleField,
  type Fields,
} from '../subject/contract.ts';
import type { Parameters } from '../subject/define.ts';
import type { Comparison } from './outcome.ts';
import type { Trace } from './trace.ts';
import { isTagged } from './values.ts';

const LONGEST_VALUE = 240;

/** Values that stayed tagged are shown as what they stand for. */
function forDisplay(value: unknown): unknown {
  if (Array.isArray(value))
    return Object.assign(
      value.map(forDisplay),
      Object.fromEntries(Object.entries(value).filter(([key]) => !/^\d+$/.test(key))),
    );
  if (value instanceof Map)
    return new Map([...value].map(([key, item]) => [forDisplay(key), forDisplay(item)]));
  if (!isRecord(value)) return value;
  if (!isTagged(value))
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, forDisplay(part)]));
  const { class: name, ...parts } = Object(value.value) as Fields;
  const text =
    value.$ === 'instance'
      ? `${String(name)} ${show(parts)}`
      : `[${[value.$, value.value].filter(Boolean).map(String).join(' ')}]`;
  return { [inspect.custom]: () => text };
}

export const show = (value: unknown): string =>
  inspect(forDisplay(value), { breakLength: Infinity, compact: true, depth: 8, maxArrayLength: null });

export const showParameters = (parameters: Parameters) =>
  Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');

const PARTIES = {
  assume: 'the assumption',
  enabled: 'enabled()',
  invariant: 'an invariant',
  model: 'the model',
  oracle: 'the oracle',
  reference: 'the reference',
  rule: 'a rule',
};

const [INVARIANT, RULE] = [invariantField(''), ruleField('')];
const EVENTS_IN_A_TABLE = 8;

interface Row {
  readonly field: string;
  readonly model: string;
  readonly expected: string;
  readonly differs: boolean;
}

/** An observation that is a record gets a row for each of its fields. */
function rowsOf({ model = {}, oracle = {}, fields = [], uncompared = {} }: Comparison): Row[] {
  const compared = Object.keys(oracle).flatMap((field): Row[] => {
    const [actual, expected, differs] = [model[field], oracle[field], fields.includes(field)];
    if (field.startsWith(INVARIANT) || field.startsWith(RULE)) return [];
    const whole = { field, model: show(actual), expected: show(expected), differs };
    if (
      field !== OBSERVATION ||
      !isRecord(actual) ||
      !isRecord(expected) ||
      isTagged(actual) ||
      isTagged(expected)
    )
      return [whole];
    const parts = Object.keys({ ...expected, ...actual }).map((key) => {
      const row = { field: key, model: show(actual[key]), expected: show(expected[key]) };
      return { ...row, differs: differs && row.model !== row.expected };
    });
    return differs && !parts.some((part) => part.differs) ? [whole] : parts;
  });
  const shown = Object.entries(uncompared).map(([field, value]) => ({
    field,
    model: show(value).slice(0, LONGEST_VALUE),
    expected: '',
    differs: false,
  }));
  return [...shown, ...compared];
}

/** The values of a rule's parts, with a column for each event. */
function partsText(field: string, steps: Trace['steps']): string[] {
  const columns = steps.flatMap(({ parts }) => (parts ? [parts[field]] : []));
  const lines = ['', `The parts of the ${RULE}"${field.slice(RULE.length)}":`];
  for (let first = 0; first < columns.length; first += EVENTS_IN_A_TABLE) {
    const shown = columns.slice(first, first + EVENTS_IN_A_TABLE);
    const rows = shown[0].map(([label], part) => [
      label,
      ...shown.map((parts) => show(parts[part][1]).slice(0, LONGEST_VALUE)),
    ]);
    lines.push(
      ...table([['event', ...shown.map((_, index) => `${first + index}`)], ...rows]).map(
        (line) => `  ${line}`,
      ),
    );
  }
  return lines;
}

/** The model beside what it is held to. After the first event, a field is listed only if it changed or differs; an output always is. */
export function traceText({ suite, parameters, rank, steps, against }: Trace): string[] {
  const cells = [['', 'field', 'model', against === 'invariants' ? '' : (against ?? 'oracle')]];
  const notes = new Map<number, string[]>();
  const note = (...lines: string[]) => notes.getOrInsert(cells.length, []).push(...lines);
  let before: Row[] = [];
  for (const [index, step] of steps.entries()) {
    const { event, error, excluded, fields = [] } = step;
    note(`event ${index}: ${show(event)}`);
    if (excluded) note('  excluded: it is not enabled, or breaks the assumption');
    if (error) note(`  ${PARTIES[error.in]} threw ${error.message}`);
    const rows = rowsOf(step);
    for (const { field, model, expected, differs } of rows) {
      const isSame = before.some(
        (row) => row.field === field && row.model === model && row.expected === expected,
      );
      const isSilent = field === OUTPUT && against ? model === 'undefined' : isSame;
      if (differs || !isSilent) cells.push([differs ? '  ≠' : '', field, model, expected]);
    }
    note(
      ...fields
        .filter((field) => field.startsWith(INVARIANT))
        .map((field) => `  ≠  the invariant "${field.slice(INVARIANT.length)}" is broken`),
    );
    note(
      ...fields
        .filter((field) => field.startsWith(RULE))
        .map((field) => `  ≠  the rule "${field.slice(RULE.length)}" is broken`),
    );
    before = rows;
  }
  const lines = cells.length > 1 ? table(cells) : [''];
  const [{ model = {}, fields = [] }] = steps;
  return [
    [suite, showParameters(parameters), `rank ${rank}`, counted(steps.length, 'event')]
      .filter(Boolean)
      .join(', '),
    ...lines.flatMap((line, row) => [line, ...(notes.get(row + 1) ?? [])]),
    ...[...new Set(steps.flatMap(({ fields = [] }) => fields))].flatMap((field) =>
      field.startsWith(RULE) ? partsText(field, steps) : [],
    ),
    ...(!against && fields.some((field) => model[field] === undefined)
      ? ['The model lacks some fields. --compare chooses those to compare.']
      : []),
  ];
}
