import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Circuit, not } from '../../../src/engine/compiler/circuit/circuit.ts';
import { Solver } from '../../../src/engine/compiler/circuit/solver.ts';

function holds(circuit, gate, values) {
  const truth = [false];
  const of = (edge) => truth[edge >> 1] !== Boolean(edge & 1);
  for (let node = 1; node <= gate >> 1; node++) {
    const literal = circuit.literals.get(node);
    truth[node] = literal
      ? ((literal.values >> BigInt(values[literal.variable])) & 1n) === 1n
      : of(circuit.left[node]) && of(circuit.right[node]);
  }
  return of(gate);
}

const assignments = (radices) =>
  radices.reduce(
    (all, radix) => all.flatMap((values) => Array.from({ length: radix }, (_, value) => [...values, value])),
    [[]],
  );

test('one solver answers question after question as trying every assignment does', async () => {
  const step = fc.tuple(fc.nat(3), fc.noBias(fc.nat()), fc.noBias(fc.nat()));
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 4, maxLength: 5 }),
    fc.array(step, { minLength: 60, maxLength: 80 }),
    (radices, steps) => {
      const circuit = new Circuit();
      const gates = radices.map((radix) => circuit.is(circuit.addVariable(radix), radix - 1));
      const [solver, all] = [new Solver(circuit), assignments(radices)];
      const pick = (number) => gates[(number >> 1) % gates.length] ^ (number & 1);
      for (const [kind, a, b] of steps) {
        const variable = a % radices.length;
        if (kind === 0) gates.push(circuit.literal(variable, BigInt(b % 2 ** radices[variable])));
        else if (kind < 3)
          gates.push(
            kind === 1 ? circuit.and(pick(a), pick(b)) : circuit.ite(pick(a), pick(b), not(pick(b))),
          );
        else {
          const asked = [pick(a), pick(b), gates.at(-1)];
          const satisfies = (values) => asked.every((gate) => holds(circuit, gate, values));
          const answer = solver.solve(asked);
          expect(answer === 'unsatisfiable' ? !all.some(satisfies) : satisfies(answer)).toBe(true);
        }
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('seven pigeons do not fit six holes, which a small budget cannot show', () => {
  const circuit = new Circuit();
  const pigeons = Array.from({ length: 7 }, () => circuit.addVariable(6));
  const apart = pigeons.flatMap((a) =>
    pigeons
      .slice(a + 1)
      .flatMap((b) =>
        [0, 1, 2, 3, 4, 5].map((hole) => not(circuit.and(circuit.is(a, hole), circuit.is(b, hole)))),
      ),
  );
  const solver = new Solver(circuit);
  expect([solver.solve([circuit.all(apart)], 10), solver.solve([circuit.all(apart)])]).toEqual([
    'unknown',
    'unsatisfiable',
  ]);
});
