import { motionOptions } from '../../driving/options.ts';
import { command, statusOf } from '../command.ts';
import { destination, someOf } from '../flags.ts';
import { fileOptionsFrom, ROWS, withSource } from '../options.ts';
import { reportWriter } from '../outputs.ts';
import { Progress } from '../progress.ts';

export default command({
  name: 'motion',
  summary: 'Did the car do what each sentence says?',
  examples: [
    ['motion rollouts --rows keep.parquet', "A model's outputs, each with its own trajectory"],
    ['motion labels.parquet --ego egomotion --html report.html', 'Labels, and a trace for each clip'],
    ['motion navsim.json --hz 2', 'Trajectories that have no times'],
  ],
  inputs: {
    ...withSource(motionOptions),
    failOn: someOf('Exit 1 on a missed reaction, a trajectory mismatch, or rollouts that disagree', [
      'missed',
      'mismatch',
      'disagreement',
    ]),
    html: destination('a page to review'),
    rows: ROWS,
  },
  async run(given) {
    const { failOn = [], html, rows } = given;
    const write = reportWriter({ html, rows }, given.json);
    const [{ motion }, { reportHtml }, { rowTable }, { motionView }] = await Promise.all([
      import('../../driving/motion/motion.ts'),
      import('../../driving/report/html.ts'),
      import('../../driving/report/rows.ts'),
      import('../views/motion.ts'),
    ]);
    const options = {
      ...fileOptionsFrom(motionOptions, given),
      details: html !== undefined,
      rows: rows !== undefined,
    };
    const progress = new Progress();
    const result = await progress.watch(() => motion({ ...options, onProgress: progress.share }));
    const { reactions, trajectories, groups, scenes } = result;
    const findings = {
      missed: {
        count: reactions.missed,
        isTested: reactions.detected + reactions.missed + reactions['already-satisfied'] > 0,
      },
      mismatch: {
        count: trajectories.mismatch,
        isTested: scenes.some(({ events }) =>
          events.some(({ trajectory }) => trajectory.verdict !== 'unknown'),
        ),
      },
      disagreement: {
        count: groups.filter(({ disagreements }) => disagreements.length > 0).length,
        isTested: groups.length > 0,
      },
    };
    const untested = failOn
      .filter((finding) => !findings[finding].isTested)
      .map((finding) => `--fail-on ${finding} tested nothing, since no event could be measured`);
    return {
      status: statusOf(failOn.every((finding) => findings[finding].count === 0)),
      errors: [...result.errors, ...untested],
      json: {
        ...result,
        text: undefined,
        rows: undefined,
        scenes: options.details ? scenes.map((scene) => ({ ...scene, plot: undefined })) : scenes,
      },
      text: () => motionView(result, options.ego !== undefined),
      raw: write({ html: reportHtml(result), rows: result.rows && rowTable(result) }),
    };
  },
});
