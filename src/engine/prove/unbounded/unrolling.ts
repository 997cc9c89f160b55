// Copies of the circuit of one step, one after another.
import { Circuit, FALSE, nodeOf, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import { Copies } from '../../compiler/circuit/copies.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import type { Unrolled } from '../../compiler/compile.ts';
import { declareInput, variablesOf, type Input } from '../../compiler/inputs.ts';
import { byName, inOrder, type Signals } from '../../results/signals.ts';
import type { Subject } from '../../subject/contract.ts';
import type { StepCircuit } from './step-circuit.ts';

export class Unrolling {
  readonly circuit: Circuit;
  readonly solver: Solver;
  #state: Gate[];

  constructor(
    private readonly step: StepCircuit,
    from: 'the start' | 'any state',
  ) {
    this.circuit = new Circuit(step.circuit.checkBudget);
    this.solver = new Solver(this.circuit);
    this.#state = step.latches.map(() => (from === 'the start' ? FALSE : this.circuit.addBit()));
  }

  /** Adds a step, and gives its copies of some gates. Its inputs are free, unless `inputFor` says what they are. */
  extend(wanted: readonly Gate[], inputFor: (input: Gate) => Gate = () => this.circuit.addBit()): Gate[] {
    const { circuit: source, inputs, latches } = this.step;
    const copies = new Copies(source);
    latches.forEach(({ gate }, index) => copies.set(nodeOf(gate), this.#state[index]));
    for (const { gate } of inputs) copies.set(nodeOf(gate), inputFor(gate));
    const copied = copies.fill([...wanted, ...latches.map(({ next }) => next)], (node) =>
      this.circuit.and(copies.of(source.left[node]), copies.of(source.right[node])),
    );
    this.#state = copied.splice(wanted.length);
    return copied;
  }
}

/**
 * The subject's sequences, each event with its true index. Every event adds the same number of gates, where compiling
 * it afresh would add some for each position that the state can record. The outputs mean nothing after an error.
 */
export class UnrolledSteps implements Unrolled {
  readonly circuit: Circuit;
  readonly inputs: Input[] = [];
  readonly outputs: Signals<Gate>[] = [];
  readonly #unrolling: Unrolling;

  constructor(
    readonly subject: Subject,
    private readonly step: StepCircuit,
  ) {
    this.#unrolling = new Unrolling(step, 'the start');
    this.circuit = this.#unrolling.circuit;
  }

  extend(): Signals<Gate> {
    const { eventBits, indexBits, outputs } = this.step;
    const position = this.inputs.length;
    const input = declareInput(this.subject.space.alphabets[position], this.circuit);
    const given = new Map(indexBits.map((gate, place) => [gate, (position / 2 ** place) & 1 ? TRUE : FALSE]));
    for (const [index, variable] of variablesOf(input).entries()) {
      const bits = eventBits[Math.min(position, eventBits.length - 1)][index];
      bits.forEach((gate, place) => given.set(gate, this.#bitOf(variable, bits.length - 1 - place)));
    }
    const copied = this.#unrolling.extend(inOrder(outputs), (gate) => given.get(gate) ?? FALSE);
    const signals = byName(copied, this.subject);
    this.inputs.push(input);
    this.outputs.push(signals);
    return signals;
  }

  #bitOf(variable: number, place: number): Gate {
    const { circuit } = this;
    const table = Array.from({ length: circuit.radices[variable] }, (_, value) => (value >> place) & 1);
    return circuit.literal(variable, BigInt(`0b${table.reverse().join('')}`));
  }
}
