import { ExitStatus } from '../../base/errors.ts';
import { counted, table } from '../../base/text.ts';
import { exportOptions } from '../../driving/options.ts';
import { command } from '../command.ts';
import { defaultOut, fileOptionsFrom, withSource } from '../options.ts';

export default command({
  name: 'export',
  summary: 'Write an UPPAAL model and its queries for each case of a frames file',
  examples: [['export frames.json --out models', 'Write models/CASE/model.xml and queries.q']],
  inputs: withSource(exportOptions, ['out']),
  async run(given) {
    const [{ exportModels }, { intakeNotes }] = await Promise.all([
      import('../../driving/labels/export.ts'),
      import('../../driving/report/words.ts'),
    ]);
    const withOut = { out: defaultOut('export'), ...given };
    const result = await exportModels(fileOptionsFrom(exportOptions, withOut));
    const text = () => [
      ...table([
        ['case', 'observer', 'obligations by slot', 'folder'],
        ...result.models.map((model) => [
          model.case,
          model.rules,
          model.obligations.join(', '),
          model.folder,
        ]),
      ]),
      ...intakeNotes(result),
      `Wrote ${counted(result.models.length, 'model')}.`,
    ];
    return { status: ExitStatus.ok, errors: result.errors, json: result, text };
  },
});
