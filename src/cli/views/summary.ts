import { counted, duration, grouped, table } from '../../base/text.ts';
import type { Trace } from '../../engine/results/trace.ts';
import { showParameters, traceText } from '../../engine/results/trace-text.ts';
import type { SuiteVerdict } from '../../engine/runs/summary.ts';
import type { SuiteSummary, Summary } from '../../engine/runs/sweep-summary.ts';

function tableOf({ suites, complete }: Summary): string[] {
  const labels = [...new Set(suites.flatMap(({ tally }) => Object.keys(tally)))];
  const occurring = (count: 'excluded' | 'errors') =>
    suites.some((suite) => suite[count] > 0) ? [count] : [];
  const counts = ['sequences', ...occurring('excluded'), 'mismatches', ...occurring('errors')] as const;
  const row = (suite: SuiteSummary) => {
    const { name, parameters, length, countedTo = length, tally, engine, ok, must } = suite;
    return [
      name,
      showParameters(parameters),
      ...[countedTo, ...counts.map((count) => suite[count])].map(grouped),
      ...labels.map((label) => (label in tally ? grouped(tally[label]) : '')),
      engine,
      !complete ? 'partial' : !ok ? 'FAILED' : must === 'conform' ? 'conforms' : 'diverges, as it must',
    ];
  };
  return table([
    ['suite', 'parameters', 'length', ...counts, ...labels, 'engine', 'result'],
    ...suites.map(row),
  ]);
}

type Count = number | string;
interface Counted extends SuiteVerdict, Record<'sequences' | 'excluded', Count> {
  readonly lengths: readonly Record<'sequences' | 'excluded', Count>[];
}

/** How little a suite compared, if it left out some sequences. */
export function exclusionsOf({ name, sequences, excluded, lengths }: Counted): string[] {
  if (Number(excluded) === 0) return [];
  const longest = lengths.findLastIndex((counts) => counts.sequences !== counts.excluded) + 1;
  const compared = BigInt(sequences) - BigInt(excluded);
  return [
    `${name} compared ${showCount(compared)} of its ${showCount(sequences)} sequences, the longest of ${counted(longest, 'event')}`,
  ];
}

/** A proof's counts can have hundreds of digits. */
export function showCount(count: Count | bigint): string {
  const digits = String(count);
  return digits.length > 30
    ? `${digits[0]}.${digits.slice(1, 7)}… × 10^${digits.length - 1}`
    : grouped(digits);
}

export const environmentNotes = (suites: readonly SuiteVerdict[]) =>
  suites.flatMap(({ name, used }) => {
    const names = used?.map((source) => ({ clock: 'the clock', random: 'Math.random' })[source] ?? source);
    return names
      ? `${name}: it used ${names.join(' and ')}, which gave the same values in every sequence`
      : [];
  });

function conclusion({ suites, shard, ok, provenance }: Summary): string {
  const time = duration(provenance.seconds);
  if (shard)
    return `Shard ${shard.index}/${shard.count} is done in ${time}. There is no verdict until the shards are merged.`;
  const failed = suites
    .filter((suite) => !suite.ok)
    .map(({ name, failures }) => `${name} (${failures.join('; ')})`);
  if (!ok) return `FAILED: ${failed.join(', ')}, in ${time}.`;
  const subjects = suites.filter(({ must }) => must === 'conform');
  const sequences = subjects.reduce((sum, suite) => sum + suite.sequences - suite.excluded, 0);
  const bound = subjects.length === 1 ? ` to length ${subjects[0].length}` : '';
  const parts = [
    ...(subjects.length > 0 ? [`no mismatch in ${counted(sequences, 'sequence')}${bound}`] : []),
    ...(subjects.length < suites.length ? ['every control diverged'] : []),
  ];
  return `OK: ${[parts.join(', and '), ...subjects.flatMap(exclusionsOf)].join('; ')} (${time}).`;
}

/** The shortest finding of each suite that failed, or that asks to show it. */
export function shortestViews({
  suites,
  shortest,
}: {
  suites: readonly SuiteVerdict[];
  shortest: readonly Trace[];
}): string[][] {
  return shortest
    .filter(({ suite }) =>
      suites.some(({ name, failures, show }) => name === suite && (show === true || failures.length > 0)),
    )
    .map((trace) => ['The shortest finding:', ...traceText(trace)]);
}

export const runFooter = ({ overrides, digest }: Pick<Summary, 'overrides' | 'digest'>, out: string) => [
  ...(overrides.length > 0 ? [`This was not the pinned plan: ${overrides.join(' ')}`] : []),
  `Results: ${out}`,
  `SHA-256: ${digest}`,
];

export function summaryView(summary: Summary & { shortest: readonly Trace[] }, out: string): string[] {
  const { suites, overrides, maxRecords } = summary;
  const details = suites.flatMap(
    ({ name, failures, differing, compared, recordsTruncated, countedTo, length }) => [
      ...(overrides.some((option) => /^--(model|exec|compare)/.test(option))
        ? [`${name}: compared ${compared.join(', ')}`]
        : []),
      ...failures.map((failure) => `${name}: ${failure}`),
      ...(failures.length > 0 && differing.length > 0
        ? [`${name}: the fields that differed are ${differing.join(', ')}`]
        : []),
      ...(countedTo === undefined
        ? []
        : [
            `${name}: the counts end at length ${countedTo} of ${length}, the shortest that fails; --no-bail counts on`,
          ]),
      ...(recordsTruncated
        ? [`${name}: the counts are exact, but only the first ${grouped(maxRecords)} are recorded`]
        : []),
    ],
  );
  const notes = [...details, ...environmentNotes(suites)];
  return [
    ...tableOf(summary),
    ...(notes.length > 0 ? ['', ...notes] : []),
    ...shortestViews(summary).flatMap((view) => ['', ...view]),
    '',
    conclusion(summary),
    ...runFooter(summary, out),
  ];
}
