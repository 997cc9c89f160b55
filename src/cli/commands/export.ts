import { ExitStatus } from '../../base/errors.ts';
import { counted, table } from '../../base/text.ts';
import { command } from '../command.ts';
import { defaultOut, rules, sourceOptionsOf, text, withSourceOptions } from '../options.ts';

export default command({
  usage: 'export <file>',
  summary: 'Write an UPPAAL model and its queries for each case of a frames file',
  examples: [['export frames.json --out models', 'Write models/CASE/model.xml and queries.q']],
  options: (parser) =>
    withSourceOptions(parser).options({
      out: text('The folder for the models [default: a new one under results/]'),
      rules: rules('Which observer [default: boundary for a case with several scenes, else condition]'),
    }),
  async run(given) {
    const { rules, out = defaultOut('export') } = given;
    const { intakeNotes } = await import('../../driving/report/words.ts');
    const result = await (
      await import('../../driving/labels/export.ts')
    ).exportModels({
      ...sourceOptionsOf(given),
      out,
      rules,
    });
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
