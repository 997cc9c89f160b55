import { sample } from 'stepsweep';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.ts';

const SENTENCES = {
  s: 'Stop for the bus.',
  y: 'Yield to the tram.',
  d: 'Decelerate for the van.',
  g: 'Accelerate.',
  k: 'Keep lane.',
};

function draw(scenes, options = {}) {
  const rows = Object.entries(scenes).flatMap(([clip_id, letters]) =>
    [...letters].map((letter, index) => ({ clip_id, timestamp: (index + 7) * 1e6, cot: SENTENCES[letter] })),
  );
  const project = new Project({ 'labels.json': rows });
  return sample({ file: project.path('labels.json'), out: project.path('review'), ...options }).then(
    (result) => ({ ...result, project }),
  );
}
const matches = ({ key }) =>
  Object.fromEntries(
    key
      .filter(({ group }) => group === 'candidate')
      .map(({ scene, matched }) => [scene, key.find(({ id }) => id === matched)?.scene]),
  );

test('a candidate is the earliest stop or yield that a GO directly follows', async () => {
  const { key } = await draw({ a: 'skygsg', slowing: 'dg', last: 'ks' });
  expect(key).toMatchObject([{ scene: 'a', event: 'e2', kind: 'yield', matched: null }]);
});

test('controls are matched by event count, then kind, then position, without reuse', async () => {
  const controls = { longer: 'skkk', otherKind: 'ykk', later: 'ksk', same: 'skk' };
  const result = await draw({ a: 'sgk', b: 'sgk', c: 'sgk', d: 'sgk', e: 'sgk', ...controls });
  expect(matches(result)).toEqual({ a: 'same', b: 'later', c: 'otherKind', d: 'longer', e: undefined });
});

test('the seed breaks ties, and the order of the file does not', async () => {
  const scenes = [['a', 'sg'], ...Array.from({ length: 20 }, (_, index) => [`control-${index}`, 'sk'])];
  const keyFor = async (list, seed) => (await draw(Object.fromEntries(list), { seed })).key;
  expect(await keyFor(scenes.toReversed(), 1)).toEqual(await keyFor(scenes, 1));
  expect(await keyFor(scenes, 2)).not.toEqual(await keyFor(scenes, 1));
});

test('the sheet is blind', async () => {
  const { project } = await draw({ secret1: 'sg', secret2: 'sk' });
  expect(project.read('review/sheet.csv')).toContain('[0.0 s] Stop for the bus.\n[1.0 s] Accelerate.');
  expect(project.read('review/sheet.csv')).not.toMatch(/secret|candidate|control/);
  expect(project.read('review/key.csv')).toContain('candidate,secret1');
});
