import { ExitStatus } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import { command } from '../command.ts';
import { required } from '../flags.ts';

export default command({
  name: 'pin',
  summary: 'Write into a manifest the hash of every file that it uses',
  examples: [['pin manifest.json', 'Freeze the subjects as they are now']],
  inputs: { manifest: required('The manifest, which is changed in place') },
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
