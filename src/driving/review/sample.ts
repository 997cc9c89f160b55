import { join } from 'node:path';
import { writeNewFiles } from '../../base/files.ts';
import { sha256 } from '../../base/hashes.ts';
import { settingsOf } from '../../engine/options.ts';
import { Cases, failureAfter, type Intake } from '../labels/cases.ts';
import type { Case } from '../labels/frames.ts';
import { openSource } from '../labels/source.ts';
import { sampleOptions, type SampleOptions } from '../options.ts';
import { formatCsv } from '../tables/write.ts';
import { byText, match, windowOf, type Window } from './windows.ts';

export interface SampleResult extends Readonly<Intake> {
  /** False if any part of the input was bad, or most of it was not understood. */
  readonly ok: boolean;
  readonly seed: number;
  readonly candidates: number;
  readonly controls: number;
  /** What reviewers see. */
  readonly sheet: readonly { readonly id: string; readonly sentences: readonly string[] }[];
  /** What they must not. `matched` is the review id of the other of a pair. */
  readonly key: readonly {
    readonly id: string;
    readonly group: Window['group'];
    readonly scene: string;
    readonly event: string;
    readonly kind: Window['kind'];
    readonly matched: string | null;
  }[];
}

const QUESTIONS = [
  'Is a temporal requirement stated? (yes, no, unclear)',
  'Which actions are required, in order?',
  'Is the text consistent? (no contradiction, contradiction, needs outside evidence, ambiguous, not applicable)',
];

function sentencesOf({ events }: Case): string[] {
  const origin = events[0].timestamp_us ?? 0;
  return events.map(({ timestamp_us: time, text, action }, index) => {
    const when = typeof time === 'number' ? `${((time - origin) / 1e6).toFixed(1)} s` : `${index + 1}`;
    return `[${when}] ${text ?? action}`;
  });
}

/** Draws candidates and matched controls for a blind review. */
export async function sample(options: SampleOptions): Promise<SampleResult> {
  const settings = settingsOf(sampleOptions, options, 'sample');
  const { seed, out } = settings;
  const source = await openSource(settings);
  const cases = new Cases(source);
  const windows: (Window | undefined)[] = [];
  await cases.forEach((found) => windows.push(windowOf(found, seed, cases.read)));
  cases.conclude(windows.length, 'read');
  const pairs = match(windows.filter((window) => window !== undefined));
  if (pairs.size === 0)
    throw failureAfter(
      cases.intake.errors,
      `${source.name}: in no scene does a GO directly follow a stop or a yield, so there is nothing to sample`,
    );

  const partners = new Map(pairs);
  for (const [candidate, control] of pairs) if (control) partners.set(control, candidate);
  // Controls are chosen by their hash, so the order must come from another.
  const chosen = [...partners.keys()]
    .map((window) => ({ window, order: sha256(`order:${window.hash}`) }))
    .sort((a, b) => byText(a.order, b.order));
  const ids = new Map(
    chosen.map(({ window }, index) => [
      window,
      `R${String(index + 1).padStart(String(chosen.length).length, '0')}`,
    ]),
  );
  const sheet = [...ids].map(([{ scene }, id]) => ({ id, sentences: sentencesOf(scene) }));
  const key = [...ids].map(([window, id]) => {
    const { group, scene, position, kind } = window;
    const partner = partners.get(window);
    return {
      id,
      group,
      scene: scene.case_id,
      event: scene.events[position].event_id,
      kind,
      matched: (partner && ids.get(partner)) ?? null,
    };
  });
  if (out !== undefined) {
    const sheetRows = sheet.map(({ id, sentences }) => [
      id,
      sentences.join('\n'),
      ...QUESTIONS.map(() => ''),
    ]);
    const keyRows = key.map((row) => [...Object.values(row), seed]);
    writeNewFiles(
      new Map([
        [join(out, 'sheet.csv'), formatCsv([['id', 'sentences', ...QUESTIONS], ...sheetRows])],
        [join(out, 'key.csv'), formatCsv([[...Object.keys(key[0]), 'seed'], ...keyRows])],
      ]),
    );
  }
  return {
    ok: cases.ok,
    seed,
    candidates: pairs.size,
    controls: partners.size - pairs.size,
    ...cases.intake,
    sheet,
    key,
  };
}
