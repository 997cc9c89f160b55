// The comparison in the binary AIGER format, for an outside checker. Nothing of the prover's reasoning is in it.
import { badInput } from '../../base/errors.ts';
import { FALSE, nodeOf, type Circuit, type Gate } from '../compiler/circuit/circuit.ts';
import { Compilation } from '../compiler/compile.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import { findingsAmong } from '../results/signals.ts';
import type { Subject } from '../subject/contract.ts';
import { Encoding } from './bounded/encoding.ts';

/** A circuit over bits with one output. Every latch begins false. */
export interface Netlist {
  readonly circuit: Circuit;
  readonly inputs: readonly { readonly gate: Gate; readonly name: string }[];
  readonly latches: readonly { readonly gate: Gate; readonly next: Gate }[];
  readonly finding: Gate;
}

/** Its output holds exactly when some prefix of the sequence that the inputs spell mismatches or throws. */
export function unrolledNetlistOf(subject: Subject): Netlist {
  const encoding = new Encoding(new Compilation(subject));
  const layers = [...encoding.layers()];
  const { circuit } = encoding.layered;
  return {
    circuit,
    inputs: encoding.namedBits(),
    latches: [],
    finding: circuit.any(layers.flatMap(({ outputs }) => findingsAmong(outputs))),
  };
}

export function aigerOf({ suite }: Subject, compile: () => Netlist): Uint8Array {
  const netlist = unlessDeclined(compile);
  if (typeof netlist === 'string')
    throw badInput(`suite ${suite.name} has no circuit: the compiler declines ${netlist}`);
  const { circuit, inputs, latches, finding } = netlist;
  const roots = [...latches.map(({ next }) => next), finding];
  const ands = circuit.cone(roots).filter((node) => circuit.isAnd(node));
  const nodes = [nodeOf(FALSE), ...[...inputs, ...latches].map(({ gate }) => nodeOf(gate)), ...ands];
  const numbers = new Map(nodes.map((node, number) => [node, number]));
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
  const header = `aig ${nodes.length - 1} ${inputs.length} ${latches.length} 1 ${ands.length}\n${roots.map(literalOf).join('\n')}\n`;
  const names = inputs.map(({ name }, index) => `i${index} ${name.replace(/[^!-~]/g, '_')}\n`);
  return Buffer.concat([
    Buffer.from(header),
    Buffer.from(bytes),
    Buffer.from(`${names.join('')}o0 finding\n`),
  ]);
}
