import * as fc from 'fast-check';
import { choice, conforms, defineSubject, fuzz, prove, range, sweep } from 'stepsweep';
import * as formula from 'stepsweep/formula';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.ts';

const upTo = (at) => Array.from({ length: at + 1 }, (_, index) => index);

/** What each operator means, as a search of the history. An operand is a function of a position. */
const MEANINGS = {
  previously: (at, a) => at > 0 && a(at - 1),
  once: (at, a) => upTo(at).some(a),
  always: (at, a) => upTo(at).every(a),
  since: (at, a, b) =>
    upTo(at).some(
      (start) =>
        b(start) &&
        upTo(at)
          .slice(start + 1)
          .every(a),
    ),
  not: (at, a) => !a(at),
  and: (at, a, b) => a(at) && b(at),
  or: (at, a, b) => a(at) || b(at),
  implies: (at, a, b) => !a(at) || b(at),
};
const ARITIES = Object.entries(MEANINGS).map(([name, meaning]) => [name, meaning.length - 1]);

/** A term as text, and its meaning on a history of numbers from 0 to 3. */
const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    fc.nat(3).map((least) => ({
      text: `({ event }) => event >= ${least}`,
      meaning: (history, at) => history[at] >= least,
    })),
    ...ARITIES.map(([name, arity]) =>
      fc.array(tie('term'), { minLength: arity, maxLength: arity }).map((operands) => ({
        text: `${name}(${operands.map(({ text }) => text).join(', ')})`,
        meaning: (history, at) =>
          MEANINGS[name](
            at,
            ...operands.map(
              ({ meaning }) =>
                (place) =>
                  meaning(history, place),
            ),
          ),
      })),
    ),
    fc.tuple(fc.constantFrom('latest', 'first'), tie('term')).map(([name, { text, meaning }]) => ({
      text: `combine({ at: ${name}(combine({ holds: ${text}, index }, ({ holds, index }) => (holds ? index : null))) }, ({ at }) => at !== null && at % 2 === 0)`,
      meaning: (history, at) =>
        upTo(at)[name === 'first' ? 'find' : 'findLast']((place) => meaning(history, place)) % 2 === 0,
    })),
  ),
}));
const NAMES = Object.keys(formula);
const build = (text) => new Function(...NAMES, `return and(${text})`)(...NAMES.map((name) => formula[name]));

test('a monitor gives what a search of the history does', async () => {
  const property = fc.property(
    term,
    fc.array(fc.nat(3), { minLength: 6, maxLength: 9 }),
    ({ text, meaning }, history) => {
      const { initial, advance } = build(text).monitor();
      const memory = initial();
      expect(history.map((event, at) => advance(memory, { event }, at).at(-1))).toEqual(
        history.map((_, at) => meaning(history, at)),
      );
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 500 });
});

const subjectOf = (rest) => `import { defineSubject, range } from 'stepsweep';
  import { ${NAMES.join()} } from 'stepsweep/formula';
  export default defineSubject({ events: range(0, 3), length: 4, ${rest} });`;
const IDLE = 'model: { initial: () => ({}), step() {} }';

test.each(
  (await fc.sample(term, { seed: 3, numRuns: 40 })).filter(({ text }) => text.length > 150).slice(0, 3),
)(
  'every method counts the sequences that break a rule, or that an oracle labels: %#',
  async ({ text, meaning }) => {
    const histories = [1, 2, 3, 4].flatMap((length) =>
      upTo(4 ** length - 1).map((rank) => upTo(length - 1).map((place) => (rank >> (2 * place)) & 3)),
    );
    const broken = histories.filter((history) => !meaning(history, history.length - 1)).length;
    const project = new Project({
      'rule.ts': subjectOf(`${IDLE}, rules: { rule: ${text} }`),
      'oracle.ts': subjectOf(`model: { initial: () => ({ holds: true }), step() {} },
        oracle: { formula: () => combine({ holds: ${text} }), labels: ['yes', 'no'], label: ({ holds }) => (holds ? 'yes' : 'no') }`),
    });
    for (const name of ['rule.ts', 'oracle.ts']) {
      const options = { subject: project.path(name), bail: false, threads: 1 };
      const results = [
        await sweep({ ...options, engine: 'lanes' }),
        await sweep({ ...options, engine: 'scalar' }),
        await prove(options),
      ];
      expect(
        results.map(({ suites: [{ engine, mismatches, tally }] }) => [
          engine,
          Number(mismatches),
          Number(tally.no ?? broken),
        ]),
      ).toEqual(['lanes', 'scalar', 'explorer'].map((engine) => [engine, broken, broken]));
    }
  },
);

test('an observation is remembered as it was, though the model changes it in place', async () => {
  const { combine, previously } = formula;
  const observed = ({ observation }) => observation;
  const subject = defineSubject({
    events: choice(1, -1),
    length: 3,
    model: { initial: () => ({ total: 0 }), step: (state, change) => void (state.total += change) },
    rules: {
      grows: combine(
        { before: previously(observed, { total: -9 }), now: observed },
        ({ before, now }) => now.total >= before.total,
      ),
    },
  });
  await expect(conforms(subject)).rejects.toThrow(
    /2 events[^]*the rule "grows" is broken[^]*before +\{ total: -9 \} +\{ total: 1 \}/,
  );
});

test('a part that is not true or false is an error, and never false', async () => {
  const rules = {
    rule: formula.implies(
      ({ event }) => event.misspelt,
      () => false,
    ),
  };
  await expect(
    conforms({ events: range(0, 1), length: 1, model: { initial: () => 0, step() {} }, rules }),
  ).rejects.toThrow(/a rule threw TypeError: each part of implies\(\) must give true or false/);
});

test('fuzzing finds a broken rule of an async model, and shrinks it', async () => {
  const project = new Project({
    'a.ts': subjectOf(`model: { initial: () => ({}), apply: async (_, event) => event },
      rules: { rule: not(and(({ output }) => output === 3, previously(previously(({ output }) => output === 2)))) }`),
  });
  const { suites } = await fuzz({
    subject: project.path('a.ts'),
    length: 20,
    runs: 50,
    seed: 1,
    threads: 1,
  });
  expect(suites[0].failure.steps.map(({ event }) => event)).toEqual([2, 0, 3]);
});
