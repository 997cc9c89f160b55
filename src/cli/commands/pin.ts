import { ExitStatus } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import { command } from '../command.ts';

export default command({
  usage: 'pin <manifest>',
  summary: 'Write into a manifest the hash of every file that it uses',
  examples: [['pin manifest.json', 'Freeze the subjects as they are now']],
  options: (parser) => parser.positional('manifest', { type: 'string', demandOption: true }),
  async run({ manifest }) {
    const pins = (await import('../../engine/manifest/pins.ts')).pin(manifest);
    const lines = Object.entries(pins).map(([name, { xxh64 }]) => `${xxh64}  ${name}`);
    return {
      status: ExitStatus.ok,
      json: { pins },
      text: () => [...lines, `Pinned ${counted(lines.length, 'file')} in ${manifest}.`],
    };
  },
});
