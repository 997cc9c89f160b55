import { inspect } from 'node:util';
import type { History } from '../domain/space.ts';
import type { Parameters } from '../manifest/manifest.ts';
import type { Fields, Subject } from '../subject/subject.ts';
import type { Outcome, Party } from '../interpreter/referee.ts';

/** What became of a sequence: both states and the fields that differ, or else who threw. */
export interface Finding {
  readonly model?: Fields;
  readonly oracle?: Fields;
  readonly fields?: readonly string[];
  readonly excluded?: true;
  readonly error?: { readonly in: Party; readonly message: string };
}

/** A line of mismatches.jsonl. */
export interface MismatchRecord extends Finding {
  readonly suite: string;
  readonly parameters: Parameters;
  readonly rank: string;
  readonly events: History;
}

/** A value as JSON can hold it. What JSON would lose or refuse is spelt out as text. */
function readable(value: unknown, depth = 0): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return value;
  if (depth < 32 && Array.isArray(value)) return value.map((item) => readable(item, depth + 1));
  if (depth < 32 && typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype) {
    return pick(value as Fields, Object.keys(value), depth + 1);
  }
  return inspect(value);
}

function pick(state: Fields, fields: readonly string[], depth = 0): Fields {
  const picked: Record<string, unknown> = {};
  for (const field of fields) picked[field] = readable(state[field], depth);
  return picked;
}

export function findingOf({ fields }: Subject, outcome: Outcome): Finding {
  if (outcome.kind === 'excluded') return { excluded: true };
  if (outcome.kind === 'error') return { error: { in: outcome.party, message: outcome.message } };
  return {
    model: pick(outcome.actual, fields),
    oracle: pick(outcome.expected, fields),
    fields: outcome.differing,
  };
}

export function recordLine(subject: Subject, rank: number, events: History, outcome: Outcome): string {
  const { suite, parameters } = subject;
  const record: MismatchRecord = {
    suite: suite.name,
    parameters,
    rank: String(rank),
    events,
    ...findingOf(subject, outcome),
  };
  return `${JSON.stringify(record)}\n`;
}

export const rankOfRecord = (line: Uint8Array) =>
  BigInt((JSON.parse(Buffer.from(line).toString()) as MismatchRecord).rank);
