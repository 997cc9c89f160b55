import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random.ts';
import {
  Circuit,
  FALSE,
  nodeOf,
  not,
  TRUE,
  type Gate,
} from '../../../src/engine/compiler/circuit/circuit.ts';
import { buildKernel } from '../../../src/engine/kernel/build.ts';
import { findCompiler } from '../../../src/engine/kernel/c-compiler.ts';
import { digitsOf, product } from '../../../src/engine/kernel/digits.ts';
import { Kernel } from '../../../src/engine/kernel/kernel.ts';
import { nativeTarget } from '../../../src/engine/kernel/native-target.ts';
import type { Target } from '../../../src/engine/kernel/target.ts';
import { rolled, unroll } from '../../../src/engine/kernel/unroll.ts';
import { wasmTarget } from '../../../src/engine/kernel/wasm-target.ts';

const COUNTED = 4;

/** A circuit over some variables, with its digits, and with its outputs at each rank worked out gate by gate. */
function randomCircuit(seed: string, radices: readonly number[], size: number) {
  const draw = seededRandom(seed);
  const below = (bound: number) => Number(draw(BigInt(bound)));
  const circuit = new Circuit();
  const inputs = radices.map((radix) => ({
    domain: { kind: 'choice' as const, values: Array.from({ length: radix }, (_, value) => value) },
    variable: circuit.addVariable(radix),
    parts: [],
  }));
  const gates = radices.flatMap((radix, variable) =>
    [0, 1, 2].map(() => circuit.literal(variable, draw(1n << BigInt(radix)))),
  );
  const pick = () => gates[below(gates.length)] ^ below(2);
  for (let made = 0; made < size; made++) {
    circuit.side = below(2);
    const [a, b, c] = [pick(), pick(), pick()];
    const shapes = [() => circuit.and(a, b), () => circuit.ite(a, not(b), b), () => circuit.ite(a, b, c)];
    gates.push(shapes[below(3)]());
  }
  const parity = gates.slice(-size / 4).reduce((a, b) => circuit.ite(a, not(b), b));
  const rare = circuit.all(radices.slice(1).map((radix, index) => circuit.is(index + 1, below(radix))));
  const outputs = [parity, pick(), [TRUE, FALSE, gates[0]][below(3)], pick(), rare, pick(), FALSE];

  const cone = circuit.cone(outputs);
  const values = new Uint8Array(circuit.size);
  const holds = (gate: Gate) => values[nodeOf(gate)] ^ (gate & 1);
  const digits = digitsOf(circuit, inputs);
  const strides = digits.map((_, index) => product(digits.slice(index + 1)));
  const byRank = Array.from({ length: product(digits) }, (_, rank) => {
    for (const node of cone) {
      const literal = circuit.isAnd(node) ? undefined : circuit.literals.get(node);
      const value = literal && Math.floor(rank / strides[literal.variable]) % radices[literal.variable];
      values[node] = literal
        ? Number((literal.values >> BigInt(value ?? 0)) & 1n)
        : holds(circuit.left[node]) & holds(circuit.right[node]);
    }
    return outputs.map(holds);
  });
  return { circuit, digits, outputs, byRank, below };
}

/** Of the columns that are not counted, it matters only whether they ever hold. */
const essence = (totals: ArrayLike<number>) =>
  Array.from(totals, (total, index) => (index <= COUNTED ? total : Math.sign(total)));

const portable = (vectorBytes: number) =>
  nativeTarget({ ...findCompiler(), vectorBytes, hasTernaryLogic: false });

describe.each<[string, () => Target]>([
  ['WebAssembly', () => wasmTarget()],
  ['WebAssembly of four slices', () => wasmTarget(4)],
  ["this processor's vectors", () => nativeTarget(findCompiler())],
  ['portable C', () => portable(16)],
])('a kernel in %s', (_, targetOf) => {
  test.each([
    { radices: [3], size: 8, budget: 0, lanes: 128 },
    { radices: [5, 3, 7, 2, 3, 5], size: 60, budget: 0, lanes: 200 },
    { radices: [3, 5, 7, 3, 2, 3, 4], size: 40, budget: 1500, lanes: 100 },
    { radices: [2, 3, 11, 13, 1, 3, 2], size: 120, budget: 2500, lanes: 4096 },
    { radices: [3, 5, 256], size: 2000, budget: 0, lanes: 600 },
    { radices: [2, 4099], size: 40, budget: 0, lanes: 256 },
  ])('counts any range as the circuit does: %j', ({ radices, size, budget, lanes }) => {
    const { circuit, digits, outputs, byRank, below } = randomCircuit(radices.join(), radices, size);
    const rows = unroll(circuit, rolled(circuit, outputs), digits, { budget, span: 100 });
    expect(rows.rows.length > 1).toBe(budget > 0);
    const image = buildKernel(circuit, digits, rows, { counted: COUNTED, lanes, target: targetOf() });
    const kernel = new Kernel(image);
    const steps = byRank.length / image.alignment;
    for (let trial = 0; trial < 30; trial++) {
      const first = trial === 0 ? 0 : below(steps);
      const last = trial === 0 ? steps : first + below(Math.min(steps - first, trial % 2 ? 4 : steps) + 1);
      const [from, to] = [first * image.alignment, last * image.alignment];
      const totals = new Float64Array(outputs.length + 1);
      kernel.count(from, to, totals);
      const range = byRank.slice(from, to);
      const expected = outputs.map((_, column) => range.reduce((sum, row) => sum + row[column], 0));
      expect(essence(totals), `${from} to ${to}`).toEqual(essence([to - from, ...expected]));
    }
  });
});

test('a kernel may have more operations than one WebAssembly function can hold', () => {
  const circuit = new Circuit();
  const inputs = [0, 1].map(() => ({
    domain: { kind: 'choice' as const, values: [0, 1, 2] },
    variable: circuit.addVariable(3),
    parts: [],
  }));
  // Each step turns (a, b) into (b, a xor b), and every third step comes back to the start.
  let [a, b] = [circuit.is(0, 1), not(circuit.is(1, 1))];
  for (let step = 0; step < 270_000; step++) {
    circuit.side = step;
    [a, b] = [b, circuit.ite(a, not(b), b)];
  }
  const rows = rolled(circuit, [a, b]);
  expect(rows.cone.length).toBeGreaterThan(250_000);
  const options = { counted: 2, lanes: 128, target: wasmTarget() };
  const totals = new Float64Array(3);
  new Kernel(buildKernel(circuit, digitsOf(circuit, inputs), rows, options)).count(0, 9, totals);
  expect([...totals]).toEqual([9, 3, 6]);
});
