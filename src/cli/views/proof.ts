import { duration, grouped } from '../../base/text.ts';
import type { ProvedSuite } from '../../engine/prove/proved-suite.ts';
import type { ProveResult } from '../../engine/prove/prove.ts';
import { table } from '../terminal.ts';
import { runFooter, shortestViews } from './summary.ts';
import { showParameters } from './trace.ts';

function outcomeOf({ ok, must, failures, shortage, decidedTo, countedTo, length }: ProvedSuite): string {
  if (failures.length > 0) return `FAILED: ${failures.join('; ')}`;
  if (ok) return must === 'conform' ? 'proved to conform' : 'proved to diverge, as it must';
  return `UNFINISHED, because ${shortage ?? ''}: decided to length ${decidedTo} and counted to length ${countedTo}, of ${length}`;
}

/** Counts can have hundreds of digits, so each gets a line. */
function suiteView(suite: ProvedSuite): string[] {
  const { name, parameters, length, countedTo, sequences, mismatches, errors, excluded, tally, compared } =
    suite;
  const rare = Object.entries({ errors, excluded }).filter(([, count]) => count !== '0');
  const counts = [...Object.entries({ sequences, mismatches }), ...rare, ...Object.entries(tally)];
  const show = (count: string) =>
    count.length > 60 ? `${count[0]}.${count.slice(1, 7)}… × 10^${count.length - 1}` : grouped(count);
  return [
    `${[name, showParameters(parameters), `to length ${length}`].filter(Boolean).join(' ')}: ${outcomeOf(suite)}`,
    ...table(counts.map(([label, count]) => [`  ${label}`, show(count)])),
    ...(countedTo < length ? [`  These counts are to length ${countedTo}.`] : []),
    `  compared ${compared.join(', ')}`,
    '',
  ];
}

export function proofView(result: ProveResult, out: string): string[] {
  const { suites, ok, complete, provenance } = result;
  const time = duration(provenance.seconds);
  const unfinished = `UNFINISHED (${time}). Lower the bounds, or raise --max-seconds or --max-memory.`;
  return [
    ...suites.flatMap(suiteView),
    ...shortestViews(result).flatMap((view) => [...view, '']),
    ok
      ? `OK: proved for every sequence; summary.json has the exact counts (${time}).`
      : complete || suites.some(({ failures }) => failures.length > 0)
        ? `FAILED (${time}).`
        : unfinished,
    ...runFooter(result, out),
  ];
}
