// All that the page shows of a result, cut to a size that a browser opens quickly.
import { createHash } from 'node:crypto';
import { basename, dirname, normalize, resolve, sep } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { MEBIBYTE } from '../../base/files.ts';
import { counted, grouped } from '../../base/text.ts';
import type { CheckResult } from '../labels/check.ts';
import type { MotionResult } from '../motion/motion.ts';
import { describeSettings } from '../motion/words.ts';
import type { PageData, PageScene } from './page-data.ts';
import { pageSceneOf, tagsOf, type SceneResults } from './page-scenes.ts';
import { LABELS, MOTION_KIND, QUESTIONS, TEXT_KIND, WORST_FIRST, type Tag } from './tags.ts';
import { intakeNotes } from './words.ts';

const SCENE_BYTES = 17 * MEBIBYTE;
const MOST_ERRORS = 200;

/** As it stands in a script element, where no markup may. */
export const embedded = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

function resultsByScene(text: CheckResult, motion: MotionResult | undefined): SceneResults[] {
  const { scenes, unjudged, notJudged } = text;
  if (!notJudged || scenes.some(({ detail }) => !detail))
    throw badInput('a page needs a result made with the option details');
  const motions = new Map(motion?.scenes.map((scene) => [scene.id, scene]));
  const unread = Map.groupBy(text.unread, ({ scene }) => scene);
  const skipped = Map.groupBy(notJudged, ({ scene }) => scene);
  const memberships = (motion?.groups ?? []).flatMap((group) =>
    group.disagreements.length > 0 ? group.scenes.map((scene) => ({ scene, group })) : [],
  );
  const groups = Map.groupBy(memberships, ({ scene }) => scene);
  const around = (id: string) => ({
    id,
    motion: motions.get(id),
    groups: groups.get(id)?.map(({ group }) => group) ?? [],
    isRecorded: motion?.ego !== undefined,
  });
  return [
    ...scenes.map((scene): SceneResults => {
      const lost = unread.get(scene.id)?.map(({ event }) => event);
      return {
        ...around(scene.id),
        events: scene.detail?.events ?? [],
        text: scene,
        unread: lost && new Set(lost),
      };
    }),
    ...unjudged.map(({ id }): SceneResults => ({
      ...around(id),
      events: (skipped.get(id) ?? []).map(({ event, timestamp_us, text }) => ({
        id: event,
        seconds: timestamp_us === null ? undefined : timestamp_us / 1e6,
        actions: [],
        pieces: [[text ?? '']],
      })),
    })),
  ];
}

/** The worst scenes that there is room for, and the worst tag of each of the others. */
function scenesThatFit(all: readonly SceneResults[], motion: MotionResult | undefined) {
  const ranked = all.map((results) => ({ results, tags: tagsOf(results) }));
  ranked.sort((a, b) => WORST_FIRST.indexOf(a.tags[0]) - WORST_FIRST.indexOf(b.tags[0]));
  const scenes: PageScene[] = [];
  const leftOut: Tag[] = [];
  let room = SCENE_BYTES;
  for (const { results, tags } of ranked) {
    const scene = room > 0 ? pageSceneOf(results, tags, motion?.settings) : undefined;
    const bytes = scene ? Buffer.byteLength(embedded(scene)) : Infinity;
    if (scene && bytes <= room) {
      scenes.push(scene);
      room -= bytes;
    } else {
      leftOut.push(tags[0]);
      // One vast scene does not crowd out those after it, but an ordinary one that does not fit ends the page.
      if (bytes < MEBIBYTE) room = 0;
    }
  }
  return { scenes, leftOut };
}

function describeLeftOut(tags: readonly Tag[]): string[] {
  const counts = [...Map.groupBy(tags, (tag) => tag)].map(
    ([tag, { length }]) => `${grouped(length)} "${LABELS[tag]}"`,
  );
  return tags.length === 0
    ? []
    : [
        `To keep this page small, ${counted(tags.length, 'scene')} had to be left out: ${counts.join(', ')}. The outputs of --rows and --json have them all.`,
      ];
}

/** A page is passed around, and the folders on its author's machine are nobody else's business. */
function withoutFolders(message: string, paths: readonly string[]): string {
  return paths
    .flatMap((path) => [resolve(path), path, normalize(path)].map(dirname))
    .filter((folder) => folder !== '.' && folder !== sep)
    .sort((a, b) => b.length - a.length)
    .reduce((text, folder) => text.replaceAll(folder + sep, ''), message);
}

export function pageOf(result: CheckResult | MotionResult): PageData {
  const [motion, text] = 'settings' in result ? [result, result.text] : [undefined, result];
  if (!text) throw badInput('a page needs a result made with the option details');
  const { source, events, rules, models, stepsweep } = text;
  const all = resultsByScene(text, motion);
  const { scenes, leftOut } = scenesThatFit(all, motion);
  const digest = createHash('sha256');
  for (const { findings, events } of scenes)
    if (findings.some(({ id }) => id))
      digest.update(JSON.stringify([findings, events.map(({ pieces }) => pieces)]));
  const paths = [source, motion?.ego, motion?.lanes].filter((path) => path !== undefined);
  const { errors } = result;
  return {
    title: basename(resolve(source)),
    digest: digest.digest('hex').slice(0, 16),
    notes: [
      `${counted(all.length, 'scene')} and ${counted(events, 'event')}, judged by the ${rules} rules.`,
      ...intakeNotes(text),
      ...(motion ? [describeSettings(motion.settings)] : []),
    ],
    omissions: [
      ...describeLeftOut(leftOut),
      ...errors
        .slice(0, MOST_ERRORS)
        .map((error) => `Bad input: ${withoutFolders(error, paths).slice(0, 1000)}`),
      ...(errors.length > MOST_ERRORS
        ? [`${grouped(errors.length - MOST_ERRORS)} more errors are in the output of --json.`]
        : []),
    ],
    kinds: motion ? [MOTION_KIND, TEXT_KIND] : [TEXT_KIND],
    questions: QUESTIONS,
    footer: [
      `stepsweep ${stepsweep}`,
      ...Object.entries(models).map(([file, { sha256 }]) => `${file} ${sha256}`),
    ],
    scenes,
  };
}
