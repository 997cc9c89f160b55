// The comparison in the binary AIGER format, for an outside checker. Nothing of the prover's reasoning is in it.
import { badInput } from '../../base/errors.ts';
import { FALSE, nodeOf, type Gate } from '../compiler/circuit.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import type { Subject } from '../subject/contract.ts';
import { findingsAmong } from '../results/signals.ts';
import { Encoding } from './encoding.ts';

/** Its one output holds exactly when some prefix of the sequence that the inputs spell mismatches or throws. */
export function aigerOf(subject: Subject): Uint8Array {
  const compiled = unlessDeclined(() => {
    const encoding = new Encoding(subject);
    const layers = [...encoding.layers()];
    return {
      encoding,
      layers,
      output: encoding.layered.circuit.any(layers.flatMap(({ outputs }) => findingsAmong(outputs))),
    };
  });
  if (typeof compiled === 'string')
    throw badInput(`suite ${subject.suite.name} has no circuit: the compiler declines ${compiled}`);
  const { encoding, layers, output } = compiled;
  const { circuit } = encoding.layered;
  const inputs = layers.flatMap(({ bits }) => bits.map(nodeOf));
  const ands = circuit.cone([output]).filter((node) => circuit.isAnd(node));
  const numbers = new Map([nodeOf(FALSE), ...inputs, ...ands].map((node, number) => [node, number]));
  const literalOf = (gate: Gate) => (numbers.get(nodeOf(gate)) ?? 0) * 2 + (gate & 1);

  // Each gate is two differences between literals, seven bits to a byte.
  const bytes: number[] = [];
  for (const node of ands) {
    const [lesser, greater] = [circuit.left[node], circuit.right[node]].map(literalOf).sort((a, b) => a - b);
    for (let delta of [literalOf(node * 2) - greater, greater - lesser]) {
      for (; delta >= 0x80; delta >>>= 7) bytes.push((delta & 0x7f) | 0x80);
      bytes.push(delta);
    }
  }
  const names = layers
    .flatMap((_, position) => encoding.namesOf(position))
    .map((name, index) => `i${index} ${name.replace(/[^!-~]/g, '_')}\n`);
  const header = `aig ${inputs.length + ands.length} ${inputs.length} 0 1 ${ands.length}\n${literalOf(output)}\n`;
  return Buffer.concat([
    Buffer.from(header),
    Buffer.from(bytes),
    Buffer.from(`${names.join('')}o0 finding\n`),
  ]);
}
