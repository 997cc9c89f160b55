import { mutate } from 'stepsweep';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { select } from '../../src/engine/manifest/selection.ts';
import { mutantsOf } from '../../src/engine/mutation/mutants.ts';
import { settingsOf, subjectOptions } from '../../src/engine/options.ts';
import { link } from '../../src/engine/subject/linked.ts';
import { loadSubject } from '../../src/engine/subject/subject.ts';
import { Evaluator } from '../../src/engine/sweep/evaluator.ts';
import { firstFinding } from '../../src/engine/sweep/first-finding.ts';
import { readObserver } from '../../src/engine/uppaal/observer.ts';
import { jobsOf } from '../../src/engine/workers/job.ts';
import { counter } from '../support/project.ts';

const capped = (length) =>
  counter(
    {
      'model.ts': `export const initial = () => ({ sum: 0 });
        export function step(state, { add }) { state.sum += add; if (state.sum > 5) state.sum = 5; }`,
      'oracle.ts':
        'export const expected = (history) => ({ sum: Math.min(5, history.reduce((n, e) => n + e.add, 0)) });',
    },
    { length },
  );
const withDiff = ({ mutants }, text) => mutants.find(({ diff }) => diff.split('\n+')[1].includes(text));

test('each mutant gets its shortest killing sequence, and the bounds are the smallest', async () => {
  const [model] = (await mutate({ manifest: capped(5).manifest })).models;
  expect(withDiff(model, '-= add').shortest.steps).toHaveLength(1);
  expect(withDiff(model, 'if (false)').shortest.steps.map(({ event }) => event.add)).toEqual([2, 2, 2]);
  expect(withDiff(model, '>= 5')).toMatchObject({ status: 'survived', proof: { kind: 'equivalent' } });
  expect(model.score).toBe(1);
  expect(model.smallestBounds).toEqual([{ parameters: {}, length: 3 }]);
});

test('bounds that are too small leave real gaps, shown as diffs', () => {
  const { status, stdout } = capped(2).run('mutate manifest.json');
  expect(status).toBe(1);
  expect(stdout).toMatch(/SURVIVED, a real gap.*length=3.*\n(  {.*\n){3}-.*\n\+.*if \(false\)/);
});

test('an observer is mutated in its own text', async () => {
  const model = packaged('src/models/uppaal/condition.xml');
  const selection = await select(
    settingsOf(subjectOptions, { suite: 'condition-1', length: 1, model }, 'test'),
  );
  const [{ subject, survey, sources }] = await jobsOf(selection);
  const mutants = await mutantsOf(subject.suite, subject.suite.model, sources);
  const findingOf = async (replaced) =>
    firstFinding(new Evaluator(await loadSubject(await link(subject.suite, sources, replaced), survey)));
  const mutant = withDiff({ mutants }, 'known[j] != 1');
  expect(mutant.kind).toBe('operator');
  expect(await findingOf(mutant.replaced)).toMatchObject({ agrees: false });
  expect(await findingOf(undefined)).toBeUndefined();
  for (const { file, replaced } of mutants)
    expect(() => readObserver(file, replaced.get(file))).not.toThrow();
});

test('a model that already fails is not scored', async () => {
  const { manifest } = counter({ 'oracle.ts': 'export const expected = () => ({ sum: 0 });' });
  await expect(mutate({ manifest })).rejects.toThrow('itself fails');
});
