import Denque from 'denque';
import { describe, expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { Project } from '../support/project.ts';

function run(command, example, ...options) {
  const { status, json } = new Project().run([
    command,
    packaged(`examples/packages/${example}.ts`),
    '--json',
    ...options,
  ]);
  return { status, suite: json.suites[0], shortest: json.shortest };
}

describe('the queue', () => {
  test('fails first at length 10, as denque does without stepsweep', () => {
    const { status, suite, shortest } = run('prove', 'queue', '--no-bail', '--length', '10');
    expect(status).toBe(1);
    expect(suite).toMatchObject({
      engine: 'explorer',
      everyLength: false,
      decidedTo: 10,
      sequences: '67546215516',
      mismatches: '36864',
      differing: ['observation'],
    });
    expect(suite.lengths.map(({ mismatches }) => mismatches)).toEqual([...Array(9).fill('0'), '36864']);

    const bailed = run('prove', 'queue');
    expect(bailed).toMatchObject({ shortest, suite: { decidedTo: 10, countedTo: 9 } });
    expect(Number(bailed.suite.mismatches)).toBeGreaterThan(0);

    const queue = new Denque();
    for (const { event } of shortest[0].steps) queue[event.op](event.value ?? event.index, event.count);
    expect(queue.toArray()).toEqual([1, 1, undefined, undefined, undefined]);
  });
});

describe('the list', () => {
  test('conforms for every length, with one state for each list of up to five items', () => {
    const { status, suite } = run('prove', 'list');
    expect(status).toBe(0);
    expect(suite).toMatchObject({ everyLength: true, states: 1 + 3 + 9 + 27 + 81 + 243, mismatches: '0' });
    expect(suite.ignored).toBeUndefined();
  });
});

describe('the cache', () => {
  test('conforms for every length, and says what it took on trust', () => {
    const { status, suite } = run('prove', 'cache');
    expect(status).toBe(0);
    expect(suite).toMatchObject({ everyLength: true, states: 2695, ignored: ['#stats'] });
    expect(suite.used).toContain('clock');
    expect(suite.exercised.neverEnabled).toEqual([]);
  });

  test('has the counts of a sweep, which ignores nothing', () => {
    const options = ['--length', '4', '--set', 'horizon=2000'];
    const swept = run('sweep', 'cache', ...options).suite;
    expect(swept.excluded).toBeGreaterThan(0);
    expect(run('prove', 'cache', ...options).suite).toMatchObject({
      sequences: String(swept.sequences),
      excluded: String(swept.excluded),
      mismatches: String(swept.mismatches),
    });
  });
});
