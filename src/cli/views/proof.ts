import { duration, table } from '../../base/text.ts';
import type { ProvedSuite } from '../../engine/prove/proved-suite.ts';
import type { ProveResult } from '../../engine/prove/prove.ts';
import { showParameters } from '../../engine/results/trace-text.ts';
import { exercisedText, keptApartText, trustText } from '../../engine/prove/exploration-text.ts';
import { environmentNotes, exclusionsOf, runFooter, shortestViews, showCount } from './summary.ts';

function resultOf({
  ok,
  must,
  failures,
  shortage,
  decidedTo,
  countedTo,
  length,
  everyLength,
}: ProvedSuite): string {
  if (failures.length > 0)
    return `FAILED: ${[...failures, ...(shortage ? [`then ${shortage}`] : [])].join('; ')}`;
  if (ok)
    return must === 'conform'
      ? `proved to conform ${everyLength ? 'for every length' : `to length ${length}`}`
      : 'proved to diverge, as it must';
  return `UNFINISHED, because ${shortage ?? ''}: decided to length ${decidedTo}${countedTo > 0 ? `, and counted to length ${countedTo}` : ''}`;
}

/** Counts can have hundreds of digits, so each gets a line. */
function suiteView(suite: ProvedSuite): string[] {
  const {
    name,
    parameters,
    length,
    countedTo,
    sequences,
    mismatches,
    errors,
    excluded,
    tally = {},
    compared,
    states,
    everyLength,
    shortage,
    lengths,
  } = suite;
  const rare = Object.entries({ errors, excluded }).filter(([, count]) => count !== '0');
  const counts = [...Object.entries({ sequences, mismatches }), ...rare, ...Object.entries(tally)];
  const rows = [...counts, ...Object.entries({ states })].flatMap(([label, count]) =>
    count === undefined ? [] : [[`  ${label}`, showCount(count)]],
  );
  return [
    `${[name, showParameters(parameters)].filter(Boolean).join(' ')}: ${resultOf(suite)}`,
    ...(rows.length > 0 ? table(rows) : []),
    ...(lengths.length === 0
      ? [
          suite.provedBy
            ? `  Shown by ${suite.provedBy} on the circuit of one step.`
            : '  The sequences are not counted.',
        ]
      : countedTo < length || everyLength || shortage
        ? [
            `  The sequences are counted to length ${countedTo}${lengths.length > countedTo ? ', and then only until the failure' : ''}.`,
          ]
        : []),
    `  compared ${compared.join(', ')}`,
    ...[
      ...trustText(suite),
      ...keptApartText(suite),
      ...(suite.failures.length > 0 ? [] : exercisedText(suite)),
    ].map((line) => `  ${line}`),
    '',
  ];
}

export function proofView(result: ProveResult, out: string): string[] {
  const { suites, ok, complete, provenance } = result;
  const time = duration(provenance.seconds);
  const bounds = new Set(
    suites.map(({ length, everyLength }) => (everyLength ? 'for every length' : `to length ${length}`)),
  );
  const scope = bounds.size === 1 ? [...bounds][0] : "to each suite's length";
  const isOverBudget = suites.some(({ shortage }) => shortage?.includes('ran out'));
  const isDecided =
    suites.every(({ decidedTo, length, lengths }) => decidedTo === length && lengths.length > 0) &&
    !suites.some(({ keptApartBy }) => keptApartBy);
  const advice = isDecided ? 'Give --no-counts for the verdict alone' : 'Ask for less';
  const unfinished = `UNFINISHED (${time}).${isOverBudget ? ` ${advice}, or raise --max-seconds or --max-memory.` : ''}`;
  const exclusions = suites.flatMap(({ sequences, excluded, ...suite }) =>
    suite.everyLength || sequences === undefined || excluded === undefined
      ? []
      : exclusionsOf({ ...suite, sequences, excluded }),
  );
  const where = suites.some(({ lengths }) => lengths.length > 0) ? ['summary.json has the exact counts'] : [];
  return [
    ...suites.flatMap(suiteView),
    ...shortestViews(result).flatMap((view) => [...view, '']),
    ...environmentNotes(suites),
    ok
      ? `OK: ${[`proved ${scope}`, ...exclusions, ...where].join('; ')} (${time}).`
      : complete || suites.some(({ failures }) => failures.length > 0)
        ? `FAILED (${time}).`
        : unfinished,
    ...runFooter(result, out),
  ];
}
