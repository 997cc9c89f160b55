import { join } from 'node:path';
import { ExitStatus } from '../../base/errors.ts';
import { command } from '../command.ts';
import { shellCommand } from '../terminal.ts';

export default command({
  usage: 'init [folder]',
  summary: 'Start a project: an enumerator, a model, an oracle and a manifest',
  examples: [['init my-checker', 'Write a small working subject to change into your own']],
  options: (parser) => parser.positional('folder', { type: 'string', default: '.' }),
  async run({ folder }) {
    const files = (await import('../../engine/testing/init.ts')).init(folder);
    const manifest = join(folder, 'manifest.json');
    const text = () => [
      ...files.map((file) => `Wrote ${file}`),
      `Sweep it:              ${shellCommand(['stepsweep', 'sweep', manifest])}`,
      `After changing a file: ${shellCommand(['stepsweep', 'pin', manifest])}`,
    ];
    return { status: ExitStatus.ok, json: { manifest, files }, text };
  },
});
