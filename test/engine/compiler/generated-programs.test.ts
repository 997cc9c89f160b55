import { expect, test } from 'vitest';
import { compareBodies, compareGenerated } from '../../support/generated/compare.ts';

const PROGRAMS = Number(process.env.PROGRAMS ?? 500);
const SEED = process.env.SEED ?? '7';
/** A cap is the one excuse for declining a generated program. */
const CAP = /more than \d+/;

test('corners that chance seldom finds compile to the state that JavaScript gives', async () => {
  const results = await compareBodies([
    's.log.halves = [halve(0), halve(-0)];',
    's.log.loose = [e.extra == undefined, e.extra?.[0] != null];',
    's.list[e.n + 1] = 1;',
    's.a = ((n) => { if (n > 1); else { var n, m = 5; } return m ?? n; })(e.n);',
    'let read; if (e.n) { let kept = 1; { const by = 1; read = () => kept + by; } kept++; } s.a = read?.();',
    'for (const i of [0, 1]) { if (e.n) { if (e.extra) return; if (e.n > i) break; } s.a++; if (i) return; } s.b++;',
    'for (const i of [0, 1]) { if (e.n === i) break; s.a++; if (e.extra) return; } s.b++;',
  ]);
  expect(results).toEqual(results.map(({ body }) => ({ body, finished: 342 })));
});

test.each([
  'const o = {}; if (e.n) o.p = 1; o.q = 1; o.p = 2; s.log.keys = Object.keys(o);',
  'if (e.n === 2) s.a = s.list + 1;',
])('%s is compiled exactly or declined', async (body) => {
  const [{ difference }] = await compareBodies([body]);
  expect(difference).toBeUndefined();
});

test(
  `${PROGRAMS} programs from seed ${SEED} compile to the state that JavaScript gives`,
  { timeout: 120_000 + 100 * PROGRAMS },
  async () => {
    let [capped, sequences] = [0, 0];
    for await (const { body, difference, declined, finished = 0 } of compareGenerated(SEED, PROGRAMS)) {
      expect(difference, body).toBeUndefined();
      if (declined) expect(declined, body).toMatch(CAP);
      capped += Number(declined !== undefined);
      sequences += finished;
    }
    expect(capped).toBeLessThanOrEqual(PROGRAMS / 100);
    // A sequence that throws shows little, so most of a program's 342 must not.
    expect(sequences / PROGRAMS).toBeGreaterThan(250);
  },
);
