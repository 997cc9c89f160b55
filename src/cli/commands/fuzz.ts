import { grouped } from '../../base/text.ts';
import type { FuzzedSuite, FuzzResult } from '../../engine/fuzz/fuzz.ts';
import { command, statusOf } from '../command.ts';
import { defaultOut, number, out, subjectOptionsOf, threads, withSubjectOptions } from '../options.ts';
import { Progress } from '../progress.ts';
import { shellCommand, table } from '../terminal.ts';
import { showParameters, traceView } from '../views/trace.ts';

function outcomeOf({ ok, must, failure, events }: FuzzedSuite): string {
  if (events === 0) return 'FAILED: its assumption excluded everything';
  if (must === 'conform') return ok ? 'no mismatch found' : 'FAILED';
  return ok ? 'diverges, as it must' : `FAILED: it ${failure ? 'threw' : 'did not diverge'}`;
}

function view({ ok, seed, suites }: FuzzResult, replayCommand: (suite: string) => string): string[] {
  const labels = [
    ...new Set(suites.flatMap(({ reached }) => reached.flatMap(({ tally }) => Object.keys(tally)))),
  ];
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
        outcomeOf(suite),
      ]),
    ]),
    ...suites.flatMap(({ name, ok, failure }) =>
      failure
        ? [
            '',
            ...(ok ? [] : ['The failure, shrunk:', ...traceView(failure)]),
            `To replay ${name}: ${replayCommand(name)}`,
          ]
        : [],
    ),
    '',
    `${ok ? 'OK' : 'FAILED'} with --seed ${seed}. Fuzzing samples sequences; it does not cover them all.`,
  ];
}

export default command({
  usage: 'fuzz [manifest]',
  summary: 'Compare model and oracle on random sequences past the bounds',
  examples: [
    ['fuzz', "The paper's suites, up to 8 obligations and 64 events"],
    ['fuzz --suite boundary-1 --set obligations=12 --length 200 --runs 500', 'Further still'],
  ],
  options: (parser) =>
    withSubjectOptions(parser).options({
      runs: number('How many histories to try for each suite [default: 5000]'),
      seed: number('Repeat an earlier run [default: random]'),
      threads,
      out,
    }),
  async run(given) {
    const { fuzz } = await import('../../engine/fuzz/fuzz.ts');
    const { runs, seed, threads, out = defaultOut('fuzz') } = given;
    const result = await new Progress().watch((hooks) =>
      fuzz({ ...subjectOptionsOf(given), runs, seed, threads, out, ...hooks }),
    );
    const isOwn = [given.manifest, given.model, given.exec].some((path) => path !== undefined);
    const replayCommand = (suite: string) =>
      shellCommand(['stepsweep', 'replay', out, '--suite', suite, ...(isOwn ? ['--trust'] : [])]);
    return { status: statusOf(result.ok), json: { ...result, out }, text: () => view(result, replayCommand) };
  },
});
