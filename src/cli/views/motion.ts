import { counted, grouped } from '../../base/text.ts';
import type { MotionResult } from '../../driving/motion/motion.ts';
import { worstMotionFirst, type MotionScene } from '../../driving/motion/scenes.ts';
import { describeReaction, describeSettings, describeTrajectory } from '../../driving/motion/words.ts';
import { intakeNotes, some } from '../../driving/report/words.ts';

const MOST_SCENES = 200;

const listed = (counts: Iterable<readonly [string, number]>) =>
  [...counts].map(([name, count]) => `${grouped(count)} ${name}`).join(', ');

function tallied(title: string, values: readonly (string | undefined)[]): string[] {
  const counts = new Map<string, number>();
  for (const value of values) if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts.size > 0 ? [`  ${title}: ${listed(counts)}.`] : [];
}

function sceneView({ id, trajectory, events }: MotionScene, showsReactions: boolean): string[] {
  return [
    `${id}: ${trajectory}`,
    ...events.flatMap((event) => [
      `  ${[event.id, showsReactions && `${event.seconds?.toFixed(1) ?? ''} s`, event.text ?? event.wants].filter(Boolean).join('  ')}`,
      `      ${describeTrajectory(event)}`,
      ...(showsReactions ? [`      reaction ${describeReaction(event)}`] : []),
    ]),
    '',
  ];
}

function groupsView({ groups }: MotionResult): string[] {
  const divided = groups.filter(({ disagreements }) => disagreements.length > 0);
  if (groups.length === 0) return [];
  return [
    ...divided
      .slice(0, MOST_SCENES)
      .map(
        ({ clip_id, timestamp_us, disagreements }) =>
          `${clip_id}${timestamp_us === null ? '' : ` at ${timestamp_us} µs`}: its rollouts disagree: ${disagreements.join('; ')}.`,
      ),
    `${counted(groups.length, 'instant')} with several rollouts; they disagree at ${grouped(divided.length)}.`,
  ];
}

/** The paper's reactions are shown for recorded motion. A model's outputs have them only in the JSON. */
export function motionView(result: MotionResult, isRecorded: boolean): string[] {
  const { scenes, reactions, trajectories, settings } = result;
  const shown = worstMotionFirst(scenes).filter(
    ({ problem, trajectory }) => !problem && (isRecorded || trajectory !== 'aligned'),
  );
  const lacking = new Map<string, string[]>();
  for (const { id, problem } of scenes) if (problem) lacking.getOrInsert(problem, []).push(id);
  const events = scenes.flatMap((scene) => scene.events);
  const reasons = (wanted: string) =>
    events.map(({ reaction, reason }) => (reaction === wanted ? reason : undefined));
  return [
    ...shown.slice(0, MOST_SCENES).flatMap((scene) => sceneView(scene, isRecorded)),
    ...(shown.length > MOST_SCENES
      ? [`${grouped(shown.length - MOST_SCENES)} more scenes are in --html, --rows and --json.`, '']
      : []),
    ...groupsView(result),
    ...[...lacking]
      .slice(0, MOST_SCENES)
      .map(([problem, ids]) => `Not compared, because ${problem}: ${some(ids)}`),
    ...intakeNotes(result),
    ...(isRecorded
      ? [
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
        ]
      : []),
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
