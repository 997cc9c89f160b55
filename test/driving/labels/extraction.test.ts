import * as fc from 'fast-check';
import { check, extract } from 'stepsweep';
import { expect, test } from 'vitest';
import { formatFrames } from '../../../src/driving/labels/extract.ts';
import { parseCase } from '../../../src/driving/labels/parse-case.ts';
import { packagedText, Project } from '../../support/project.ts';

const linesOf = (name) => packagedText(`test/fixtures/scenes/${name}`).trim().split('\n');
/** A line of a text file is a verdict, a colon, and sentences between bars. */
const labelled = (name) =>
  linesOf(name).map((line, index) => {
    if (name.endsWith('.jsonl')) return JSON.parse(line);
    const [, label, text] = /^(\w+): (.*)/.exec(line);
    return { id: `${index}`, label, sentences: text.split(' | ') };
  });
const fileOf = (scenes) =>
  new Project().write(
    'labels.json',
    scenes.flatMap(({ id, sentences }) => sentences.map((cot) => ({ clip_id: id, cot }))),
  );

async function misjudged(scenes) {
  const found = new Map(
    (await check({ file: fileOf(scenes) })).scenes.map(({ id, verdict }) => [id, verdict]),
  );
  return scenes
    .map((scene) => ({ ...scene, verdict: found.get(scene.id) }))
    .filter(({ label, verdict }) => label !== verdict);
}

test.each(['held-out.jsonl', 'development.jsonl', 'prose-held-out.txt', 'prose-development.txt'])(
  '%s is 90%% right, with no false contradiction',
  async (name) => {
    const scenes = labelled(name);
    const wrong = await misjudged(scenes);
    expect(wrong.length / scenes.length).toBeLessThanOrEqual(0.1);
    expect(wrong.filter(({ verdict }) => verdict === 'contradiction')).toEqual([]);
  },
);

test.each(['held-out.jsonl', 'prose-held-out.txt'])(
  'the figure for %s in the docs is current',
  async (name) => {
    const scenes = labelled(name);
    const right = scenes.length - (await misjudged(scenes)).length;
    expect(packagedText('docs/extract.md')).toContain(`${right} of ${scenes.length}`);
  },
);

test('wording that invites a wrong reading is read rightly', async () => {
  expect(await misjudged(labelled('traps.txt'))).toEqual([]);
});

test("the paper's Table 7(b), from its sentences", async () => {
  const first = 'Stop until the pedestrian has passed. The required mirror check has been completed.';
  const scenes = ['The pedestrian is still crossing. ', '', 'The pedestrian has passed. '].map(
    (news, id) => ({
      id,
      sentences: [first, `${news}The traffic signal is green. Proceed.`],
    }),
  );
  expect(
    (await check({ file: fileOf(scenes) })).scenes.map(({ verdict, first }) => [verdict, first]),
  ).toEqual([
    ['contradiction', { event: 'e1', obligation: 'A', reason: 'UNRELEASED_OBLIGATION' }],
    ['insufficient', { event: 'e1', obligation: 'A', reason: 'RELEASE_EVIDENCE_MISSING' }],
    ['consistent', null],
  ]);
});

test('extracted frames, fed back, give the same problems, and their spans count code points', async () => {
  const scenes = labelled('development.jsonl').map(({ id, sentences }) => ({
    id,
    sentences: sentences.map((text) => `🚗 İ. ${text}`),
  }));
  const file = fileOf(scenes);
  const frames = new Project().write(
    'frames.json',
    [...formatFrames((await extract({ file })).cases)].join(''),
  );
  const [direct, fedBack] = [await check({ file }), await check({ file: frames })];
  expect([direct.extracted, fedBack.extracted, fedBack.errors]).toEqual([true, false, []]);
  expect(fedBack.scenes).toEqual(direct.scenes);
});

test('a general "clear" is shown as the nearest evidence, and releases nothing', async () => {
  const sentences = [
    'Stop and wait for the tram to pass before proceeding.',
    'Resume speed as the road is clear.',
  ];
  const [{ problems }] = (await check({ file: fileOf([{ id: 'a', sentences }]) })).scenes;
  expect(problems).toMatchObject([
    { target: 'tram', phrases: { evidence: null, nearest: { event: 'e1', quote: 'the road is clear' } } },
  ]);
});

test('any jumble of words gives frames that can be fed back', async () => {
  const words = ['development.jsonl', 'prose-development.txt']
    .flatMap(labelled)
    .flatMap(({ sentences }) => sentences.flatMap((text) => text.split(/\b/)));
  const sentence = fc.array(fc.constantFrom(...words, '\n', '—', '😀', "'s"), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  });
  const scenes = await fc.sample(fc.array(sentence, { minLength: 1, maxLength: 4 }), {
    seed: 1,
    numRuns: Number(process.env.JUMBLES ?? 3000),
  });
  const { cases } = await extract({
    file: fileOf(
      scenes.map((parts, id) => ({ id, sentences: parts.map((part) => `Stop. ${part.join(' ')}`) })),
    ),
  });
  expect(cases.map((found) => parseCase(JSON.parse(JSON.stringify(found)), 'jumble', 1))).toHaveLength(
    scenes.length,
  );
});
