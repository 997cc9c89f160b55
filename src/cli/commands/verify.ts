import { ExitStatus } from '../../base/errors.ts';
import { table } from '../../base/text.ts';
import type { Answer, Verification } from '../../engine/uppaal/verify.ts';
import { command, statusOf } from '../command.ts';
import { optional, required } from '../flags.ts';
import { show } from '../../engine/results/trace-text.ts';

function placeOf({ step, escape, satisfied }: Answer): string {
  if (step === undefined) return '';
  return escape
    ? `escaped by ${escape} in state ${step}`
    : `${satisfied ? 'holds' : 'violated'} in state ${step}`;
}

function view({ queries, unanswered, path }: Verification): string[] {
  const answers = queries.map((answer) => [
    answer.query,
    answer.satisfied ? 'satisfied' : 'NOT satisfied',
    placeOf(answer),
  ]);
  const steps = path.map(({ location, changes }, index) => [
    `${index}`,
    location,
    Object.entries(changes)
      .map(([name, value]) => `${name}=${show(value)}`)
      .join(' '),
  ]);
  return [
    ...table([['query', 'answer', 'where'], ...answers]),
    ...unanswered.flatMap(({ query, cause }) => ['', `NOT answered: ${query}`, `  ${cause}`]),
    ...(path.length > 0
      ? ['', 'The path to the first violation:', ...table([['state', 'location', 'changes'], ...steps])]
      : []),
  ];
}

export default command({
  name: 'verify',
  summary: 'Run an UPPAAL observer on its own events, and answer its queries',
  examples: [['verify model.xml queries.q', 'Exit 1 if an A[] or A<> query fails']],
  inputs: {
    model: required("An observer's XML file"),
    queries: optional('A .q file [default: the queries in the model]'),
  },
  async run({ model, queries }) {
    const result = (await import('../../engine/uppaal/verify.ts')).verify({ model, queries });
    const isOnlyIncomplete = result.unanswered.length > 0 && result.path.length === 0;
    const status = isOnlyIncomplete ? ExitStatus.badInput : statusOf(result.ok);
    return { status, json: result, text: () => view(result) };
  },
});
