import { sourceOptions } from '../../driving/options.ts';
import { command, statusOf } from '../command.ts';
import { destination, flag, list, number, fileOptionsFrom, text, withSource, oneOf } from '../options.ts';
import { reportWriter } from '../outputs.ts';

export default command({
  usage: 'motion <file>',
  summary: 'Compare what each sentence says with the recorded speed',
  examples: [
    ['motion labels.parquet --ego egomotion --html report.html', 'A folder with a trace for each clip'],
    [
      'motion labels.csv --ego speed.csv --time-unit s --speed-unit km/h',
      'A trace whose header has no units',
    ],
  ],
  options: (parser) =>
    withSource(parser, sourceOptions).options({
      ego: { ...text('A file of motion, or a folder of them named after their scenes'), demandOption: true },
      deadline: number('D: the latest onset, in seconds [default: 3]'),
      window: number('W: how long a change is watched, in seconds [default: 0.5]'),
      delta: number('δ: the least change of speed, in m/s [default: 0.1]'),
      ratio: number('ρ: the least share of increments that agree [default: 0.7]'),
      clock: oneOf('How to time a repeated sentence [default: afresh]', ['afresh', 'first']),
      'quality-only': flag('Leave out events that failed quality_pass'),
      relative: flag("The events' times count from the first sample of their trace"),
      'time-unit': oneOf("The unit of the trace's times", ['s', 'ms', 'us', 'ns']),
      'speed-unit': oneOf("The unit of the trace's speeds", ['m/s', 'km/h', 'mph']),
      'fail-on': {
        ...list('Exit 1 on a missed reaction, or a trajectory mismatch'),
        choices: ['missed', 'mismatch'],
      } as const,
      html: destination('a page with speed plots'),
    }),
  async run(given) {
    const {
      ego,
      deadline,
      window,
      delta,
      ratio,
      clock,
      qualityOnly,
      relative,
      timeUnit,
      speedUnit,
      failOn = [],
      html,
    } = given;
    const write = reportWriter({ html }, given.json);
    const [{ motion }, { reportHtml }, { motionView }] = await Promise.all([
      import('../../driving/motion/motion.ts'),
      import('../../driving/report/html.ts'),
      import('../views/motion.ts'),
    ]);
    const settings = { deadline, window, delta, ratio, clock, qualityOnly, relative, timeUnit, speedUnit };
    const result = await motion({
      ...fileOptionsFrom(sourceOptions, given),
      ...settings,
      ego,
      details: html !== undefined,
    });
    const counts = { missed: result.reactions.missed, mismatch: result.trajectories.mismatch };
    const { detected, missed, 'already-satisfied': satisfied } = result.reactions;
    const measured = {
      missed: detected + missed + satisfied > 0,
      mismatch: result.scenes.some(({ events }) =>
        events.some(({ trajectory }) => trajectory.verdict !== 'unknown'),
      ),
    };
    const untested = failOn
      .filter((finding) => !measured[finding])
      .map((finding) => `--fail-on ${finding} tested nothing, since no event could be measured`);
    return {
      status: statusOf(failOn.every((finding) => counts[finding] === 0)),
      errors: [...result.errors, ...untested],
      json: {
        ...result,
        text: undefined,
        scenes: result.scenes.map((scene) => ({ ...scene, plot: undefined })),
      },
      text: () => motionView(result),
      raw: write({ html: reportHtml(result) }),
    };
  },
});
