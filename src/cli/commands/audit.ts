import { ExitStatus } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import { command } from '../command.ts';

export default command({
  usage: 'audit [target]',
  summary: "Verify a manifest's pins",
  examples: [['audit', "Verify the pins of the paper's manifest"]],
  options: (parser) =>
    parser.positional('target', { type: 'string', describe: "A manifest [default: the paper's]" }),
  async run({ target }) {
    const { auditManifest } = await import('../../subjects/audit.js');
    const { files } = auditManifest(target);
    return {
      status: ExitStatus.ok,
      json: { ok: true, files },
      text: () => [`OK: ${counted(files.length, 'file')} match their pins.`],
    };
  },
});
