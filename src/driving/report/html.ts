// One page that needs nothing else. Users' text reaches it only as JSON, and is shown only through text nodes.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { CheckedScene, CheckResult } from '../labels/check.ts';
import { REVIEW, severityOf, worstFirst } from '../labels/problems.ts';
import { badInput } from '../../base/errors.ts';
import { jsonPieces } from '../../base/json.ts';
import { packaged } from '../../base/package.ts';
import { counted } from '../../base/text.ts';
import type { MotionResult } from '../motion/motion.ts';
import type { MotionScene } from '../motion/scenes.ts';
import { describeEvent, describeSettings } from '../motion/words.ts';
import type { PageData, PageScene } from './page-data.ts';
import { groupProblems, intakeNotes } from './words.ts';

/** In order of severity. */
const VERDICT_FILTERS = [
  { tag: 'contradiction', label: 'contradiction' },
  { tag: 'insufficient', label: 'insufficient after a stop or yield' },
  { tag: 'slowing', label: 'insufficient after slowing' },
  { tag: 'consistent', label: 'consistent' },
];
const OTHER_FILTERS = [
  { tag: 'unexpected', label: 'not as expected' },
  { tag: 'missed', label: 'missed reaction' },
  { tag: 'mismatch', label: 'trajectory mismatch' },
  { tag: 'no-data', label: 'motion data lacking' },
];

function sceneOf(scene: CheckedScene, motion: MotionScene | undefined): PageScene {
  const { id, detail, expectation, failedQuality } = scene;
  if (!detail) throw badInput('a page needs a result made with the option details');
  const failed = new Set(failedQuality);
  const reactions = new Set<string>(motion?.events.map(({ reaction }) => reaction));
  if (motion?.problem) reactions.add('no-data');
  const tags = [
    VERDICT_FILTERS[severityOf(scene)].tag,
    ...(expectation?.met === false ? ['unexpected'] : []),
    ...(motion?.trajectory === 'mismatch' ? ['mismatch'] : []),
    ...['missed', 'no-data'].filter((reaction) => reactions.has(reaction)),
  ];
  const events = detail.events.map((event, index) => {
    const notes = [
      ...(failed.has(event.id) ? ['failed the quality check'] : []),
      ...(motion ? [describeEvent(motion.events[index])] : []),
    ];
    return notes.length > 0 ? { ...event, notes } : event;
  });
  const plot = motion?.plot && {
    points: motion.plot.speeds.flat(),
    events: motion.events.flatMap(({ id, seconds, reaction, latency }) =>
      seconds === null
        ? []
        : [{ id, seconds, reaction, onset: latency === null ? undefined : seconds + latency }],
    ),
  };
  return {
    id,
    tags,
    notes: [
      ...(expectation?.differences ?? []),
      ...(motion?.problem ? [`Not compared: ${motion.problem}.`] : []),
    ],
    events,
    problems: groupProblems(scene),
    lanes: detail.lanes,
    plot,
  };
}

function dataOf(result: CheckResult, motion: MotionResult | undefined): PageData {
  const { source, scenes, events, rules, models, stepsweep } = result;
  const motions = new Map(motion?.scenes.map((scene) => [scene.id, scene]));
  return {
    title: source.split(/[/\\]/).findLast(Boolean) ?? source,
    notes: [
      `${counted(scenes.length, 'scene')} and ${counted(events, 'event')}, judged by the ${rules} rules.`,
      ...intakeNotes(result),
      ...(motion ? [describeSettings(motion.settings)] : []),
    ],
    errors: (motion ?? result).errors,
    filters: [...VERDICT_FILTERS, ...OTHER_FILTERS],
    review: REVIEW,
    footer: [
      `stepsweep ${stepsweep}`,
      ...Object.entries(models).map(([file, { sha256 }]) => `${file} ${sha256}`),
    ],
    scenes: worstFirst(scenes).map((scene) => sceneOf(scene, motions.get(scene.id))),
  };
}

/** The page for a result of `check` or of `motion` that was made with `details`. It comes in pieces. */
export function* reportHtml(result: CheckResult | MotionResult): Generator<string> {
  const motion = 'settings' in result ? result : undefined;
  const text = 'settings' in result ? result.text : result;
  if (!text) throw badInput('a page needs a result made with the option details');
  const data = dataOf(text, motion);
  const [script, style] = ['dist/report/page.js', 'src/driving/report/browser/page.css'].map((path) =>
    readFileSync(packaged(path), 'utf8'),
  );
  const allow = (content: string) => `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
  yield `<!doctype html>
<html lang="en" data-generator="stepsweep">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>stepsweep report</title>
<style>${style}</style>
<body><noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">`;
  for (const piece of jsonPieces(data)) yield piece.replaceAll('<', '\\u003c');
  yield `</script>\n<script type="module">${script}</script>\n`;
}
