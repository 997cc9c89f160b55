import { duration, grouped } from '../../base/text.ts';
import type { Trace } from '../../engine/results/trace.ts';
import type { SuiteVerdict, Summary } from '../../engine/runs/summary.ts';
import { table } from '../terminal.ts';
import { showParameters, traceView } from './trace.ts';

function tableOf({ suites, complete }: Summary): string[] {
  const labels = [...new Set(suites.flatMap(({ tally }) => Object.keys(tally)))];
  const excludes = suites.some(({ excluded }) => excluded > 0);
  return table([
    [
      'suite',
      'parameters',
      'length',
      'sequences',
      ...(excludes ? ['excluded'] : []),
      'mismatches',
      ...labels,
      'engine',
      'result',
    ],
    ...suites.map(
      ({ name, parameters, length, sequences, excluded, mismatches, tally, engine, ok, must }) => [
        name,
        showParameters(parameters),
        ...[length, sequences, ...(excludes ? [excluded] : []), mismatches].map(grouped),
        ...labels.map((label) => (label in tally ? grouped(tally[label]) : '')),
        engine,
        !complete ? 'partial' : !ok ? 'FAILED' : must === 'conform' ? 'conforms' : 'diverges, as it must',
      ],
    ),
  ]);
}

function conclusion({ suites, shard, ok, provenance }: Summary): string {
  const time = duration(provenance.seconds);
  if (shard)
    return `Shard ${shard.index}/${shard.count} is done in ${time}. There is no verdict until the shards are merged.`;
  const subjects = suites.filter(({ must }) => must === 'conform');
  if (!ok)
    return `FAILED: ${suites
      .filter((suite) => !suite.ok)
      .map(({ name }) => name)
      .join(', ')} (${time}).`;
  const sequences = subjects.reduce((sum, suite) => sum + suite.sequences - suite.excluded, 0);
  const parts = [
    ...(subjects.length > 0 ? [`no mismatch in ${grouped(sequences)} sequences`] : []),
    ...(subjects.length < suites.length ? ['every control diverged'] : []),
  ];
  return `OK: ${parts.join(', and ')} (${time}).`;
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
    .map((trace) => ['The shortest finding:', ...traceView(trace)]);
}

export const runFooter = ({ overrides, digest }: Pick<Summary, 'overrides' | 'digest'>, out: string) => [
  ...(overrides.length > 0 ? [`This was not the pinned plan: ${overrides.join(' ')}`] : []),
  `Results: ${out}`,
  `SHA-256: ${digest}`,
];

export function summaryView(summary: Summary & { shortest: readonly Trace[] }, out: string): string[] {
  const { suites, overrides, maxRecords } = summary;
  const details = suites.flatMap(({ name, failures, differing, compared, recordsTruncated }) => [
    ...(overrides.some((option) => /^--(model|exec|compare)/.test(option))
      ? [`${name}: compared ${compared.join(', ')}`]
      : []),
    ...failures.map((failure) => `${name}: ${failure}`),
    ...(failures.length > 0 && differing.length > 0
      ? [`${name}: the fields that differed are ${differing.join(', ')}`]
      : []),
    ...(recordsTruncated
      ? [`${name}: the counts are exact, but only the first ${grouped(maxRecords)} are recorded`]
      : []),
  ]);
  return [
    ...tableOf(summary),
    ...(details.length > 0 ? ['', ...details] : []),
    ...shortestViews(summary).flatMap((view) => ['', ...view]),
    '',
    conclusion(summary),
    ...runFooter(summary, out),
  ];
}
