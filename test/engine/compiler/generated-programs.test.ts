import { expect, test } from 'vitest';
import { compareGenerated } from '../../support/generated/compare.ts';

const PROGRAMS = Number(process.env.PROGRAMS ?? 500);
const SEED = process.env.SEED ?? '7';
/** A cap is the one excuse for declining a generated program. */
const CAP = /more than \d+/;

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
