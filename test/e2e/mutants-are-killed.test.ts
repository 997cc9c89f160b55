import { mutate } from 'stepsweep';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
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
  const options = {
    suite: 'condition-1',
    length: 1,
    proveLength: 1,
    model: packaged('src/models/uppaal/condition.xml'),
  };
  const [model] = (await mutate(options)).models;
  expect(withDiff(model, 'known[j] != 1')).toMatchObject({ status: 'killed', kind: 'operator' });
});

test('a model that already fails is not scored', async () => {
  const { manifest } = counter({ 'oracle.ts': 'export const expected = () => ({ sum: 0 });' });
  await expect(mutate({ manifest })).rejects.toThrow('itself fails');
});
