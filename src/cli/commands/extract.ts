import { ExitStatus } from '../../base/errors.ts';
import { writeNewFiles } from '../../base/files.ts';
import { counted } from '../../base/text.ts';
import { sourceOptions } from '../../driving/options.ts';
import { command } from '../command.ts';
import { text } from '../flags.ts';
import { fileOptionsFrom, withSource } from '../options.ts';
import { tell } from '../terminal.ts';

export default command({
  name: 'extract',
  summary: 'Turn sentences into frames that can be corrected and checked',
  examples: [['extract labels.csv --out frames.json', 'Write frames, then edit them and run check on them']],
  inputs: { ...withSource(sourceOptions), out: text('A new file for the frames [default: standard output]') },
  async run(given) {
    const { extract, formatFrames } = await import('../../driving/labels/extract.ts');
    const { intakeNotes } = await import('../../driving/report/words.ts');
    const { cases, ...intake } = await extract(fileOptionsFrom(sourceOptions, given));
    const { out } = given;
    if (out !== undefined) writeNewFiles(new Map([[out, formatFrames(cases)]]));
    for (const note of intakeNotes({ ...intake, extracted: false })) tell(note);
    const text = () => [
      `Wrote ${counted(cases.length, 'case')} with ${counted(intake.events, 'event')} to ${out ?? ''}.`,
    ];
    return {
      status: ExitStatus.ok,
      errors: intake.errors,
      json: { ...intake, cases: cases.length, out },
      text,
      raw: out === undefined ? formatFrames(cases) : undefined,
    };
  },
});
