import { expect, test } from 'vitest';
import { faultyModel, Project } from '../support/project.ts';

const prove = (project, options) => project.run(`prove ${options} --no-counts --out run --json`);

test('a proof with no counts claims none, and audits the same way', () => {
  const project = new Project();
  const { status, json } = prove(project, '--suite condition-1');
  expect([status, json.pinnedPlan, json.overrides]).toEqual([0, false, ['--suite condition-1', '--no-counts']]);
  expect(json.suites[0]).toMatchObject({ ok: true, countedTo: 0, lengths: [] });
  for (const count of ['sequences', 'mismatches', 'errors', 'excluded', 'tally']) expect(json.suites[0]).not.toHaveProperty(count);
  expect(project.run('audit run --trust')).toMatchObject({ status: 0, stdout: expect.stringContaining('not counted') });
});

test('a control passes by its counterexample, and fails if it has none', () => {
  const { stdout } = new Project().run('prove --suite p4-control --length 6 --no-counts');
  expect(stdout).toContain('proved to diverge');
  expect(stdout).not.toMatch(/mismatches|exact counts/);
  const { status, json } = prove(new Project(), '--suite p4-control --length 1');
  expect([status, json.suites[0].failures]).toEqual([1, ['it must diverge, but nothing mismatched']]);
});

test('the counterexample is the one that counting gives', () => {
  const { project, model } = faultyModel('if (observed !== null) evidence[slot] = observed;', 'evidence[slot] = observed;');
  const options = `--suite condition-2 --model ${model}`;
  const { status, json } = prove(project, options);
  expect([status, json.shortest]).toEqual([1, project.run(`prove ${options} --json`).json.shortest]);
});

test.each([
  ['explorer', 'reference: machine'],
  ['prover', 'oracle: () => ({ sum: 0 })'],
])('the %s passes no suite that compares nothing', (engine, specification) => {
  const project = new Project();
  project.write(
    'subject.ts',
    `import { defineSubject, range } from 'stepsweep';
     const machine = { initial: () => ({ sum: 0 }), step() {} };
     export default defineSubject({ events: range(0, 1), model: machine, ${specification}, enabled: () => false, length: 3 });`,
  );
  const { status, json } = prove(project, 'subject.ts');
  expect([status, json.suites[0].engine, json.suites[0].failures]).toEqual([1, engine, ['no event is ever enabled, so nothing was compared']]);
});

test('nor one with a field that never has a value', () => {
  const project = new Project();
  project.write(
    'subject.ts',
    `import { defineSubject, range } from 'stepsweep';
     const model = { initial: () => ({ sum: 0 }), step() {} };
     export default defineSubject({ events: range(0, 1), model, oracle: () => ({ sum: 0, mean: undefined }), length: 3 });`,
  );
  const { status, json } = prove(project, 'subject.ts');
  expect([status, json.suites[0].failures]).toEqual([1, [expect.stringContaining('the field mean is undefined')]]);
});
