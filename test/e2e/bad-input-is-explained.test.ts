import { expect, test } from 'vitest';
import { counter, Project } from '../support/project.ts';

function expectRefusal({ status, stdout, stderr }, message) {
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
}

test.each([
  ['sweep --suite nope', 'no suite "nope"; its suites are condition-1,'],
  ['sweep --suite condition-1 --set slots=2', 'no parameter "slots"; it has obligations'],
  ['sweep --suite condition-1 --set obligations=0', 'obligations must be a whole number, 1 or more'],
  ['sweep --suite condition-1 --set obligations=many', 'must be a number'],
  ['sweep --suite condition-1 --set obligations=1000000000', 'from 1 to 4096'],
  ['sweep --suite condition-1 --length 0', 'length: must be a whole number from 1'],
  ['sweep --suite condition-2 --length 7', 'too many to count exactly'],
  ['sweep --suite condition-1 --compare colour', 'cannot compare "colour"'],
  ['sweep --suite condition-1 --compare ,', 'comparing none'],
  ['sweep --length 2', '--length needs --suite'],
  ['sweep --threads 0', 'threads: must be a whole number'],
  ['sweep --colour', "unknown option '--colour'"],
  ['sweep one.ts two.ts', 'too many arguments'],
  ['sweep --length', 'argument missing'],
  ['sweep --out --resume', 'value is missing'],
  ['audit subject.ts', 'name the folder of one of its runs'],
  ['merge shard', "required option '--out"],
  ['motion rollouts.jsonl --fail-on crash', 'missed, mismatch, disagreement'],
  ['sweep absent.json', 'absent.json: no such file'],
  ['sweeep', 'Did you mean sweep?'],
])('%s', (words, message) => expectRefusal(new Project().run(words), message));

test.each([
  ['{\n"format": 1,\n}', 'manifest.json, line 3: not valid JSON'],
  [{ format: 2, suites: [] }, 'format: this release reads manifests of format 1'],
  [{ format: 1, suites: [] }, 'suites: must hold at least one suite'],
  [{ format: 1, suites: [{ name: 'a' }] }, 'suites[0].enumerator: missing'],
  [
    { format: 1, suites: [{ name: 'a', enumerator: 'e', model: 'm', oracle: 'o', length: 1, lenght: 2 }] },
    'suites[0].lenght: unknown field',
  ],
])('a malformed manifest: %j', (manifest, message) =>
  expectRefusal(new Project({ 'manifest.json': manifest }).run('sweep manifest.json'), message),
);

test('a folder that holds a run is left alone', () => {
  const project = counter();
  project.run('sweep manifest.json --out run');
  const before = project.read('run/summary.json');
  expectRefusal(project.run('sweep manifest.json --out run'), 'run already holds a run');
  expect(project.read('run/summary.json')).toBe(before);
});

test('a model that does not parse or lacks an export is named', () => {
  const project = counter();
  project.write('broken.ts', 'export const initial = () => ({});\nexport function step( {');
  expectRefusal(project.run('sweep manifest.json --model broken.ts'), 'broken.ts:2: Expected identifier');
  project.write('empty.ts', 'export const initial = () => ({});');
  expectRefusal(
    project.run('sweep manifest.json --model empty.ts'),
    'empty.ts: must export a function named step',
  );
});

test('declined code runs on the scalar engine, with one line that says so', () => {
  const project = counter({
    'model.ts':
      'export const initial = () => ({ sum: 0 });\nexport function step(s, e) { if (!/x/.test(`${e.add}`)) s.sum += e.add; }',
  });
  const { status, stderr, json } = project.run('sweep manifest.json --json');
  expect([status, json.suites[0].engine]).toEqual([0, 'scalar']);
  expect(stderr).toMatch(
    /declines a regular expression at model.ts:2; the scalar engine needs about [\d.]+ s/,
  );
});

test('a Node that is too old is named', () => {
  const pretend =
    "--import=data:text/javascript,Object.defineProperty(process.versions,'node',{value:'24.1.0'})";
  expectRefusal(
    new Project().run('sweep', { env: { NODE_OPTIONS: pretend } }),
    'needs Node 26 or later, and this is 24.1.0',
  );
});

test('a test that is given in place of its subject is named as such', () => {
  const project = new Project({
    'a.test.mjs': "import { conforms } from 'stepsweep'; conforms('subject.ts');",
  });
  expectRefusal(project.run('prove a.test.mjs'), 'a.test.mjs:1: a subject cannot import "conforms"');
});
