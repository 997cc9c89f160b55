import { settingsOf } from '../../engine/options.ts';
import { sourceOptions, type SourceOptions } from '../options.ts';
import { Cases, type Intake } from './cases.ts';
import type { Case } from './frames.ts';
import { openSource } from './source.ts';

export interface ExtractResult extends Readonly<Intake> {
  /** False if any part of the input was bad, or most of it was not understood. */
  readonly ok: boolean;
  /** The content of a frames file. */
  readonly cases: readonly Case[];
}

/** Turns sentences into frames. Of a frames file it reads only the text. */
export async function extract(options: SourceOptions): Promise<ExtractResult> {
  const source = new Cases(await openSource(settingsOf(sourceOptions, options, 'extract')));
  const cases: Case[] = [];
  await source.forEachExtracted((found) => cases.push(found));
  source.conclude(cases.length, 'extracted');
  return { ok: source.ok, ...source.intake, cases };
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
