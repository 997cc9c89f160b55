// A comparator can have effects or be inconsistent, so the compiler's sort must ask what V8's asks, in its order.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareBodies } from '../../support/generated/compare.ts';

const LENGTHS = [2, 3, 7, 8, 22];

test.each(['sort', 'toSorted'])('%s calls its comparator as JavaScript does', async (method) => {
  const lists = await Promise.all(
    LENGTHS.map(async (length) => {
      const items = fc.array(fc.nat(9), { minLength: length, maxLength: length });
      const [list] = await fc.sample(fc.noBias(items), { seed: length, numRuns: 1 });
      return [list, list.toSorted(), [...list.keys()].reverse(), [...list.toSorted().slice(1), 'undefined']];
    }),
  );
  const results = await compareBodies(
    lists
      .flat()
      .map(
        (list) =>
          `s.log.asked = ''; s.log.sorted = [${list}].${method}((a, b) => ((s.log.asked += a + ':' + b + ' '), a - b));`,
      ),
  );
  expect(results).toEqual(results.map(({ body }) => ({ body, finished: 342 })));
});
