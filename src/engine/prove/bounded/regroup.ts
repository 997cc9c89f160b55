// An oracle searches the whole history afresh after each event, so its gates reach far into the past. This
// regroups them so that the past is combined first: "none of 0..n" becomes "none of 0..n−1, and not n".
// What the future needs to know of a prefix is then a few signals, and these are the state that is traversed.
import { FALSE, isNegated, nodeOf, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import type { Budget } from '../budget.ts';
import { Diagrams, LEAF, ONE, ZERO, type Node } from '../diagrams/diagrams.ts';
import { Copies } from '../../compiler/circuit/copies.ts';
import { Layered, type Layer } from './layers.ts';

/** A gate as a function of other gates, with later ones tested first. */
interface Formula {
  readonly node: Node;
  /** The signals from earlier events that its copy reads. */
  readonly reads: ReadonlySet<number>;
  /** Whether the original reaches past the event before its own. */
  readonly isFar: boolean;
}

const ATOMS_PER_EVENT = 2 ** 21;
/** A formula with more nodes than this for each event so far is left as the gates that it was. */
const MOST_NODES_PER_EVENT = 512;

export class Regrouping {
  readonly layered = new Layered();
  readonly #diagrams: Diagrams;
  readonly #formulas = new Map<number, Formula>();
  readonly #levels = new Map<number, number>();
  readonly #atoms = new Map<number, Gate>();
  readonly #atomCounts: number[] = [];
  readonly #gates = new Map<Node, Gate>([
    [ZERO, FALSE],
    [ONE, TRUE],
  ]);
  readonly #sizeBounds = [0, 0];

  constructor(
    private readonly source: Layered,
    budget: Budget,
  ) {
    this.#diagrams = new Diagrams(budget.check);
  }

  *layers(layers: Iterable<Layer>): Generator<Layer> {
    const copies = new Copies(this.source.circuit);
    for (const layer of layers) yield this.layered.addCopy(layer, copies, (node) => this.#copy(node, copies));
  }

  #copy(node: number, copies: Copies): Gate {
    const { source, layered } = this;
    const time = source.timeOf(node * 2);
    const operands = [source.circuit.left[node], source.circuit.right[node]];
    const plain = layered.circuit.and(copies.of(operands[0]), copies.of(operands[1]));
    const looksBack = operands.some((operand) => source.timeOf(operand) < time);
    if (!looksBack && !operands.some((operand) => this.#formulas.has(nodeOf(operand)))) return plain;

    const reads = new Set<number>();
    const [a, b] = operands.map((operand) => {
      const isEarlier = source.timeOf(operand) < time;
      const formula = isEarlier ? undefined : this.#formulas.get(nodeOf(operand));
      if (isEarlier) reads.add(nodeOf(copies.of(operand)));
      if (!formula) return this.#atom(copies.of(operand));
      formula.reads.forEach((signal) => reads.add(signal));
      return isNegated(operand) ? this.#diagrams.not(formula.node) : formula.node;
    });
    const isFar = operands.some(
      (operand) =>
        source.timeOf(operand) < time - 1 ||
        (source.timeOf(operand) === time && this.#formulas.get(nodeOf(operand))?.isFar),
    );
    const formula = this.#diagrams.and(a, b);
    if (this.#isLargerThan(MOST_NODES_PER_EVENT * (time + 1), formula)) return plain;
    const regrouped = this.#readsOf(formula, time);
    const isBetter = regrouped.size < reads.size;
    // A long search can get worse for a few gates before it gets better.
    if (looksBack || isBetter || (isFar && regrouped.size <= 2 * reads.size + 2))
      this.#formulas.set(node, { node: formula, reads: isBetter ? regrouped : reads, isFar });
    return isBetter ? this.#gateOf(formula) : plain;
  }

  #atom(gate: Gate): Node {
    if (gate === FALSE || gate === TRUE) return gate === TRUE ? ONE : ZERO;
    let level = this.#levels.get(nodeOf(gate));
    if (level === undefined) {
      const time = this.layered.timeOf(gate);
      this.#atomCounts[time] = (this.#atomCounts.at(time) ?? 0) + 1;
      level = LEAF - time * ATOMS_PER_EVENT - this.#atomCounts[time];
      this.#levels.set(nodeOf(gate), level);
      this.#atoms.set(level, gate & ~1);
    }
    return isNegated(gate) ? this.#diagrams.node(level, ONE, ZERO) : this.#diagrams.variable(level);
  }

  /** The signals that a formula needs of the past: what is left of it once this event's gates are known. */
  #readsOf(formula: Node, time: number): Set<number> {
    const reads = new Set<number>();
    const visited = new Set([formula]);
    for (const node of visited) {
      const level = this.#diagrams.level(node);
      if (level < LEAF - time * ATOMS_PER_EVENT)
        visited.add(this.#diagrams.low(node)).add(this.#diagrams.high(node));
      else if (level !== LEAF) reads.add(nodeOf(this.#gateOf(node)));
    }
    return reads;
  }

  #isLargerThan(most: number, formula: Node): boolean {
    const diagrams = this.#diagrams;
    const bounds = this.#sizeBounds;
    // A node is no larger than its two branches together, and only if that is too much is it measured.
    for (let node = bounds.length; node < diagrams.size; node++)
      bounds.push(Math.min(1 + bounds[diagrams.low(node)] + bounds[diagrams.high(node)], node));
    if (bounds[formula] <= most) return false;
    const visited = new Set([formula]);
    for (const node of visited)
      if (node > ONE && visited.size <= most) visited.add(diagrams.low(node)).add(diagrams.high(node));
    if (visited.size <= most) bounds[formula] = visited.size;
    return visited.size > most;
  }

  #gateOf(formula: Node): Gate {
    const diagrams = this.#diagrams;
    let gate = this.#gates.get(formula);
    if (gate === undefined) {
      const test = this.#atoms.get(diagrams.level(formula)) ?? FALSE;
      gate = this.layered.circuit.ite(
        test,
        this.#gateOf(diagrams.high(formula)),
        this.#gateOf(diagrams.low(formula)),
      );
      this.#gates.set(formula, gate).set(diagrams.not(formula), gate ^ 1);
    }
    return gate;
  }
}
