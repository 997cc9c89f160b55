import * as v from 'valibot';
import { validate } from '../../base/json.ts';
import { Cases, type Intake } from './cases.ts';
import type { Case } from './frames.ts';
import { openSource, sourceOptionEntries, type SourceOptions } from './source.ts';

export interface ExtractResult extends Readonly<Intake> {
  /** The content of a frames file. */
  readonly cases: readonly Case[];
}

const optionsSchema = v.strictObject(sourceOptionEntries);

/** Turns sentences into frames. Of a frames file it reads only the text. */
export async function extract(options: SourceOptions): Promise<ExtractResult> {
  const source = new Cases(await openSource(validate(optionsSchema, options, 'extract')));
  const cases: Case[] = [];
  await source.forEachExtracted((found) => cases.push(found));
  source.requireAny(cases.length, 'extracted');
  return { ...source.intake, cases };
}

/** A frames file, in pieces, laid out for a person to edit. */
export function* formatFrames(cases: readonly Case[]): Generator<string> {
  for (const [index, { case_id, clip_id, events }] of cases.entries()) {
    const clip = clip_id ? `, "clip_id": ${JSON.stringify(clip_id)}` : '';
    yield `${index === 0 ? '[' : ','}\n{"case_id": ${JSON.stringify(case_id)}${clip}, "events": [`;
    for (const [place, event] of events.entries()) {
      const fields = Object.entries(event as Record<string, unknown>).filter(
        ([, value]) => value !== undefined,
      );
      yield `${place === 0 ? '' : ','}\n  {${fields.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(',\n   ')}}`;
    }
    yield '\n]}';
  }
  yield '\n]\n';
}
