import type { CheckResult } from '../labels/check.ts';
import { REVIEW, worstFirst } from '../labels/problems.ts';
import { formatCsv, type Cell } from '../tables/write.ts';
import { PHRASE_NAMES } from './words.ts';

const HEADER = [
  'scene',
  'verdict',
  'expectation',
  'review',
  'event',
  'step',
  'reason',
  'obligation',
  'target',
  ...PHRASE_NAMES.flatMap((name) => [`${name}_event`, `${name}_phrase`]),
];

/** A row for each problem, worst scenes first, and one for each scene that has none. It comes in pieces. */
export function* reportCsv({ scenes, unjudged }: CheckResult): Generator<string> {
  let rows: Cell[][] = [HEADER];
  const add = (...cells: Cell[]) => rows.push(HEADER.map((_, column) => cells.at(column)));
  for (const { id, verdict, expectation, problems } of worstFirst(scenes)) {
    const scene = [id, verdict, expectation && (expectation.differences.join('; ') || 'met')];
    if (problems.length === 0) add(...scene, REVIEW.consistent);
    for (const { review, event, step, reason, obligation, target, phrases } of problems) {
      add(
        ...scene,
        review,
        event,
        step,
        reason,
        obligation,
        target,
        ...PHRASE_NAMES.flatMap((name) => [phrases[name]?.event, phrases[name]?.quote]),
      );
      if (rows.length < 10_000) continue;
      yield formatCsv(rows);
      rows = [];
    }
  }
  for (const { id, cause } of unjudged) add(id, 'not judged', undefined, cause);
  yield formatCsv(rows);
}
