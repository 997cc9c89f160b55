// The generated programs as whole subjects, for testing the engines against each other.
import * as fc from 'fast-check';
import { generate } from './generated/generate.ts';
import { EVENTS, PRELUDE } from './generated/grammar.ts';

/** The body of a step function. */
export const statements = fc.noShrink(fc.noBias(fc.nat())).map((seed) => generate(`${seed}`));

/**
 * A subject whose oracle is wrong now and then, and whose label is a fingerprint of what is compared, so that any wrong
 * value shows in the tally. The body is on line 2 of model.ts.
 */
export const filesFor = (body) => ({
  'events.ts': EVENTS,
  'model.ts': `export function step(s, e, index) { let x = 0, alias = s.inner;
      ${body}
      s.b = (s.b + x) % 4;
    }
    ${PRELUDE}
    export { initial };`,
  'oracle.ts': `import { initial, step } from './model.js';
    export function expected(history) {
      const { a, b, list, inner, maybe } =
        history.length === 1 ? initial() : history.reduce((s, e, index) => step(s, e, index) ?? s, initial());
      return { a: history.length > 1 && a === 2 ? 3 : a, b, list, inner, maybe };
    }
    export const labels = ['0', '1', '2', '3', '4', '5', '6'];
    export const label = ({ a, b, list, inner, maybe }) =>
      String([a, b, inner.n, maybe?.n, ...list].reduce((hash, value) => (hash * 3 + ((value + 9) & 15)) % 7, 0));`,
});
