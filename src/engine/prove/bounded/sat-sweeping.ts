// SAT sweeping (Kuehlmann; Mishchenko and others, "FRAIGs"): each gate in turn is merged with an earlier one that
// simulation cannot tell from it, once the solver has proved them equivalent. Where the model conforms, the oracle's gates
// give way to the model's, so every proof is about the last few gates only.
import { FALSE, nodeOf, not, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import { BudgetSpent, TOO_HARD } from '../budget.ts';
import { Layered, type Layer } from './layers.ts';
import { Supergates } from './supergates.ts';
import { Signatures } from './signatures.ts';

/** A pair of gates that takes more conflicts than its share is left apart. An output that does, or too many such pairs, ends the work. */
const MOST_CONFLICTS = { pair: 1000, output: 30_000 };
const MOST_LEFT_APART = 30;

export class SatSweeping {
  readonly layered: Layered;
  readonly #solver: Solver;
  readonly #signatures: Signatures;
  readonly #copies: Supergates;
  readonly #bits = new Map<number, Gate>();
  /** By node: the gate that stands for it. */
  readonly #merged: Gate[] = [FALSE];
  /** In the latest layer. */
  #leftApart = 0;

  constructor(source: Circuit, checkBudget: () => void) {
    this.layered = new Layered(checkBudget);
    this.#solver = new Solver(this.layered.circuit);
    this.#signatures = new Signatures(this.layered.circuit);
    this.#copies = new Supergates(
      source,
      (a, b) => this.#and(a, b),
      (node) => this.#bits.get(node) as Gate,
    );
  }

  /** Adds the next layer of the source, functionally reduced. */
  add(layer: Layer): Layer {
    this.#leftApart = 0;
    const copies = this.#copies;
    const before = this.layered.layers.at(-1)?.bits ?? [];
    layer.bits.forEach((bit, index) => {
      const copy = this.layered.addBit();
      this.#bits.set(nodeOf(bit), copy);
      this.#merged.push(copy);
      this.#signatures.addInput(nodeOf(copy), index < before.length ? nodeOf(before[index]) : undefined);
    });
    const [valid, ...outputs] = copies.copy([layer.valid, ...layer.outputs]);
    const added = { bits: copies.copy(layer.bits), valid, outputs };
    this.layered.layers.push(added);
    return added;
  }

  isSatisfiable(gate: Gate): boolean {
    return this.#signatures.isEverTrue(gate) || this.#inputsFor([gate]) !== undefined;
  }

  /** The bits of each event so far in the lexicographically least setting that satisfies one of some gates. There must be one. */
  leastSatisfying(gates: readonly Gate[]): boolean[][] {
    const chosen = [gates.reduce((a, b) => not(this.#and(not(a), not(b))))];
    let known = this.#inputsFor(chosen);
    return this.layered.layers.map(({ bits }) =>
      bits.map((bit) => {
        if (known?.has(bit)) known = this.#inputsFor([...chosen, not(bit)]) ?? known;
        const isSet = known?.has(bit) === true;
        chosen.push(isSet ? bit : not(bit));
        return isSet;
      }),
    );
  }

  /** Inputs that make some gates hold, whatever the others are. */
  #inputsFor(gates: readonly Gate[]): Set<Gate> | undefined {
    this.layered.circuit.checkBudget?.();
    const answer = this.#solver.justify(gates, MOST_CONFLICTS.output);
    if (answer === 'unknown') throw new BudgetSpent(TOO_HARD);
    return answer === 'unsatisfiable' ? undefined : new Set(answer);
  }

  #and(a: Gate, b: Gate): Gate {
    const gate = this.layered.circuit.and(a, b);
    if (nodeOf(gate) === this.#merged.length) this.#merged.push(this.#representativeOf(nodeOf(gate)));
    return this.#merged[nodeOf(gate)] ^ (gate & 1);
  }

  #representativeOf(node: number): Gate {
    for (let candidate; (candidate = this.#signatures.candidateFor(node)) !== undefined;) {
      const difference = this.#distinguish(node, candidate);
      if (difference === 'unsatisfiable') return candidate;
      if (difference === 'unknown') {
        if (++this.#leftApart > MOST_LEFT_APART) throw new BudgetSpent(TOO_HARD);
        return 2 * node;
      }
      this.#signatures.refine(difference);
      this.layered.circuit.checkBudget?.();
    }
    this.#signatures.addRepresentative(node);
    return 2 * node;
  }

  /** It asks about the node's operands, so that what the solver learns is still of use once the node is merged away. */
  #distinguish(node: number, other: Gate) {
    const a = this.layered.circuit.left[node];
    const b = this.layered.circuit.right[node];
    let answer = this.#solver.justify([a, b, not(other)], MOST_CONFLICTS.pair);
    if (answer === 'unsatisfiable') answer = this.#solver.justify([other, not(a)], MOST_CONFLICTS.pair);
    if (answer === 'unsatisfiable') answer = this.#solver.justify([other, not(b)], MOST_CONFLICTS.pair);
    return answer;
  }
}
