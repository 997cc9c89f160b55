import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { faultyModel, Project } from '../support/project.ts';

function answerOf(project, options) {
  const { status } = project.run(`prove ${options} --aiger circuit.aig`);
  const output = execFileSync('berkeley-abc', ['-c', 'read circuit.aig; iprove'], {
    cwd: project.dir,
    encoding: 'utf8',
  });
  return [status, /^(UN)?SATISFIABLE/m.exec(output)?.[0]];
}

test.each([
  ['--suite condition-2 --length 16', 'UNSATISFIABLE'],
  ['--suite boundary-2 --length 12', 'UNSATISFIABLE'],
  ['--suite p4-control --length 8', 'SATISFIABLE'],
])('ABC confirms %s', (options, answer) => expect(answerOf(new Project(), options)).toEqual([0, answer]));

test.each([
  [9, 0, 'UNSATISFIABLE'],
  [10, 1, 'SATISFIABLE'],
])('ABC agrees about a late fault at length %i', (length, status, answer) => {
  const { project, model } = faultyModel("event.action !== 'GO'", "event.action !== 'GO' || index === 9");
  expect(answerOf(project, `--suite condition-1 --model ${model} --length ${length}`)).toEqual([
    status,
    answer,
  ]);
});

test.each([
  ['condition-2', /Property proved/],
  ['p4-control', /was asserted in frame 0/],
])("ABC's pdr confirms %s for every length", (suite, answer) => {
  const project = new Project();
  const options = `--suite ${suite} --every-length --aiger step.aig`.split(' ');
  expect(project.run(['prove', packaged('manifests/formulas.json'), ...options]).status).toBe(0);
  expect(
    execFileSync('berkeley-abc', ['-c', 'read step.aig; pdr'], { cwd: project.dir, encoding: 'utf8' }),
  ).toMatch(answer);
});
