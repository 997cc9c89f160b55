import { ExitStatus } from '../../base/errors.ts';
import { command } from '../command.ts';
import { shellCommand } from '../terminal.ts';

export default command({
  usage: 'init [folder]',
  summary: 'Start a subject of your own, with its test',
  examples: [['init my-checker', 'Write a small working subject to change into your own']],
  options: (parser) => parser.positional('folder', { type: 'string', default: '.' }),
  async run({ folder }) {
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
