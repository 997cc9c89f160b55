import type { Replay } from '../../engine/replay/replay.ts';
import { command, statusOf } from '../command.ts';
import { flag, optional } from '../flags.ts';
import { isSubjectFile } from '../../engine/manifest/manifest.ts';
import { PAPER_MANIFEST, replayOptions } from '../../engine/options.ts';
import { traceText } from '../../engine/results/trace-text.ts';
import { flagsOf, optionsFrom } from '../options.ts';

function vitestView({ suite, rank, again: { events = [], ...subject } }: Replay): string[] {
  const given = Object.entries(subject as Record<string, unknown>).filter(([, value]) => value !== undefined);
  return [
    "import { replay } from 'stepsweep';",
    "import { expect, test } from 'vitest';",
    '',
    `test(${JSON.stringify(`${suite} holds at rank ${rank}`)}, async () => {`,
    '  const { agrees, steps } = await replay({',
    ...given.map(([name, value]) => `    ${name}: ${JSON.stringify(value)},`),
    '    events: [',
    ...events.map((event) => `      ${JSON.stringify(event)},`),
    '    ],',
    '  });',
    '  for (const { model, oracle, error } of steps) {',
    '    expect(error).toBeUndefined();',
    '    expect(model).toEqual(oracle);',
    '  }',
    '  expect(agrees).toBe(true);',
    '});',
  ];
}

export default command({
  name: 'replay',
  summary: 'Show one sequence, event by event',
  examples: [
    ['replay run --record 3', "The third line of a run's mismatches.jsonl"],
    ['replay --suite p4-control --rank 15 --vitest', 'A sequence by its rank, as a test case'],
  ],
  inputs: {
    source: optional("A run's folder, a .jsonl file of records, a subject file or a manifest"),
    ...flagsOf(replayOptions),
    vitest: flag('Print the sequence as a vitest case'),
  },
  async run(given) {
    const { source, vitest } = given;
    const { replay } = await import('../../engine/replay/replay.ts');
    const options = optionsFrom(replayOptions, given);
    const isSubject =
      source !== undefined &&
      (isSubjectFile(source) || (source.endsWith('.json') && options.rank !== undefined));
    const manifest = isSubject
      ? source
      : (options.manifest ?? (source === undefined && !options.suite ? PAPER_MANIFEST : undefined));
    const result = await replay({ ...options, manifest, from: isSubject ? undefined : source });
    const table = () => [
      ...traceText(result),
      result.agrees ? 'All is as it should be after every event.' : 'The model fails on this sequence.',
    ];
    return {
      status: statusOf(result.agrees || vitest === true),
      json: result,
      text: () => (vitest ? vitestView(result) : table()),
    };
  },
});
