import { sweep } from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { counter } from '../support/project.ts';

const model = (step, top = '') => ({
  'model.ts': `${top}\nexport const initial = () => ({ sum: 0 });\nexport function step(state, event) { ${step} }`,
});
const HONEST = 'state.sum += event.add;';

describe.each(['lanes', 'scalar'])('on the %s engine', (engine) => {
  const run = (files, suite) => sweep({ manifest: counter(files, suite).manifest, engine, threads: 1 });

  test.each([
    ['a field of its event', model('event.add = 0;')],
    ['an array in its event', model(`${HONEST} event.flags.fill(true);`)],
  ])('a model that writes to %s fails', async (_, files) => {
    const { ok, suites, shortest } = await run(files);
    expect([ok, suites[0].errors]).toEqual([false, 1884]);
    expect(shortest[0].steps[0].error).toEqual({
      in: 'model',
      message: expect.stringContaining('read-only'),
    });
  });

  test('an oracle that changes its history fails', async () => {
    const oracle = (body) => ({
      'oracle.ts': `export function expected(history) { ${body} return { sum: 0 }; }`,
    });
    const { shortest } = await run({ ...model(''), ...oracle('history.reverse();') });
    expect(shortest[0].steps[1].error).toMatchObject({ in: 'oracle' });
    await expect(
      run({ ...model(''), ...oracle('if (history.length > 1) history[0].flags[0] = true;') }),
    ).rejects.toThrow('wrote to the event');
  });

  test('a throw is reported with its sequence, and is no divergence', async () => {
    const files = model(`if (state.sum === 4) throw new Error('full'); ${HONEST}`);
    const { ok, suites, shortest } = await run(files, { must: 'diverge' });
    expect(ok).toBe(false);
    expect(suites[0]).toMatchObject({ engine, errors: 4 * 4 * 12, mismatches: 0 });
    expect(shortest[0].steps.map(({ event, error }) => [event.add, error?.message])).toEqual([
      [2, undefined],
      [2, undefined],
      [0, 'Error: full'],
    ]);
  });

  test('a field that the oracle gives only sometimes does not go uncompared', async () => {
    const { suites } = await run({
      ...model(''),
      'oracle.ts': 'export const expected = (h) => (h.length < 3 ? { sum: 0 } : { sum: 0, late: 1 });',
    });
    expect(suites[0]).toMatchObject({ ok: false, engine, mismatches: 12 ** 3, differing: ['late'] });
  });

  test('sharing a prefix keeps aliases within the state', async () => {
    const { ok } = await run({
      'events.ts':
        "import { range, record } from 'stepsweep'; export const events = () => record({ add: range(0, 39) });",
      'model.ts': `export function initial() { const box = { sum: 0 }; return { written: box, read: box }; }
        export function step(state, event) { state.written.sum += event.add; }
        export const observe = (state) => state.read;`,
    });
    expect(ok).toBe(true);
  });
});
