import { counted, grouped } from '../../base/text.ts';
import type { Suite } from '../manifest/manifest.ts';

type Count = number | bigint;

export interface Totals {
  readonly sequences: Count;
  readonly mismatches: Count;
  readonly errors: Count;
  readonly excluded: Count;
  readonly tally: Readonly<Record<string, Count>>;
}

/** Each way in which a whole suite's counts are not as it declares. */
export function failuresOf(
  { must, expect = {} }: Suite,
  { sequences, mismatches, errors, excluded, tally }: Totals,
): string[] {
  const failures: string[] = [];
  if (errors > 0) failures.push(`a subject threw on ${counted(errors, 'sequence')}`);
  if (excluded === sequences)
    failures.push('its assumption excludes every sequence, so nothing was compared');
  if (must === 'conform' && mismatches > 0) failures.push(counted(mismatches, 'mismatch', 'mismatches'));
  if (must === 'diverge' && Number(mismatches) === 0)
    failures.push('it must diverge, but nothing mismatched');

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
