import { array, choice, range, record, union } from 'stepsweep';
import { expect, test } from 'vitest';
import { Circuit } from '../../../src/engine/compiler/circuit/circuit.ts';
import { assign, declareInput, eventOf, valueOf } from '../../../src/engine/compiler/inputs.ts';
import { Machine } from '../../../src/engine/compiler/language/machine.ts';
import { Simulation } from '../../../src/engine/compiler/circuit/simulation.ts';
import { sizeOf, unrank } from '../../../src/engine/domain/rank.ts';
import { differenceOf } from '../../support/generated/same-state.ts';

test.each([
  [
    'nested unions',
    union(
      choice(null, 'a'),
      record({ n: union(range(0, 2), choice('b'), array(range(0, 1), 2)) }),
      range(5, 6),
    ),
  ],
  ['a word among other options', union(choice('a', 'b'), range(-600, 600), choice(null))],
])('the variables of %s spell each event', (_, domain) => {
  const circuit = new Circuit();
  const { flow, host } = new Machine(circuit, []);
  const input = declareInput(domain, flow.circuit);
  const value = valueOf(input, flow, host);
  for (let rank = 0n; rank < sizeOf(domain); rank++) {
    const setting = [];
    assign(input, rank, setting);
    const simulation = new Simulation(circuit, [setting]);
    expect(eventOf(input, setting)).toEqual(unrank(domain, rank));
    expect(differenceOf(value, unrank(domain, rank), (gate) => simulation.holds(gate, 0))).toBeUndefined();
  }
});
