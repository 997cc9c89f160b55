import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { array, choice, range, record, union } from '../../../src/engine/domain/builders.ts';
import { Space } from '../../../src/engine/domain/space.ts';

const event = record({ kind: choice('a', 'b'), detail: union(choice(null), array(range(0, 2), 2)) });

test('sequences come shortest first, with the last field of the last event varying fastest', () => {
  const space = new Space([record({ x: choice(0, 1), y: choice('p', 'q') }), choice(true, false)]);
  const all = Array.from({ length: Number(space.size) }, (_, rank) => space.sequence(BigInt(rank)));
  expect(all).toHaveLength(12);
  expect(all.slice(0, 7)).toEqual([
    [{ x: 0, y: 'p' }],
    [{ x: 0, y: 'q' }],
    [{ x: 1, y: 'p' }],
    [{ x: 1, y: 'q' }],
    [{ x: 0, y: 'p' }, true],
    [{ x: 0, y: 'p' }, false],
    [{ x: 0, y: 'q' }, true],
  ]);
});

test('a rank survives the trip to a sequence and back, in a space far too large to list', async () => {
  const space = new Space(new Array(30).fill(array(event, 8)));
  await fc.assert(
    fc.property(fc.bigInt(0n, space.size - 1n), (rank) => space.rank(space.sequence(rank)) === rank),
    { seed: 1 },
  );
});

test('a sequence from outside has no rank', () => {
  const space = new Space([event]);
  const valid = { kind: 'a', detail: null };
  for (const history of [
    [],
    [valid, valid],
    [{ ...valid, kind: 'c' }],
    [{ ...valid, extra: 1 }],
    [{ kind: 'a', detail: [0] }],
    [7],
  ]) {
    expect(space.rank(history)).toBeUndefined();
  }
});

test('a domain that would count a value twice, or has none, is refused', () => {
  expect(() => choice(1, 1)).toThrow('twice');
  expect(() => union(record({ a: range(0, 2) }), record({ a: range(2, 3) }))).toThrow('twice');
  expect(() => choice()).toThrow('from 1');
  expect(() => choice({ a: 1, b: [2] }, { b: [2], a: 1 })).toThrow('twice');
  expect(() => union(choice({ a: 1 }), record({ a: range(0, 1) }))).toThrow('twice');
  expect(() => choice(new Date())).toThrow('only strings');
});
