import { check, exportModels, extract, sample } from 'stepsweep';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.ts';

const UNDERSTOOD = ['Stop for the bus.', 'Accelerate, as the bus has left.'].map((cot) => ({
  clip_id: 'ok',
  cot,
}));
const labels = (cot, count, clip = (index) => `c${index}`) =>
  new Project({
    'labels.json': [
      ...UNDERSTOOD,
      ...Array.from({ length: count }, (_, index) => ({ clip_id: clip(index), cot })),
    ],
  });

test.each([
  ['Vor dem Fußgänger anhalten.', 'another language'],
  ['보행자 앞에서 정지한다.', 'another language'],
  ['cam_front/0017.jpg', 'the wrong column, since these are no sentences'],
  ['A sunny afternoon in the suburbs.', 'wording that names no action'],
  ['{"caption": "A sunny afternoon"}', 'a wrapper'],
])('a file that is mostly %j is no success', async (cot, cause) => {
  const { ok, errors } = await check({ file: labels(cot, 3).path('labels.json') });
  expect([ok, errors]).toEqual([false, [expect.stringContaining('3 of 5 sentences were not understood')]]);
  expect(errors[0]).toContain(cause);
});

test('sentences count within a judged scene too, and half is not most', async () => {
  const okWith = async (count) =>
    (await check({ file: labels('Bonjour.', count, () => 'ok').path('labels.json') })).ok;
  expect([await okWith(2), await okWith(3)]).toEqual([true, false]);
});

test('nor is it one for extract, export or sample', async () => {
  const project = labels('Bonjour.', 3);
  const file = project.path('labels.json');
  const results = [
    await extract({ file }),
    await exportModels({ file, out: project.path('m') }),
    await sample({ file }),
  ];
  expect(results.map(({ ok }) => ok)).toEqual([false, false, false]);
  const statuses = ['check', 'extract', 'export', 'sample'].map(
    (name) => project.run(`${name} labels.json`).status,
  );
  expect(statuses).toEqual([2, 2, 2, 2]);
});

const checked = (...events) =>
  check({ file: new Project().write('frames.json', [{ case_id: 'a', events }]) });

test.each([
  ['van', -1, 'insufficient'],
  ['van', 0, 'contradiction'],
  ['van', 1, 'consistent'],
  ['van', '0', 'contradiction'],
  ['van', false, 'contradiction'],
  ['constructor', 1, 'consistent'],
])('an obligation that is only named %s, with the evidence %s, is %s', async (id, code, verdict) => {
  const { scenes } = await checked(
    { action: 'STOP', creates: id },
    { action: 'GO', evidence: { [id]: code, other: 1 } },
  );
  expect(scenes[0].verdict).toBe(verdict);
});

test('`creates` adds to the obligations that are described, and repeats none', async () => {
  const { scenes } = await checked(
    { action: 'STOP', creates: ['A', 'B'], obligation: { id: 'A', condition_id: 'x' } },
    { action: 'GO' },
  );
  expect(scenes[0].problems.map(({ obligation }) => obligation)).toEqual(['A', 'B']);
});

test.each([
  [{ evidence: { van: 2 } }, 'events[0].evidence.van: must be -1 for unknown'],
  [{ creates: -1 }, "events[0].creates: must be an obligation's id"],
])('%j is refused', (fields, message) =>
  expect(checked({ action: 'STOP', ...fields })).rejects.toThrow(message),
);

test.each([
  ['obligaton', { id: 'A' }],
  ['Obligation', { id: 'A' }],
  ['preconditions', false],
  ['evidnece', { A: 0 }],
])('the key %s is refused, since ignoring it would pass the case', async (key, value) => {
  await expect(checked({ action: 'GO', [key]: value })).rejects.toThrow(`events[0]: ${key}: unknown field`);
  await expect(checked({ action: 'GO', then: [{ action: 'GO', [key]: value }] })).rejects.toThrow(key);
});

test("an author's own keys are ignored", async () => {
  const { ok } = await checked({ action: 'GO', created: 'today', evidence_note: 'none', evidences: null });
  expect(ok).toBe(true);
});

test.each([
  ['Stop for the bus, then floor it.', null],
  ['The car stops for the bus and then the car zooms onward.', null],
  ['Stop for the bus, then the bus leaves.', true],
  ['Stop for the bus, then check the mirrors.', true],
  ['Stop for the bus, then keep lane.', true],
])('for %j, keep is %s', async (cot, keep) => {
  const { rows, partlyRead } = await check({ file: labels(cot, 1).path('labels.json'), rows: true });
  expect([rows[2].keep, partlyRead]).toEqual([keep, keep ? undefined : [{ scene: 'c0', event: 'e0' }]]);
});

test("the library's results name options, and not flags", async () => {
  const file = labels('cam_front/0017.jpg', 3).path('labels.json');
  for (const command of [check, extract, sample])
    expect((await command({ file })).errors).toEqual([expect.stringMatching(/with `textColumn`$/)]);
});
