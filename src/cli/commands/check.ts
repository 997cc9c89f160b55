import { checkOptions } from '../../driving/options.ts';
import { command, statusOf } from '../command.ts';
import { destination } from '../flags.ts';
import { fileOptionsFrom, ROWS, withSource } from '../options.ts';
import { reportWriter } from '../outputs.ts';

export default command({
  name: 'check',
  summary: 'Judge annotations: did the car go while an earlier stop was unreleased?',
  examples: [
    ['check ood_reasoning.parquet --html report.html', 'Judge sentences, and write a page to review'],
    ['check labels.parquet --rows keep.parquet', 'Write keep or drop for each event, to join onto the data'],
    ['check frames.json --fail-on insufficient', 'Judge frames, strictly'],
  ],
  inputs: {
    ...withSource(checkOptions),
    html: destination('a page'),
    csv: destination('a row for each problem'),
    rows: ROWS,
  },
  async run(given) {
    const { html, csv, rows } = given;
    const options = fileOptionsFrom(checkOptions, given);
    const write = reportWriter({ html, csv, rows }, given.json);
    const [{ check }, { reportCsv }, { reportHtml }, { rowTable }, { checkView }] = await Promise.all([
      import('../../driving/labels/check.ts'),
      import('../../driving/report/csv.ts'),
      import('../../driving/report/html.ts'),
      import('../../driving/report/rows.ts'),
      import('../views/scenes.ts'),
    ]);
    const result = await check({
      ...options,
      details: html !== undefined,
      rows: rows !== undefined,
    });
    const raw = write({
      html: reportHtml(result),
      csv: reportCsv(result),
      rows: result.rows && rowTable(result),
    });
    const scenes =
      html === undefined ? result.scenes : result.scenes.map((scene) => ({ ...scene, detail: undefined }));
    return {
      status: statusOf(result.ok),
      errors: result.errors,
      json: { ...result, scenes, rows: undefined, notJudged: undefined },
      text: () => checkView(result, options.failOn),
      raw,
    };
  },
});
