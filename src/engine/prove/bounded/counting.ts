// Counts sequences by carrying, from event to event, how many of them lead to each state. The numbers are the leaves of an
// algebraic decision diagram, in which states that differ only by a permutation of like parts share their nodes.
import { isDeepStrictEqual } from 'node:util';
import { sizeOf } from '../../domain/rank.ts';
import type { Subject } from '../../subject/contract.ts';
import { withoutAbsorbing } from './absorbing.ts';
import type { Budget } from '../budget.ts';
import { Diagrams, LEAF, ONE, ZERO, type Node } from '../diagrams/diagrams.ts';
import type { Layered } from './layers.ts';
import { sumWhere } from '../diagrams/products.ts';
import { having, Traversal, type Transition } from './traversal.ts';

/** One event's matrix-vector product, and the additions of leaves that it came to. */
class Product {
  /** The numbers change at every event, so each product has its own diagrams and the old are let go. */
  readonly #diagrams: Diagrams;
  readonly #before: Node;
  readonly #after: Node;
  readonly #outputs: Node[];
  /** See `Diagrams.additions`. */
  readonly #additions: number[] = [];
  /** By the index of a leaf: the number that it stands for, after the latest repetition. */
  #values: (bigint | undefined)[] | undefined;
  #feeds: Map<Node, Node> | false | undefined;

  constructor(
    private readonly transition: Transition,
    shapes: Diagrams,
    previous: Product | undefined,
    budget: Budget,
  ) {
    const diagrams = (this.#diagrams = new Diagrams(budget.check, previous && previous.#diagrams.size));
    this.#before = previous
      ? diagrams.import(previous.#diagrams, previous.#after, this.#carry, previous.#valueOf)
      : ONE;
    diagrams.additions = this.#additions;
    const removed = having(transition, 'state', 'event');
    const sum = (where: Node) =>
      sumWhere(
        diagrams,
        this.#before,
        diagrams.import(shapes, where, (level) => level),
        removed,
      );
    this.#outputs = transition.outputs.map(sum);
    this.#after = sum(transition.relation);
  }

  get counts(): bigint[] {
    return this.#outputs.map(this.#valueOf);
  }

  /**
   * Takes the next event by the same additions on the new numbers, which needs no diagram to be built. That is exact
   * if the transition is the same and all the sums that were equal still are, and it says whether they are.
   */
  repeatFor(transition: Transition): boolean {
    if (!isDeepStrictEqual(transition, this.transition)) return false;
    this.#feeds ??= this.#matchLeaves();
    if (!this.#feeds) return false;
    const diagrams = this.#diagrams;
    const additions = this.#additions;
    const values = new Array<bigint | undefined>(diagrams.leaves);
    for (const [before, after] of this.#feeds) values[diagrams.indexOf(before)] = this.#valueOf(after);
    for (let at = 0; at < additions.length; at += 3) {
      const sum = (values[additions[at]] as bigint) + (values[additions[at + 1]] as bigint);
      if ((values[additions[at + 2]] ??= sum) !== sum) return false;
    }
    this.#values = values;
    return true;
  }

  readonly #carry = (level: number) => this.transition.carried.get(level) ?? 0;

  readonly #valueOf = (leaf: Node) =>
    this.#values?.[this.#diagrams.indexOf(leaf)] ?? this.#diagrams.value(leaf);

  /** For each leaf of the vector before, the leaf in its place in the vector after, if the two have one shape. */
  #matchLeaves(): Map<Node, Node> | false {
    const diagrams = this.#diagrams;
    const matches = new Map([[ZERO, ZERO]]);
    const match = (before: Node, after: Node): boolean => {
      if (matches.has(before)) return matches.get(before) === after;
      matches.set(before, after);
      const level = diagrams.level(before);
      if (level !== diagrams.level(after)) return false;
      return (
        level === LEAF ||
        (match(diagrams.low(before), diagrams.low(after)) &&
          match(diagrams.high(before), diagrams.high(after)))
      );
    };
    return (
      match(this.#before, diagrams.import(diagrams, this.#after, this.#carry)) &&
      new Map([...matches].filter(([node]) => diagrams.level(node) === LEAF))
    );
  }
}

function* countsAlong(
  traversed: readonly Transition[],
  shapes: Diagrams,
  { space }: Subject,
  budget: Budget,
): Generator<bigint[]> {
  const transitions = withoutAbsorbing(shapes, traversed);
  let product: Product | undefined;
  // For each output, the sequences that have reached an absorbing state in which it holds.
  let absorbed = traversed.at(0)?.outputs.map(() => 0n) ?? [];
  for (const [position, transition] of transitions.entries()) {
    if (!product?.repeatFor(transition)) product = new Product(transition, shapes, product, budget);
    const { counts } = product;
    const extended = absorbed.map((count) => count * sizeOf(space.alphabets[position]));
    yield extended.map((count, output) => count + counts[output]);
    absorbed = extended.map((count, output) => count + counts[extended.length + output]);
  }
}

/** For each length that the budget allows, on how many sequences each output holds. */
export function countOutputs(layered: Layered, subject: Subject, budget: Budget): bigint[][] {
  const shapes = new Diagrams(budget.check);
  const traversed = budget.gather(0.7, new Traversal(layered, layered.layers, shapes).transitions());
  return budget.gather(1, countsAlong(traversed, shapes, subject, budget));
}
