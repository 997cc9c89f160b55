import type { CheckResult } from '../../driving/labels/check.ts';
import {
  onlySlowed,
  REVIEW,
  SLOWING_NOTE,
  worstFirst,
  type SceneResult,
} from '../../driving/labels/problems.ts';
import type { CheckOptions } from '../../driving/options.ts';
import { counted, grouped } from '../../base/text.ts';
import { groupProblems, intakeNotes, some } from '../../driving/report/words.ts';

const MOST_SCENES = 200;
const MOST_EVENTS = 10;
const PHRASE_LABELS = {
  obligation: 'obligation',
  evidence: 'evidence',
  nearest: 'nearest evidence',
  go: 'GO',
};

function* sceneView(scene: SceneResult): Generator<string> {
  const { id, verdict, first, expectation, failedQuality } = scene;
  const remarks = [
    onlySlowed(scene) && 'only after slowing',
    expectation && (expectation.met ? 'as expected' : 'NOT AS EXPECTED'),
  ];
  yield [
    `${id}: ${verdict}${first ? ` at ${first.event}` : ''}`,
    ...remarks.filter((remark) => typeof remark === 'string'),
  ].join(', ');
  for (const difference of expectation?.differences ?? []) yield `  ${difference}`;
  const failed = new Set(failedQuality);
  for (const { title, events, phrases } of groupProblems(scene)) {
    const more = events.length > MOST_EVENTS ? ` and ${grouped(events.length - MOST_EVENTS)} more` : '';
    yield `  ${title}, at ${events.slice(0, MOST_EVENTS).join(', ')}${more}`;
    for (const { name, event, quote } of phrases)
      yield `    ${PHRASE_LABELS[name].padEnd(16)}  ${event}${quote && `  "${quote}"`}${failed.has(event) ? ' (failed quality)' : ''}`;
  }
  yield '';
}

export function checkView(result: CheckResult, failOn: CheckOptions['failOn']): string[] {
  const { scenes, tally, events, rules, failed, ok, errors } = result;
  const remarkable = scenes.filter(
    ({ verdict, expectation }) => verdict !== 'consistent' || expectation?.met === false,
  );
  // A scene that fails is always shown in full.
  const isNote = (scene: SceneResult) =>
    onlySlowed(scene) && failOn !== 'insufficient' && scene.expectation?.met !== false;
  const flagged = worstFirst(remarkable.filter((scene) => !isNote(scene)));
  const slowed = remarkable.filter(isNote).map(({ id }) => id);
  const stated = scenes.filter(({ expectation }) => expectation);
  const verdicts = Object.entries(tally).map(([verdict, count]) => `${grouped(count)} ${verdict}`);
  return [
    ...flagged.slice(0, MOST_SCENES).flatMap((scene) => [...sceneView(scene)]),
    ...(flagged.length > MOST_SCENES
      ? [
          `${grouped(flagged.length - MOST_SCENES)} more scenes are flagged; --html, --csv and --json have them all.`,
          '',
        ]
      : []),
    ...(['contradiction', 'insufficient'] as const).flatMap((verdict) =>
      flagged.some((scene) => scene.verdict === verdict) ? [`To review ${verdict}: ${REVIEW[verdict]}.`] : [],
    ),
    ...(slowed.length > 0
      ? [
          `${SLOWING_NOTE}, in ${counted(slowed.length, 'scene')}: ${some(slowed)}. That counts as insufficient, and --fail-on insufficient shows each in full.`,
        ]
      : []),
    ...intakeNotes(result),
    ...(stated.length > 0
      ? [
          `${grouped(stated.filter(({ expectation }) => expectation?.met).length)} of ${counted(stated.length, 'expectation')} met.`,
        ]
      : []),
    `${counted(scenes.length, 'scene')}, ${counted(events, 'event')}, ${rules} rules: ${verdicts.join(', ')}.`,
    ...(ok
      ? []
      : [
          `FAILED: ${[failed > 0 && counted(failed, 'scene'), errors.length > 0 && counted(errors.length, 'error')].filter(Boolean).join(' and ')}.`,
        ]),
  ];
}
