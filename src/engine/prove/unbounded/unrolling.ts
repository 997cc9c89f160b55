import { Circuit, FALSE, nodeOf, type Gate } from '../../compiler/circuit/circuit.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import { Copies } from '../bounded/layers.ts';
import type { StepCircuit } from './step-circuit.ts';

/** Copies of a step, one after another, and a solver for questions about them. */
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
    this.#state = step.latches.map(() => (from === 'the start' ? FALSE : this.#newBit()));
  }

  /** Adds a step, and gives its copies of some gates. */
  extend(wanted: readonly Gate[]): Gate[] {
    const { circuit: source, inputs, latches } = this.step;
    const copies = new Copies(source);
    latches.forEach(({ gate }, index) => copies.set(nodeOf(gate), this.#state[index]));
    for (const { gate } of inputs) copies.set(nodeOf(gate), this.#newBit());
    const copied = copies.fill([...wanted, ...latches.map(({ next }) => next)], (node) =>
      this.circuit.and(copies.of(source.left[node]), copies.of(source.right[node])),
    );
    this.#state = copied.splice(wanted.length);
    return copied;
  }

  #newBit(): Gate {
    return this.circuit.is(this.circuit.addVariable(2), 1);
  }
}
