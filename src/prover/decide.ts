// Decides whether any sequence up to a bound mismatches, and counts them all, without running any. docs/prove.md has the method.
import { nodeOf, FALSE, type Gate } from '../compiler/circuit.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import type { History } from '../domain/space.ts';
import type { Subject } from '../subjects/subject.ts';
import { Budget, type Limits } from './budget.ts';
import { countOutputs } from './counting.ts';
import { Diagrams, ZERO } from './diagrams.ts';
import { byMeaning, Encoding } from './encoding.ts';
import { Copies, Layered, type Layer } from './layers.ts';
import { Regrouping } from './regroup.ts';
import { Walk, type Transition } from './walk.ts';
import { firstWitness } from './witness.ts';

export interface Decision {
  /** The length up to which every sequence has been decided. */
  readonly decidedTo: number;
  /** The first sequence, in enumeration order, that mismatches or throws. */
  readonly counterexample?: History;
  /** The fields that differ on some sequence. */
  readonly differing: readonly string[];
  /** From length 1, for as far as the counting got. */
  readonly counts: readonly ReturnType<typeof byMeaning<bigint>>[];
  /** Why the bound was not reached. */
  readonly shortage?: string;
  /** What the reduced circuit says of each prefix of a sequence, given by the ranks of its events. */
  readonly evaluate: (ranks: readonly bigint[]) => ReturnType<typeof byMeaning<boolean>>[];
}

/** The circuit with each gate replaced by the one that it was found equal to, and only its first outputs. */
function reduce(
  layered: Layered,
  layers: readonly Layer[],
  equals: ReadonlyMap<number, Gate>,
  outputs: number,
): Layered {
  const { left, right } = layered.circuit;
  const [reduced, copies] = [new Layered(), new Copies(layered.circuit)];
  const operandsOf = (node: number) =>
    equals.has(node) ? [equals.get(node) ?? FALSE] : [left[node], right[node]];
  for (const layer of layers) {
    const copy = (node: number) => reduced.circuit.all(operandsOf(node).map((operand) => copies.of(operand)));
    copies.addLayer(reduced, { ...layer, outputs: layer.outputs.slice(0, outputs) }, copy, operandsOf);
  }
  return reduced;
}

function evaluate({ circuit, layers }: Layered, events: readonly (readonly boolean[])[]): boolean[][] {
  const values = new Uint8Array(circuit.size);
  const valueOf = (gate: Gate) => values[nodeOf(gate)] ^ (gate & 1);
  events.forEach((bits, time) =>
    bits.forEach((bit, index) => (values[nodeOf(layers[time].bits[index])] = Number(bit))),
  );
  for (let node = 1; node < circuit.size; node++)
    if (circuit.isAnd(node)) values[node] = valueOf(circuit.left[node]) & valueOf(circuit.right[node]);
  return events.map((_, time) => layers[time].outputs.map((output) => valueOf(output) === 1));
}

function* untilFinding(
  transitions: Iterable<Transition>,
  isFinding: (transition: Transition) => boolean,
): Generator<Transition> {
  for (const transition of transitions) {
    yield transition;
    if (isFinding(transition)) return;
  }
}

/** Gives what the compiler declined, if it could not begin. Without `counting`, it stops at the first counterexample. */
export function decide(subject: Subject, limits: Limits, counting: boolean): Decision | string {
  const encoding = unlessDeclined(() => new Encoding(subject));
  if (typeof encoding === 'string') return encoding;
  const budget = new Budget(limits);
  const regrouping = new Regrouping(encoding.layered, budget);
  const layers = budget.gather(0.6, regrouping.layers(encoding.layers()));

  const diagrams = new Diagrams(budget.check);
  const walk = new Walk(regrouping.layered, layers, diagrams);
  const findingsOf = ({ outputs }: Transition) =>
    diagrams.or(byMeaning(outputs, subject).mismatch, byMeaning(outputs, subject).error);
  const isFinding = (transition: Transition) => findingsOf(transition) !== ZERO;
  const transitions = counting
    ? budget.gather(0.7, walk.transitions())
    : budget.gather(1, untilFinding(walk.transitions(), isFinding));
  const failing = transitions.findIndex(isFinding);
  const witness =
    failing < 0
      ? undefined
      : firstWitness(diagrams, transitions.slice(0, failing + 1), findingsOf(transitions[failing]));

  // Once the oracle's signals have given way to the model's, counting needs only the model's small state.
  const reduced = reduce(
    regrouping.layered,
    layers.slice(0, transitions.length),
    walk.equals,
    3 + subject.oracle.labels.length,
  );
  const shapes = new Diagrams(budget.check);
  const counts = counting
    ? budget.gather(1, countOutputs(shapes, new Walk(reduced, reduced.layers, shapes).transitions(), budget))
    : [];
  return {
    decidedTo: transitions.length,
    counterexample: witness?.map((bits, position) => encoding.decode(position, bits)),
    differing: subject.fields.filter((_, field) =>
      transitions.some(({ outputs }) => byMeaning(outputs, subject).differences[field] !== ZERO),
    ),
    counts: counts.map((row) => byMeaning(row, subject)),
    shortage: (counting ? counts : transitions).length < subject.suite.length ? budget.shortage : undefined,
    evaluate: (ranks) =>
      evaluate(
        reduced,
        ranks.map((rank, position) => encoding.encode(position, rank)),
      ).map((row) => byMeaning(row, subject)),
  };
}
