import { counted, grouped, table } from '../../base/text.ts';
import type { FuzzedSuite, FuzzResult } from '../../engine/fuzz/fuzz.ts';
import { command, statusOf } from '../command.ts';
import { fuzzOptions } from '../../engine/options.ts';
import { showParameters, traceText } from '../../engine/results/trace-text.ts';
import { defaultOut, manifestOf, optionsFrom, withSubject } from '../options.ts';
import { Progress } from '../progress.ts';
import { shellCommand } from '../terminal.ts';
import { environmentNotes } from '../views/summary.ts';

function resultOf({ ok, must, failures }: FuzzedSuite): string {
  if (!ok) return `FAILED: ${failures.join('; ')}`;
  return must === 'conform' ? 'no mismatch found' : 'diverges, as it must';
}

/** What keeps a pass from saying as much as it seems to. */
function shortfallOf({ name, must, longest, length, events, excluded }: FuzzedSuite): string[] {
  if (must !== 'conform' || (longest === length && excluded <= events)) return [];
  return [
    `${name} compared ${grouped(events)} of ${counted(events + excluded, 'event')}, and got to length ${longest} of ${length}`,
  ];
}

function view({ ok, seed, suites }: FuzzResult, replayCommand: (suite: string) => string): string[] {
  const labels = [
    ...new Set(suites.flatMap(({ reached }) => reached.flatMap(({ tally }) => Object.keys(tally)))),
  ];
  const shortfalls = ok ? suites.flatMap(shortfallOf) : [];
  const reached = suites.flatMap(({ name, reached }) =>
    reached.map(({ from, to, events, tally }, index) => [
      index === 0 ? name : '',
      from === to ? `${from}` : `${from}-${to}`,
      grouped(events),
      ...labels.map((label) => (label in tally ? grouped(tally[label]) : '')),
    ]),
  );
  return [
    ...table([['suite', 'length', 'comparisons', ...labels], ...reached]),
    '',
    ...table([
      ['suite', 'up to', 'runs', 'events', 'longest', 'result'],
      ...suites.map((suite) => [
        suite.name,
        showParameters(suite.parameters),
        ...[suite.runs, suite.events, suite.longest].map(grouped),
        resultOf(suite),
      ]),
    ]),
    ...suites.flatMap(({ name, ok, failure }) =>
      failure
        ? [
            '',
            ...(ok ? [] : ['The failure, shrunk:', ...traceText(failure)]),
            `To replay ${name}: ${replayCommand(name)}`,
          ]
        : [],
    ),
    '',
    ...environmentNotes(suites),
    `${ok ? 'OK' : 'FAILED'} with --seed ${seed}${shortfalls.length > 0 ? `, but ${shortfalls.join('; ')}` : ''}. Fuzzing samples sequences; it does not cover them all.`,
  ];
}

export default command({
  name: 'fuzz',
  summary: 'Check a subject on random sequences past the bounds',
  examples: [
    ['fuzz', "The paper's suites, up to 8 obligations and 64 events"],
    ['fuzz --suite boundary-1 --set obligations=12 --length 200 --runs 500', 'Further still'],
  ],
  inputs: withSubject(fuzzOptions),
  async run(given) {
    const { fuzz } = await import('../../engine/fuzz/fuzz.ts');
    const { out = defaultOut('fuzz'), ...options } = optionsFrom(fuzzOptions, given);
    const result = await new Progress().watch((hooks) =>
      fuzz({ ...options, manifest: manifestOf(given), out, ...hooks }),
    );
    const isOwn = [given.subject, options.model, options.exec].some((path) => path !== undefined);
    const replayCommand = (suite: string) =>
      shellCommand(['stepsweep', 'replay', out, '--suite', suite, ...(isOwn ? ['--trust'] : [])]);
    return { status: statusOf(result.ok), json: { ...result, out }, text: () => view(result, replayCommand) };
  },
});
