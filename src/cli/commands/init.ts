import { ExitStatus } from '../../base/errors.ts';
import { command } from '../command.ts';
import { optional } from '../flags.ts';
import { shellCommand } from '../terminal.ts';

export default command({
  name: 'init',
  summary: 'Start a subject of your own, with its test',
  examples: [['init my-checker', 'Write a small working subject to change into your own']],
  inputs: { folder: optional('Where to write them [default: here]') },
  async run({ folder = '.' }) {
    const files = (await import('../../engine/testing/init.ts')).init(folder);
    const [subject, test] = files;
    const text = () => [
      ...files.map((file) => `Wrote ${file}`),
      `Sweep it: ${shellCommand(['npx', 'stepsweep', 'sweep', subject])}`,
      `Test it:  ${shellCommand(test.endsWith('.ts') ? ['npx', 'vitest', test] : ['node', '--test', test])}`,
    ];
    return { status: ExitStatus.ok, json: { subject, files }, text };
  },
});
