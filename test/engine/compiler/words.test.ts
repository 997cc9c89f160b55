import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Algebra } from '../../../src/engine/compiler/values/algebra.ts';
import { fromGates } from '../../../src/engine/compiler/values/bits.ts';
import { Circuit, FALSE, TRUE } from '../../../src/engine/compiler/circuit/circuit.ts';
import { Declined } from '../../../src/engine/compiler/declined.ts';
import { casesOf } from '../../../src/engine/compiler/values/values.ts';
import {
  applyBinary,
  applyUnary,
  callOnWords,
  lookUp,
} from '../../../src/engine/compiler/values/word-operators.ts';
import { Word } from '../../../src/engine/compiler/values/word.ts';

const VARIABLES = 6;
const ASSIGNMENTS = Array.from({ length: 2 ** VARIABLES }, (_, assignment) => assignment);

/** What a value is under each assignment of the variables, which are single bits. */
function meanings(circuit, value) {
  const cases = value instanceof Word ? value.others : casesOf(value);
  const all = (1n << 64n) - 1n;
  const truths = [0n];
  const truthOf = (gate) => (gate & 1 ? all ^ truths[gate >> 1] : truths[gate >> 1]);
  for (let node = 1; node < circuit.size; node++) {
    const variable = circuit.literals.get(node)?.variable;
    truths[node] =
      variable === undefined
        ? truthOf(circuit.left[node]) & truthOf(circuit.right[node])
        : ASSIGNMENTS.reduce((mask, at) => mask | (BigInt((at >> variable) & 1) << BigInt(at)), 0n);
  }
  return ASSIGNMENTS.map((at) => {
    const bit = (gate) => (truthOf(gate) >> BigInt(at)) & 1n;
    const holding = cases.filter(([, when]) => bit(when)).map(([atom]) => atom);
    if (value instanceof Word && bit(value.when)) {
      const { gates, min, max } = value.bits;
      const integer = BigInt.asIntN(
        gates.length,
        gates.reduce((sum, gate, place) => sum | (bit(gate) << BigInt(place)), 0n),
      );
      holding.push(integer >= min && integer <= max ? Number(integer) : 'out of its range');
    }
    return holding.length === 1 ? holding[0] : holding;
  });
}

const odd = fc.constantFrom(-0, NaN, undefined, null, true, 2.5, '7', 2 ** 31, 2 ** 53, Infinity);
const source = fc.nat(2 * VARIABLES + 3);
/** A constant, a word of variables and constants, or such a word that is sometimes something else. */
const operand = fc.oneof(
  {
    weight: 1,
    arbitrary: fc.record({ atom: fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer(), odd) }),
  },
  {
    weight: 3,
    arbitrary: fc.record(
      {
        sources: fc.oneof(
          fc.array(source, { minLength: 2, maxLength: 7 }),
          fc.array(source, { minLength: 30, maxLength: 36 }),
        ),
        isSigned: fc.boolean(),
        other: odd,
      },
      { requiredKeys: ['sources', 'isSigned'] },
    ),
  },
);

const BINARY = '+ - * / % ** & | ^ << >> >>> < <= > >= == != === !=='.split(' ');
const OPERATIONS = [
  ...BINARY.map((operator) => [`a ${operator} b`, (algebra, a, b) => applyBinary(algebra, operator, a, b)]),
  ...['-', '+', '~', '!', 'typeof'].map((operator) => [
    `${operator} a`,
    (algebra, a) => applyUnary(algebra, operator, a),
  ]),
  ...['imul', 'min', 'max', 'abs', 'round'].map((name) => [
    `Math.${name}(a, b)`,
    (algebra, a, b) =>
      (
        callOnWords(algebra, Math[name], [a, b]) ?? {
          result: algebra.combine([a, b], (atoms) => Math[name](...atoms)),
        }
      ).result,
  ]),
  ['a / b | 0', (algebra, a, b) => applyBinary(algebra, '|', applyBinary(algebra, '/', a, b), 0)],
  ['a ? a : b', (algebra, a, b) => algebra.ite(algebra.truthy(a), a, b)],
  ['a ?? b', (algebra, a, b) => algebra.mapOthers(a, (atom) => atom ?? b)],
];

test.each(OPERATIONS)('%s means on words what it does in JavaScript', async (text, operate) => {
  const inJavaScript = new Function('a', 'b', `return ${text}`);
  let declined = 0;
  const property = fc.property(fc.tuple(operand, operand), (given) => {
    const circuit = new Circuit();
    const algebra = new Algebra(circuit);
    const inputs = Array.from({ length: VARIABLES }, () => circuit.is(circuit.addVariable(2), 1));
    const gates = [FALSE, TRUE, FALSE, FALSE, ...inputs, ...inputs.map((gate) => gate ^ 1)];
    const [a, b] = given.map((each, index) => {
      if ('atom' in each) return each.atom;
      const word = algebra.word(
        fromGates([...each.sources.map((at) => gates[at]), ...(each.isSigned ? [] : [FALSE])]),
      );
      return 'other' in each ? algebra.ite(circuit.and(inputs[index], inputs[5]), each.other, word) : word;
    });
    try {
      const [result, left, right] = [operate(algebra, a, b), a, b].map((value) => meanings(circuit, value));
      expect(result).toEqual(left.map((atom, at) => inJavaScript(atom, right[at])));
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      declined++;
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 80 });
  // Wide words are declined beside strings and fractions, and where the result need not be an integer.
  const mostDeclined = /\/|%|\*\*|min|max/.test(text) ? 50 : /^a ([-+*<>]|[<>=!]=) b/.test(text) ? 30 : 0;
  expect(declined).toBeLessThanOrEqual(mostDeclined);
});

test('a table gives its entries, and a linear one costs few gates', () => {
  const sizes = [
    (index) => ((index * 2654435761) % 1001) - 500,
    (index) => index ^ (index << 3) ^ (index << 5),
  ].map((entryAt) => {
    const circuit = new Circuit();
    const algebra = new Algebra(circuit);
    const index = algebra.word(
      fromGates([...Array.from({ length: VARIABLES }, () => circuit.is(circuit.addVariable(2), 1)), FALSE]),
    );
    expect(meanings(circuit, lookUp(algebra, index, entryAt).result)).toEqual(ASSIGNMENTS.map(entryAt));
    return circuit.size;
  });
  expect(sizes[1]).toBeLessThan(40);
});
