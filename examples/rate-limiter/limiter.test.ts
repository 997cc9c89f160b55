import { fuzz, sweep } from 'stepsweep';
import { expect, test } from 'vitest';

const here = (file: string) => `${import.meta.dirname}/${file}`;
const subject = {
  enumerator: here('events.ts'),
  model: here('limiter.ts'),
  oracle: here('oracle.ts'),
  parameters: { limit: 4, window: 3 },
  length: 6,
};
const repaired = { ...subject, edit: { find: 'ticks % window : ticks', replace: 'window : ticks' } };

test('the sweep finds that a long pause does not empty the window', async () => {
  const { ok, shortest } = await sweep({ subject, bail: true });
  expect(ok).toBe(false);
  expect(shortest[0].steps.at(-1)).toMatchObject({
    event: { ticks: 4 },
    model: { admitted: false },
    oracle: { admitted: true },
  });
});

test('the repaired limiter conforms', async () => {
  expect((await sweep({ subject: repaired })).ok).toBe(true);
  expect((await fuzz({ subject: repaired, length: 12, runs: 200, seed: 1 })).ok).toBe(true);
});
