// Diagrams against tables of their values. Equal functions are the same node, so a result is compared as a node.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Diagrams, LEAF, ONE } from '../../../src/engine/prove/diagrams/diagrams.ts';
import { exists, sumWhere } from '../../../src/engine/prove/diagrams/products.ts';
import { leastBits } from '../../../src/engine/prove/bounded/counterexample.ts';

const LEVELS = [0, 1, 2, 3, 4];
const ROWS = Array.from({ length: 2 ** LEVELS.length }, (_, row) => row);
/** The first level is a row's most significant bit. */
const maskOf = (level) => 1 << (LEVELS.length - 1 - level);
const maskOfAll = (flags) => LEVELS.reduce((mask, level) => (flags[level] ? mask | maskOf(level) : mask), 0);

const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const flags = exactly(fc.boolean(), LEVELS.length);
/** Tables that ignore some variables, so that diagrams skip levels. */
const tables = (...values) =>
  fc
    .tuple(exactly(fc.constantFrom(...values), ROWS.length), flags, flags)
    .map(([table, some, others]) => ROWS.map((row) => table[row & (maskOfAll(some) | maskOfAll(others))]));
const truths = tables(0n, 1n);
/** Some have the same residue, by which leaves are hashed. */
const weights = tables(0n, 1n, 2n, 1_073_741_788n, 1_073_741_789n, 1_073_741_790n, 2n ** 70n);

function nodeOf(diagrams, table, level = 0) {
  if (table.length === 1) return diagrams.constant(table[0]);
  const halves = [table.slice(0, table.length / 2), table.slice(table.length / 2)];
  return diagrams.node(level, ...halves.map((half) => nodeOf(diagrams, half, level + 1)));
}

const tableOf = (diagrams, root) =>
  ROWS.map((row) => {
    let node = root;
    while (diagrams.level(node) !== LEAF)
      node = row & maskOf(diagrams.level(node)) ? diagrams.high(node) : diagrams.low(node);
    return diagrams.value(node);
  });

/** All the runs of a property share diagrams that start tiny, so that tables grow and cached results collide. */
async function forAll(arbitraries, check) {
  const diagrams = new Diagrams(() => {}, 1);
  const node = (table) => nodeOf(diagrams, table);
  function gives(result, valueAt) {
    const table = ROWS.map((row) => BigInt(valueAt(row)));
    expect(tableOf(diagrams, result).join()).toBe(table.join());
    expect(result).toBe(node(table));
  }
  await fc.assert(
    fc.property(fc.tuple(...arbitraries), (values) => void check({ diagrams, node, gives }, ...values)),
    { seed: 1, numRuns: 300 },
  );
}

test('not, and, or and ite', () =>
  forAll([truths, truths, weights, weights], ({ diagrams, node, gives }, a, b, x, y) => {
    gives(diagrams.not(node(a)), (row) => !a[row]);
    gives(diagrams.and(node(a), node(b)), (row) => a[row] & b[row]);
    gives(diagrams.or(node(a), node(b)), (row) => a[row] | b[row]);
    gives(diagrams.ite(node(a), node(x), node(y)), (row) => (a[row] ? x[row] : y[row]));
  }));

test('add', () =>
  forAll([weights, weights], ({ diagrams, node, gives }, x, y) =>
    gives(diagrams.add(node(x), node(y)), (row) => x[row] + y[row]),
  ));

test('constrain takes the value at the nearest row that is cared for, whatever else is cached', () =>
  forAll([truths, truths.filter((care) => care.includes(1n))], ({ diagrams, node, gives }, a, care) => {
    const nearest = (row) => row ^ ROWS.find((distance) => care[row ^ distance]);
    gives(diagrams.add(node(a), node(care)), (row) => a[row] + care[row]);
    gives(diagrams.constrain(node(a), node(care)), (row) => a[nearest(row)]);
  }));

test('import moves variables to any levels, even the same one', () =>
  forAll([weights, exactly(fc.constantFrom(...LEVELS), LEVELS.length)], ({ diagrams, gives }, x, levels) => {
    const from = new Diagrams(() => {});
    gives(
      diagrams.import(from, nodeOf(from, x), (level) => levels[level]),
      (row) => x[maskOfAll(levels.map((level) => row & maskOf(level)))],
    );
  }));

test('exists and sumWhere remove variables', () =>
  forAll([truths, weights, flags, flags], ({ diagrams, node, gives }, a, x, ...removals) => {
    for (const removed of removals) {
      const alike = (row) => ROWS.filter((other) => ((row ^ other) & ~maskOfAll(removed)) === 0);
      gives(exists(diagrams, node(a), removed), (row) => alike(row).some((other) => a[other]));
      gives(sumWhere(diagrams, node(x), node(a), removed), (row) =>
        alike(row).reduce((sum, other) => sum + a[other] * x[other], 0n),
      );
    }
  }));

test('leastBits finds the first row that holds', () =>
  forAll([truths.filter((a) => a.includes(1n))], ({ diagrams, node }, a) =>
    expect(maskOfAll(leastBits(diagrams, node(a), LEVELS)[0])).toBe(a.indexOf(1n)),
  ));

test('diagrams that are stopped as they grow stay whole', () => {
  let refusals = 1;
  const diagrams = new Diagrams(() => {
    if (refusals-- > 0) throw new Error('stopped');
  }, 1);
  const table = ROWS.map(BigInt);
  expect(() => nodeOf(diagrams, table)).toThrow('stopped');
  expect(tableOf(diagrams, nodeOf(diagrams, table))).toEqual(table);
  expect(diagrams.constant(1n)).toBe(ONE);
});
