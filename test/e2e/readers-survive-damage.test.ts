// Whatever is done to a file, its reader gives a result or a message for the user. DAMAGED_FILES and SEED try more.
import * as fc from 'fast-check';
import { StepsweepError, sweep, verify } from 'stepsweep';
import { expect, test } from 'vitest';
import { counter, packagedText, Project } from '../support/project.ts';

const FILES = Number(process.env.DAMAGED_FILES ?? 150);
const TOKENS = /\w+|&\w+;|\s+|./gs;
const STRANGERS = [
  '',
  '0',
  '-1',
  '99999999999',
  '1e999',
  'null',
  '[]',
  '{}',
  '""',
  '"__proto__"',
  '\0',
  '(',
  '&amp;',
];

/** A text with a few of its tokens dropped, or replaced by others. */
function damaged(text) {
  const tokens = text.match(TOKENS);
  const places = tokens.flatMap((token, index) => (token.trim() ? [index] : []));
  const edit = fc.tuple(
    fc.constantFrom(...places),
    fc.oneof(fc.constantFrom(...STRANGERS), fc.constantFrom(...tokens)),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((edits) => edits.reduce((all, [place, token]) => all.with(place, token), tokens).join(''));
}

async function survives(text, numRuns, read) {
  const seen = new Set();
  const property = fc.property(damaged(text), async (content) => {
    try {
      await read(content);
      seen.add('read');
    } catch (error) {
      if (!(error instanceof StepsweepError && [2, 3, 4].includes(error.status))) throw error;
      seen.add('refused');
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns, endOnFailure: true });
  expect(seen.size).toBe(2);
}

test.each(['condition', 'boundary'])('the UPPAAL reader, on the %s observer', async (name) => {
  const project = new Project();
  await survives(packagedText(`test/fixtures/${name}-by-hand.xml`), FILES, (content) =>
    verify({ model: project.write('model.xml', content) }),
  );
});

test('the UPPAAL reader, in a sweep', async () => {
  const project = new Project();
  await survives(packagedText('src/models/uppaal/condition.xml'), FILES / 10, (content) =>
    sweep({ suite: 'condition-1', length: 1, model: project.write('model.xml', content) }),
  );
});

test('the manifest reader', async () => {
  const project = counter(
    {},
    { length: 1, parameters: { size: 1 }, compare: ['sum'], expect: { sequences: 12 } },
  );
  await survives(project.read('manifest.json'), FILES, (content) =>
    sweep({ manifest: project.write('manifest.json', content) }),
  );
});
