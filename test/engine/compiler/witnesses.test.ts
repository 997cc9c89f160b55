import { afterEach, describe, expect, test, vi } from 'vitest';
import { Compilation } from '../../../src/engine/compiler/compile.ts';
import { Store } from '../../../src/engine/compiler/language/store.ts';
import { eventOf } from '../../../src/engine/compiler/inputs.ts';
import { findWitnesses } from '../../../src/engine/compiler/witnesses.ts';
import { decide } from '../../../src/engine/prove/bounded/decide.ts';
import { firstFinding } from '../../../src/engine/sweep/first-finding.ts';
import { jobOf } from '../../support/jobs.ts';

afterEach(() => vi.restoreAllMocks());

/** The model takes one of these 8 million events for rare. */
const LOCK = 'record({ a: range(0, 199), b: range(0, 199), c: range(0, 199) })';

const jobFor = (body, { events = LOCK, length = 1, assumed = undefined } = {}) =>
  jobOf(
    {
      'events.ts': `import { range, record } from 'stepsweep'; export const events = () => ${events};`,
      'model.ts': `const isRare = (e) => Number(e.a === 17) + Number(e.b === 101) + Number(e.c === 58) === 3;
        const wrongOf = (e) => (isRare(e) ? e.wrong : undefined);
        export const initial = () => ({ out: undefined, wrong: 1, seen: 0 });
        export function step(s, e) { const rare = Number(isRare(e)); ${body} }`,
      'oracle.ts': 'export const expected = () => ({ out: undefined, wrong: 1 });',
      'assume.ts': `export const assume = ([e]) => ${assumed};`,
    },
    { length, assume: assumed && 'assume.ts' },
  );

/** Has the compiler misread `.wrong` in the subject's code, which hides a mismatch. */
function plantFault() {
  const { get } = Store.prototype;
  vi.spyOn(Store.prototype, 'get').mockImplementation(function (target, key) {
    return key === 'wrong' && this.flow.branches.site ? undefined : get.call(this, target, key);
  });
}

function witnessesOf(job) {
  const compilation = new Compilation(job.subject);
  job.subject.space.alphabets.forEach(() => compilation.extend());
  const { circuit, branches, inputs, outputs } = compilation;
  const { size } = circuit;
  const witnesses = findWitnesses(circuit, branches.arms, outputs, 'seed');
  expect(circuit.size).toBe(size);
  return witnesses.map(({ setting, length }) =>
    inputs.slice(0, length).map((input) => eventOf(input, setting)),
  );
}

describe('a miscompilation on one sequence in millions is an internal error', () => {
  test.each([
    'if (rare) s.out = s.wrong;',
    'if (!rare) return; s.out = s.wrong;',
    's.out = rare ? s.wrong : undefined;',
    's.out = (rare && s.wrong) || undefined;',
    'const all = [s.wrong, undefined]; s.out = all[Number((1 - rare || 0) > 0)];',
    's.out = [undefined, [0, null][rare] ?? s.wrong][rare];',
    's.out = [null, s][rare]?.wrong;',
    'const all = [undefined, s.wrong]; [() => 0, null][rare]?.(); s.out = all[rare];',
    'switch (rare) { case 0: break; case 1: s.out = s.wrong; }',
    'for (let i = 0; i < rare; i++) s.out = s.wrong;',
    'let i = 0; do s.out = [undefined, s.wrong][i]; while (i++ < rare);',
    'const [out = s.wrong] = [[0, undefined][rare]]; s.out = [undefined, out][rare];',
    '[s, null][rare * Number(s.wrong === undefined)].seen;',
    '[() => 0, () => (s.out = s.wrong)][rare]();',
    'try { [s, null][rare].seen; } catch { s.out = s.wrong; }',
    'const risk = (n) => [s, null][n].seen; try { risk(1); } catch {} try { risk(rare); } catch { s.out = s.wrong; }',
  ])('%s', async (body) => {
    await (await jobFor(body)).compile('seed');
    const job = await jobFor(body);
    plantFault();
    await expect(job.compile('seed')).rejects.toThrow('ordinary JavaScript on [{"a":17,"b":101,"c":58}]');
  });

  const BODY = 'if (rare) s.out = s.wrong;';

  test.each(['states', 'histories'])('in a proof by %s', async (method) => {
    const { evaluator } = await jobFor(BODY, { length: 2 });
    plantFault();
    const question = { method, counting: true, bail: false, seconds: 100, megabytes: 4096, seed: 'seed' };
    await expect(decide(evaluator, question)).rejects.toThrow('the engines disagree');
  });

  test('in a search for the first finding', async () => {
    const { evaluator } = await jobFor(BODY);
    plantFault();
    await expect(firstFinding(evaluator)).rejects.toThrow('the engines disagree');
  });

  test('where one variable has thousands of values', async () => {
    const job = await jobFor('if (e === 2345) s.out = s.wrong;', { events: 'range(0, 2999)' });

    expect(witnessesOf(job)).toContainEqual([2345]);
  });
});

test('a branch that only a long sequence reaches has a witness', async () => {
  const job = await jobFor('s.seen += Number(e === 3); if (s.seen === 20) s.out = 1;', {
    events: 'range(0, 3)',
    length: 20,
  });
  expect(witnessesOf(job)).toContainEqual(new Array(20).fill(3));
});

test('a branch of a remembered call has a witness that makes the call', async () => {
  const job = await jobFor(
    'if (e.a === 3) wrongOf(e); if (s.seen === 1) wrongOf(e); s.seen = Number(e.b === 9);',
    {
      length: 2,
    },
  );
  expect(witnessesOf(job)).toContainEqual([expect.objectContaining({ b: 9 }), { a: 17, b: 101, c: 58 }]);
});

test.each([
  ['excluded', '', 'Number(e.b === 5) + Number(e.c === 6) === 2'],
  ['an error', 'if (Number(e.b === 5) + Number(e.c === 6) < 2) throw new Error();', undefined],
])('a witness is not %s where another exists', async (_, ending, assumed) => {
  const job = await jobFor(`if (e.a === 4) s.out = 1; ${ending}`, { assumed });
  expect(witnessesOf(job)).toContainEqual([{ a: 4, b: 5, c: 6 }]);
});

test('a branch that always throws has a witness that has not thrown before', async () => {
  const job = await jobFor('[null, s][Number(e.b === 5)].seen; if (e.a === 4) throw new Error();');
  expect(witnessesOf(job)).toContainEqual([expect.objectContaining({ a: 4, b: 5 })]);
});
