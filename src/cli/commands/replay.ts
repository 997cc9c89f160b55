import type { Replay } from '../../engine/replay/replay.ts';
import { command, statusOf } from '../command.ts';
import { flag, number, subjectOptions, subjectOptionsOf, text, trust } from '../options.ts';
import { traceView } from '../views/trace.ts';

function vitestView({ suite, rank, again: { events = [], ...subject } }: Replay): string[] {
  const given = Object.entries(subject as Record<string, unknown>).filter(([, value]) => value !== undefined);
  return [
    "import { replay } from 'stepsweep';",
    "import { expect, test } from 'vitest';",
    '',
    `test(${JSON.stringify(`${suite} agrees with its oracle at rank ${rank}`)}, async () => {`,
    '  const { steps } = await replay({',
    ...given.map(([name, value]) => `    ${name}: ${JSON.stringify(value)},`),
    '    events: [',
    ...events.map((event) => `      ${JSON.stringify(event)},`),
    '    ],',
    '  });',
    '  for (const { model, oracle, error } of steps) {',
    '    expect(error).toBeUndefined();',
    '    expect(model).toEqual(oracle);',
    '  }',
    '});',
  ];
}

export default command({
  usage: 'replay [source]',
  summary: 'Show one sequence, model beside oracle, event by event',
  examples: [
    ['replay results/paper --record 3', "The third line of a run's mismatches.jsonl"],
    ['replay --suite p4-control --rank 15 --vitest', 'A sequence by its rank, as a test case'],
  ],
  options: (parser) =>
    parser
      .positional('source', {
        type: 'string',
        describe: "A run's folder, a .jsonl file of records, or a manifest",
      })
      .options({
        record: number('Which record, from 1 [default: 1]'),
        rank: text("The sequence's rank in --suite"),
        manifest: text("Run a record on this manifest's subjects, not on those stored with it"),
        ...subjectOptions,
        trust,
        vitest: flag('Print the sequence as a vitest case'),
      }),
  async run(given) {
    const { source, record, rank, trust, vitest } = given;
    const { replay } = await import('../../engine/replay/replay.ts');
    const isManifest = source?.endsWith('.json') && rank !== undefined;
    const subject = subjectOptionsOf({ ...given, manifest: isManifest ? source : given.manifest });
    const result = await replay({ ...subject, from: isManifest ? undefined : source, record, rank, trust });
    const table = () => [
      ...traceView(result),
      result.agrees ? 'Model and oracle agree after every event.' : 'Model and oracle disagree.',
    ];
    return {
      status: statusOf(result.agrees || vitest === true),
      json: result,
      text: () => (vitest ? vitestView(result) : table()),
    };
  },
});
