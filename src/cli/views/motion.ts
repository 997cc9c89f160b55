import { counted, grouped } from '../../base/text.ts';
import type { MotionResult, MotionScene } from '../../driving/motion/motion.ts';
import { describeReaction, describeSettings, describeTrajectory } from '../../driving/motion/words.ts';
import { intakeNotes } from '../../driving/report/words.ts';

const MOST_SCENES = 200;

const listed = (counts: Iterable<readonly [string, number]>) =>
  [...counts].map(([name, count]) => `${grouped(count)} ${name}`).join(', ');

function tallied(title: string, values: readonly (string | undefined)[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts.size > 0 ? [`  ${title}: ${listed(counts)}.`] : [];
}

function sceneView({ id, trajectory, trace, events }: MotionScene): string[] {
  return [
    `${id}: trajectory ${trajectory}, by ${trace?.file ?? ''}${trace?.speedFrom === 'positions' ? ', with speed derived from positions' : ''}`,
    ...events.flatMap((event) => [
      `  ${event.id}  ${event.seconds?.toFixed(1) ?? ''} s  ${event.text ?? event.wants}`,
      `      reaction ${describeReaction(event)}; trajectory ${describeTrajectory(event)}`,
    ]),
    '',
  ];
}

export function motionView(result: MotionResult): string[] {
  const { scenes, reactions, trajectories, settings } = result;
  const isFlagged = ({ trajectory, events }: MotionScene) =>
    trajectory === 'mismatch' || events.some(({ reaction }) => reaction === 'missed');
  const compared = scenes
    .filter(({ problem }) => !problem)
    .sort((a, b) => Number(isFlagged(b)) - Number(isFlagged(a)));
  const lacking = new Map<string, string[]>();
  for (const { id, problem } of scenes)
    if (problem)
      lacking
        .set(problem, lacking.get(problem) ?? [])
        .get(problem)
        ?.push(id);
  const events = scenes.flatMap((scene) => scene.events);
  const reasons = (wanted: string) =>
    events.map(({ reaction, reason }) => (reaction === wanted ? reason : undefined));
  return [
    ...compared.slice(0, MOST_SCENES).flatMap(sceneView),
    ...(compared.length > MOST_SCENES
      ? [`${grouped(compared.length - MOST_SCENES)} more scenes are in --html and --json.`, '']
      : []),
    ...[...lacking]
      .slice(0, MOST_SCENES)
      .map(
        ([problem, ids]) =>
          `Not compared, because ${problem}: ${ids.slice(0, MOST_SCENES).join(', ')}${ids.length > MOST_SCENES ? ', …' : ''}`,
      ),
    ...intakeNotes(result),
    describeSettings(settings),
    `Reactions to ${counted(events.length, 'event')}: ${listed(Object.entries(reactions))}.`,
    ...tallied('Excluded', reasons('excluded')),
    ...tallied(
      'No data',
      reasons('no-data').map((reason) => reason && `where ${reason}`),
    ),
    ...tallied(
      'Detected across the grid',
      events.map(({ sensitivity }) => sensitivity?.detected),
    ),
    `Trajectories of ${counted(scenes.length, 'scene')}: ${listed(Object.entries(trajectories))}.`,
    ...tallied(
      'Events',
      scenes.flatMap(({ problem, events }) =>
        events.map(({ trajectory }) =>
          problem ? 'in scenes not compared' : (trajectory.reason ?? trajectory.verdict),
        ),
      ),
    ),
  ];
}
