import { check } from 'stepsweep';
import { expect, test } from 'vitest';
import { differencesIn } from '../../../src/driving/studies/paper.ts';
import { comparisonPaths } from '../../../src/driving/studies/paths.ts';
import { studyTables } from '../../../src/driving/studies/tables.ts';
import { Project } from '../../support/project.ts';

test('every figure is as published, and the cases can be checked as frames', async () => {
  const project = new Project();
  const { status, json } = project.run('paper --out cases --json');
  expect([status, json.differences, [...new Set(json.tables.map(({ number }) => number))]]).toEqual([
    0,
    [],
    [12, 13, 14, 15, 16, 17, 18],
  ]);
  const tallyOf = async (name) => {
    const { ok, tally } = await check({ file: project.path(`cases/${name}.json`) });
    return [ok, ...Object.values(tally)];
  };
  expect([await tallyOf('scenarios'), await tallyOf('boundaries')]).toEqual([
    [true, 72, 36, 36],
    [true, 44, 29, 8],
  ]);
  expect(project.json('cases/pairs.json')).toHaveLength(80);
});

function remembering(path) {
  const outcomes = new Map();
  return (found) => outcomes.getOrInsertComputed(found.case_id, () => path(found));
}
const paths = Object.fromEntries(
  Object.entries(await comparisonPaths()).map(([name, path]) => [name, remembering(path)]),
);

test.each(Object.keys(paths))('one wrong verdict from "%s" is a difference', (name) => {
  let isSpent = false;
  const broken = (found) => {
    const outcome = paths[name](found);
    if (isSpent || outcome.verdict === 'consistent') return outcome;
    isSpent = true;
    return { verdict: 'consistent' };
  };
  expect(differencesIn(studyTables({ ...paths, [name]: broken }))).not.toEqual([]);
});
