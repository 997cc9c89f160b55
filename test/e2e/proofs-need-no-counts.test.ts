import { expect, test } from 'vitest';
import { counter, faultyModel, Project, subjectFile } from '../support/project.ts';

const prove = (project, options) => project.run(`prove ${options} --no-counts --threads 1 --out run --json`);

test('a proof with no counts claims none, and audits the same way', () => {
  const project = new Project();
  const { status, json } = prove(project, '--suite condition-1');
  expect([status, json.pinnedPlan, json.overrides]).toEqual([
    0,
    false,
    ['--suite condition-1', '--no-counts'],
  ]);
  expect(json.suites[0]).toMatchObject({ ok: true, countedTo: 0, lengths: [] });
  for (const count of ['sequences', 'mismatches', 'errors', 'excluded', 'tally'])
    expect(json.suites[0]).not.toHaveProperty(count);
  expect(project.run('audit run --trust')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('not counted'),
  });
});

test('a control passes by its counterexample, and fails if it has none', () => {
  const { stdout } = new Project().run('prove --suite p4-control --length 6 --no-counts');
  expect(stdout).toContain('proved to diverge');
  expect(stdout).not.toMatch(/mismatches|exact counts/);
  const { status, json } = prove(counter({}, { must: 'diverge' }), 'manifest.json');
  expect([status, json.suites[0].failures]).toEqual([1, ['it must diverge, but nothing mismatched']]);
});

test('the counterexample is the one that counting gives', () => {
  const { project, model } = faultyModel(
    'if (observed !== null) evidence[slot] = observed;',
    'evidence[slot] = observed;',
  );
  const options = `--suite condition-2 --model ${model}`;
  const { status, json } = prove(project, options);
  expect([status, json.shortest]).toEqual([
    1,
    project.run(`prove ${options} --threads 1 --json`).json.shortest,
  ]);
});

test('a suite whose every sequence is excluded does not pass', () => {
  const project = counter({ 'assume.ts': 'export const assume = () => false;' }, { assume: 'assume.ts' });
  const { status, json } = prove(project, 'manifest.json');
  expect([status, json.suites[0].failures]).toEqual([
    1,
    ['its assumption excludes every sequence, so nothing was compared'],
  ]);
});

test.each([
  ['explorer', 'reference: model'],
  ['prover', 'oracle: { expected: () => ({ sum: 0, mean: undefined }) }'],
])('nor does one with a field that never has a value, by the %s', (engine, specification) => {
  const project = subjectFile(
    `events: range(0, 1), model, ${specification}, length: 3`,
    'const model = { initial: () => 0, step: (sum) => sum, observe: (sum) => ({ sum, mean: undefined }) };',
  );
  const { status, json } = prove(project, 'subject.ts');
  expect([status, json.suites[0].engine, json.suites[0].failures]).toEqual([
    1,
    engine,
    [expect.stringContaining('mean is undefined')],
  ]);
});
