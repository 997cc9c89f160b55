import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { expect, test, vi } from 'vitest';
import { Progress } from '../../src/cli/progress.ts';
import { CLI, modules } from '../support/project.ts';

const ZERO = 'export const expected = () => ({ n: 0 });';
const stepping = (body) =>
  `export const initial = () => ({ n: 0 }); export ${body.includes('await') ? 'async' : ''} function step(s, e, i) { ${body} }`;
const wide = (items, length) =>
  modules(
    stepping(''),
    ZERO,
    { length },
    {
      'events.ts': `import { array, range } from 'stepsweep'; export const events = () => array(range(0, 4095), ${items});`,
    },
  );
const inShell = ({ dir }, words) =>
  spawnSync('sh', ['-c', `"${process.execPath}" "${CLI}" ${words}`], { cwd: dir, encoding: 'utf8' });

test.each([
  ['const kept = []; while (i === 2) kept.push(new Array(1e6).fill(e));', 'ran out of memory'],
  ['await 0; while (i === 2);', 'after an await, did not return'],
  ['await new Promise(() => {});', 'a promise that did not settle'],
])('%s ends with status 4', (body, cause) => {
  const env = { STEPSWEEP_PATIENCE: cause.includes('memory') ? '20' : '0.5' };
  expect(modules(stepping(body), ZERO).run('sweep manifest.json', { env })).toMatchObject({
    status: 4,
    stderr: expect.stringContaining(cause),
  });
});

test('a subject cannot end the process with success', () => {
  expect(modules(`${stepping('')} process.exit(0);`, ZERO).run('sweep manifest.json').status).toBe(2);
  expect(modules(stepping('process.exit(0);'), ZERO).run('sweep manifest.json').status).toBe(4);
});

test("prove keeps to its budget while it is still declaring an event's inputs", () => {
  const { status, json } = wide(512, 2).run('prove manifest.json --max-seconds 0.5 --max-memory 200 --json');
  expect([status, json.suites[0].shortage]).toEqual([4, expect.stringMatching(/(time|memory) ran out/)]);
});

test('a huge space is refused for its size', () => {
  expect(wide(4096, 1000).run('sweep manifest.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sequences are too many'),
  });
});

test('what a subject prints goes to standard error', () => {
  const { json, stderr } = modules(`${stepping("console.log('step');")} console.log('load');`, ZERO).run(
    'sweep manifest.json --json',
  );
  expect([json.ok, stderr]).toEqual([true, expect.stringContaining('load')]);
});

test('a reader that leaves early does not stop the run', () => {
  const project = modules(stepping('try {} finally {}'), ZERO);
  inShell(project, 'sweep manifest.json --out run 2>&1 | head -c 1');
  expect(project.json('run/summary.json').ok).toBe(true);
});

test.runIf(existsSync('/dev/full'))(
  'a result that cannot be printed is unfinished, and its run is whole',
  () => {
    const project = modules(stepping(''), ZERO);
    expect(inShell(project, 'sweep manifest.json --out run > /dev/full')).toMatchObject({
      status: 4,
      stderr: expect.stringContaining('no space left'),
    });
    expect(project.json('run/summary.json').ok).toBe(true);
  },
);

test('a folder that cannot be written is named', () => {
  const { status, stderr } = modules(stepping(''), ZERO).run('sweep manifest.json --out model.ts/run');
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write model.ts/run')]);
});

test('asking for more threads than cores starts no more', () => {
  const { stderr } = modules(stepping(''), ZERO).run('fuzz manifest.json --length 2 --threads 1000');
  expect(stderr).toContain(`on ${Math.min(availableParallelism(), 100)} thread`);
});

test('the time left is estimated from the recent rate, and not from the slow start', () => {
  let now = 1;
  const printed = [];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => printed.push(String(text)));
  const progress = new Progress();
  return progress
    .watch(async () => {
      progress.start({ total: 1e7, done: 0, threads: 1, unit: 'sequence' });
      for (now = 400; now <= 1200; now += 100) progress.progress(10 + (now - 400) * 1000);
    })
    .finally(() => vi.restoreAllMocks())
    .then(() => expect(printed.join('').match(/\S+ \w+ left/g)[0]).toBe('9.30 s left'));
});
