// Symbolic reachability on a layered circuit, by one image computation for each event. The state after an event is the values of the signals that
// later gates read. Signals that are equal in every reachable state are merged (signal correspondence).
import { FALSE, isNegated, nodeOf, TRUE, type Gate } from '../../compiler/circuit/circuit.ts';
import { ONE, ZERO, type Diagrams, type Node } from '../diagrams/diagrams.ts';
import type { Layer, Layered } from './layers.ts';
import { orderVariables, type Use } from '../diagrams/order.ts';
import { exists } from '../diagrams/products.ts';

export type Role = 'state' | 'event' | 'next' | 'unused';

/** One event's effect, as diagrams over the state before it, its bits and the state after it. */
export interface Transition {
  /** What the variable at each level is. */
  readonly roles: readonly Role[];
  /** The level of each of the event's bits. */
  readonly bits: readonly number[];
  /** From the level of each variable of the last transition's next state to its level here. */
  readonly carried: ReadonlyMap<number, number>;
  /** Holds for a state that can be reached, a valid event, and the state that follows. */
  readonly relation: Node;
  /** Where each output holds, among those states and events. */
  readonly outputs: readonly Node[];
}

export const having = ({ roles }: Pick<Transition, 'roles'>, ...wanted: Role[]) =>
  roles.map((role) => wanted.includes(role));

export class Traversal {
  /** Each gate that was found equal to a constant or to an earlier gate. */
  readonly equals = new Map<number, Gate>();
  /** For each event, the nodes that belong to it. */
  readonly #gates: number[][];
  readonly #lastUse: Int32Array;
  /** The signals that are still to be read, each as a constant or as the variable of a representative. */
  #signals = new Map<number, Gate>();
  /** The level of each representative, in `#reachable`. */
  #levels = new Map<number, number>();
  #reachable = ONE;

  constructor(
    private readonly layered: Layered,
    private readonly layers: readonly Layer[],
    private readonly diagrams: Diagrams,
  ) {
    const { circuit } = layered;
    this.#gates = layers.map(() => []);
    this.#lastUse = new Int32Array(circuit.size);
    const use = (gate: Gate, time: number) =>
      (this.#lastUse[nodeOf(gate)] = Math.max(this.#lastUse[nodeOf(gate)], time));
    for (const node of circuit.cone(layers.flatMap(({ valid, outputs }) => [valid, ...outputs]))) {
      const time = layered.timeOf(node * 2);
      this.#gates[time].push(node);
      use(circuit.left[node], time);
      use(circuit.right[node], time);
    }
    layers.forEach(({ outputs }, time) => outputs.forEach((output) => use(output, time)));
  }

  *transitions(): Generator<Transition> {
    for (const time of this.layers.keys()) yield this.#advance(time);
  }

  /** What each gate of an event reads of some variables. A signal's own variable is the negative of its number. */
  #usesOf(time: number, variables: readonly number[], surviving: readonly number[]): Use[] {
    const { left, right } = this.layered.circuit;
    const masks = new Map(variables.map((variable, index) => [variable, 1n << BigInt(index)]));
    const maskOf = (gate: Gate) => masks.get(nodeOf(this.#signals.get(nodeOf(gate)) ?? gate)) ?? 0n;
    for (const node of this.#gates[time])
      if (this.layered.circuit.isAnd(node)) masks.set(node, maskOf(left[node]) | maskOf(right[node]));
    const readsOf = (mask: bigint) => {
      const digits = mask.toString(2);
      return variables.filter((_, index) => digits[digits.length - 1 - index] === '1');
    };
    return [
      ...surviving.map((node) => ({ own: -node, reads: readsOf(maskOf(node * 2)) })),
      ...[...new Set(masks.values())].map((mask) => ({ reads: readsOf(mask) })),
    ];
  }

  #advance(time: number): Transition {
    const { diagrams } = this;
    const { left, right } = this.layered.circuit;
    const { bits, valid, outputs } = this.layers[time];
    const surviving = [...this.#signals.keys(), ...this.#gates[time]]
      .filter((node) => this.#lastUse[node] > time)
      .sort((a, b) => a - b);

    const variables = [...this.#levels.keys(), ...bits.map(nodeOf)];
    const order = orderVariables(variables, this.#usesOf(time, variables, surviving));
    const levels = new Map(order.map((variable, level) => [variable, level]));
    const levelOf = (variable: number) => levels.get(variable) ?? 0;
    const roles = order.map((variable): Role =>
      variable < 0 ? 'unused' : this.#levels.has(variable) ? 'state' : 'event',
    );
    const carried = new Map([...this.#levels].map(([signal, level]) => [level, levelOf(signal)]));

    const reachable = diagrams.import(diagrams, this.#reachable, (level) => carried.get(level) ?? 0);
    const functions = new Map(
      variables.map((variable) => [
        variable,
        diagrams.constrain(diagrams.variable(levelOf(variable)), reachable),
      ]),
    ).set(0, ZERO);
    const functionOf = (gate: Gate): Node => {
      const meant = (this.#signals.get(nodeOf(gate)) ?? gate & ~1) ^ (gate & 1);
      const node = functions.get(nodeOf(meant)) ?? ZERO;
      return isNegated(meant) ? diagrams.not(node) : node;
    };
    for (const node of this.#gates[time])
      if (this.layered.circuit.isAnd(node))
        functions.set(node, diagrams.and(functionOf(left[node]), functionOf(right[node])));
    const possible = diagrams.and(reachable, functionOf(valid));

    const representatives = new Map<Node, Gate>([
      [ZERO, FALSE],
      [ONE, TRUE],
    ]);
    const signals = new Map<number, Gate>();
    const definitions: [level: number, value: Node][] = [];
    for (const node of surviving) {
      const value = functionOf(node * 2);
      const equal = representatives.get(value);
      signals.set(node, equal ?? node * 2);
      if (equal === undefined) {
        representatives.set(value, node * 2).set(diagrams.not(value), node * 2 + 1);
        definitions.push([levelOf(-node), value]);
        roles[levelOf(-node)] = 'next';
      } else if (this.layered.timeOf(node * 2) === time) this.equals.set(node, equal);
    }
    const holding = outputs.map((output) => diagrams.and(possible, functionOf(output)));
    outputs.forEach((output) => {
      const equal = representatives.get(functionOf(output));
      if (equal !== undefined && nodeOf(equal) < nodeOf(output) && this.layered.timeOf(output) === time)
        this.equals.set(nodeOf(output), equal ^ (output & 1));
    });

    const relation = definitions
      .sort(([a], [b]) => a - b)
      .reduce(
        (all, [level, value]) =>
          diagrams.and(all, diagrams.ite(value, diagrams.variable(level), diagrams.node(level, ONE, ZERO))),
        possible,
      );
    this.#reachable = exists(diagrams, relation, having({ roles }, 'state', 'event'));
    this.#signals = signals;
    this.#levels = new Map(
      surviving.filter((node) => signals.get(node) === node * 2).map((node) => [node, levelOf(-node)]),
    );
    return { roles, bits: bits.map((bit) => levelOf(nodeOf(bit))), carried, relation, outputs: holding };
  }
}
