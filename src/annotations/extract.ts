import * as v from 'valibot';
import { validate } from '../base/json.ts';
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
  source.forEachExtracted((found) => cases.push(found));
  source.requireAny(cases.length, 'extracted');
  return { ...source.intake, cases };
}
