import { exportModels, init, sweep } from 'stepsweep';
import { describe, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { counter, hasPython, packagedText, Project } from '../support/project.ts';

const sweepOne = async (options) => (await sweep({ maxRecords: 10, ...options })).suites[0];

describe('a model in TypeScript', () => {
  const model = `
    export const initial = () => ({ owed: false, seen: null, barred: false, worst: 0 });
    export function step({ owed, seen, barred, worst }, { action, creates, observed: [now], precondition }) {
      seen = now ?? seen;
      owed = (owed || creates === 0) && seen !== true;
      if (precondition !== null) barred = !precondition;
      const level = action !== 'GO' ? 0 : barred || (owed && seen === false) ? 2 : Number(owed);
      return { owed, seen, barred, worst: Math.max(worst, level) };
    }
    export const observe = ({ worst }) => ({ verdict: ['consistent', 'insufficient', 'contradiction'][worst] });`;

  test('with a state of its own is compiled, and compared on the verdict alone', () => {
    const { status, stdout } = new Project({ 'mine.ts': model }).run(
      'sweep --suite condition-1 --model mine.ts --compare verdict',
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/378,504 .* lanes +conforms[^]*compared verdict\n/);
  });

  test('cannot pass by leaving fields out', () => {
    const { status } = new Project({ 'mine.ts': model }).run(
      'sweep --suite condition-1 --model mine.ts --length 1',
    );
    expect(status).toBe(1);
  });
});

describe('an UPPAAL observer', () => {
  const byHand = (name) => packaged(`test/fixtures/${name}-by-hand.xml`);

  test.each(['condition', 'boundary'])('exported as %s and read back conforms', async (rules) => {
    const out = new Project().path('models');
    const [{ folder }] = (await exportModels({ file: packaged('examples/frames.json'), out, rules })).models;
    const found = await sweepOne({ suite: `${rules}-2`, model: `${folder}/model.xml` });
    expect(found).toMatchObject({ ok: true, engine: 'lanes', mismatches: 0 });
  });

  test.each(['condition', 'boundary'].flatMap((name) => [1, 2, 3].map((slots) => [name, slots])))(
    'in another style conforms: %s with %i obligations',
    async (name, obligations) => {
      const found = await sweepOne({
        suite: `${name}-1`,
        model: byHand(name),
        set: { obligations },
        length: 2,
      });
      expect(found).toMatchObject({ ok: true, engine: 'lanes', mismatches: 0 });
    },
  );

  test.each([
    [1, 'lanes', 1884],
    [1, 'scalar', 1884],
    [2, 'lanes', 51_336],
  ])(
    'without its release, %i obligations on %s give %i mismatches',
    async (obligations, engine, mismatches) => {
      const project = new Project({ 'p4.xml': packagedText('test/fixtures/condition-by-hand.xml') });
      project.edit('p4.xml', 'release();', '');
      const options = { suite: 'condition-1', set: { obligations }, length: 2, engine };
      expect(await sweepOne({ ...options, model: project.path('p4.xml') })).toMatchObject({
        engine,
        mismatches,
      });
    },
  );

  test('answers the queries of an exported case', () => {
    const project = new Project({ 'frames.json': packagedText('examples/frames.json') });
    expect(project.run('export frames.json --out models').status).toBe(0);
    const answers = (name) => {
      const { status, json } = project.run(`verify models/${name}/model.xml models/${name}/queries.q --json`);
      return [status, ...json.queries.map(({ satisfied }) => satisfied)];
    };
    expect(answers('still-crossing')).toEqual([1, false, true, true, true, false]);
    expect(answers('only-the-light')).toEqual([1, true, false, true, false, false]);
    expect(answers('released')).toEqual([0, true, true, true, false, false]);
    expect(answers('held-across-scenes')).toEqual([1, false, true, true, true, false]);
  });
});

describe('a program', () => {
  const run = (source, env) =>
    counter({ 'program.cjs': source }).run(
      ['sweep', 'manifest.json', '--exec', 'node program.cjs', '--exec-file', 'program.cjs'],
      { env },
    );
  const answering = (answer) =>
    `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { sequences } = JSON.parse(line); ${answer} });`;

  test.runIf(hasPython)('in Python passes condition-1', () => {
    const project = new Project({ 'condition.py': packagedText('examples/python/condition.py') });
    const words = ['sweep', '--suite', 'condition-1', '--length', '2', '--json'];
    const { status, json } = project.run([...words, '--exec', 'python3 condition.py']);
    expect([status, json.suites[0].sequences]).toEqual([0, 5256]);
  });

  test('that is wrong is a finding', () => {
    const { status, stdout } = run(
      answering('console.log(JSON.stringify(sequences.map(() => ({ sum: 0 }))))'),
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining('mismatches')]);
  });

  test.each([
    ['process.exit(7)', 4, 'exited with status 7'],
    ['', 4, 'gave no answer within 1 s'],
    ['console.log("hello")', 2, 'not JSON: hello'],
    ['console.log("[]")', 2, 'must answer with an array of'],
    ['console.log(JSON.stringify(sequences.map(() => ({}))))', 2, 'gave no field sum'],
  ])('that does %j is reported with its standard error', (answer, expected, cause) => {
    const { status, stderr } = run(answering(`console.error('my last words'); ${answer}`), {
      STEPSWEEP_PATIENCE: '1',
    });
    expect(status).toBe(expected);
    expect(stderr).toContain(cause);
    expect(stderr).toContain('my last words');
  });

  test('with no declared file cannot be resumed', () => {
    const { status, stderr } = counter().run('sweep manifest.json --exec cat --resume --out run');
    expect([status, stderr]).toEqual([2, expect.stringContaining('--exec-file')]);
  });
});

describe('an assumption', () => {
  const assuming = (body) =>
    counter({ 'assume.ts': `export const assume = (history) => ${body};` }, { assume: 'assume.ts' }).manifest;

  test.each(['lanes', 'scalar'])('leaves sequences out, and counts them, on %s', async (engine) => {
    const found = await sweepOne({ manifest: assuming('history.every(({ add }) => add < 2)'), engine });
    const all = 12 + 12 ** 2 + 12 ** 3;
    expect(found).toMatchObject({ ok: true, engine, sequences: all, excluded: all - (8 + 8 ** 2 + 8 ** 3) });
  });

  test('that excludes everything fails', async () => {
    const { ok, failures } = await sweepOne({ manifest: assuming('false') });
    expect([ok, failures]).toEqual([false, [expect.stringContaining('excludes every sequence')]]);
  });

  test("shows that the paper's claim holds, and that it needs each of its four", async () => {
    const { ok, suites, shortest } = await sweep({ manifest: packaged('manifests/observers.json') });
    expect(ok).toBe(true);
    expect(suites.filter(({ name }) => name.startsWith('claim')).map(({ mismatches }) => mismatches)).toEqual(
      [0, 0],
    );
    expect(shortest.map(({ suite, steps }) => [suite, steps.length])).toEqual([
      ['without-created-once', 2],
      ['without-no-early-evidence', 2],
      ['without-persistent-links', 2],
      ['without-no-false-precondition', 1],
    ]);
  });
});

test('init writes a project that passes, and overwrites nothing', async () => {
  const project = new Project();
  init(project.dir);
  expect(await sweepOne({ subject: project.path('subject.ts') })).toMatchObject({ ok: true });
  expect(() => init(project.dir)).toThrow('already exists');
});
