import { counted, grouped } from '../../base/text.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Counts } from './counts.ts';

type Count = number | bigint;

/** Why some counts, in which nothing failed, show nothing. */
export function vacuityOf(
  { assume }: Suite,
  { sequences, excluded, defined = [] }: Pick<Counts<Count>, 'sequences' | 'excluded' | 'defined'>,
  doubtful: readonly string[],
): string[] {
  if (excluded === sequences) {
    return [
      `${assume ? 'its assumption excludes every sequence' : 'no event is ever enabled'}, so nothing was compared`,
    ];
  }
  return doubtful
    .filter((field) => !defined.includes(field))
    .map(
      (field) => `the field ${field} is undefined or NaN on every sequence, so comparing it shows nothing`,
    );
}

export const NO_DIVERGENCE = 'it must diverge, but nothing mismatched';

/** Each way in which a whole suite's counts are not as it declares. */
export function failuresOf(suite: Suite, counts: Counts<Count>, doubtful: readonly string[]): string[] {
  const { must, expect = {} } = suite;
  const { sequences, mismatches, errors, excluded, tally } = counts;
  const failures: string[] = [];
  if (errors > 0) failures.push(`a subject threw on ${counted(errors, 'sequence')}`);
  else if (Number(mismatches) === 0) failures.push(...vacuityOf(suite, counts, doubtful));
  if (must === 'conform' && mismatches > 0) failures.push(counted(mismatches, 'mismatch', 'mismatches'));
  if (must === 'diverge' && Number(mismatches) === 0) failures.push(NO_DIVERGENCE);

  const declared: [string, number | undefined, Count][] = [
    ['sequences', expect.sequences, sequences],
    ['excluded', expect.excluded, excluded],
    ['mismatches', must === 'conform' && expect.mismatches === 0 ? undefined : expect.mismatches, mismatches],
    ...Object.entries(expect.tally ?? {}).map(([label, count]): [string, number, Count] => [
      label,
      count,
      tally[label] ?? 0,
    ]),
  ];
  for (const [what, expected, found] of declared) {
    if (expected !== undefined && BigInt(expected) !== BigInt(found)) {
      failures.push(`${what}: declared ${grouped(expected)}, found ${grouped(found)}`);
    }
  }
  return failures;
}
