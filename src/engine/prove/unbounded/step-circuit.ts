// One event as a sequential circuit: latches for the state of both sides, and inputs for the event and its index.
import { BinaryCopy } from '../../compiler/circuit/binary-copy.ts';
import { constant, fromGates } from '../../compiler/values/bits.ts';
import { FALSE, nodeOf, not, type Circuit, type Gate } from '../../compiler/circuit/circuit.ts';
import { Compilation } from '../../compiler/compile.ts';
import { Declined } from '../../compiler/declined.ts';
import { declareInput, namesOf, variablesOf, type Input } from '../../compiler/inputs.ts';
import { Solver } from '../../compiler/circuit/solver.ts';
import { HeapArray, type Value } from '../../compiler/values/values.ts';
import { byName, inOrder, type Signals } from '../../results/signals.ts';
import { hasGuard, type Subject } from '../../subject/contract.ts';
import { positionReaderIn } from '../../subject/position.ts';
import { steadyFrom } from './alphabets.ts';
import { StateType } from './state-type.ts';

export interface Bit {
  readonly gate: Gate;
  /** Its place in an integer, if it is part of a word. */
  readonly place?: number;
}

/** Every variable of its circuit is one bit, and every latch begins false. */
export interface StepCircuit {
  readonly circuit: Circuit;
  readonly inputs: readonly (Bit & { readonly name: string })[];
  readonly latches: readonly (Bit & { readonly next: Gate })[];
  readonly outputs: Signals<Gate>;
  /** The inputs again: for each position, the bits of each variable of its event. The last stands for all later ones. */
  readonly eventBits: readonly (readonly (readonly Gate[])[])[];
  /** And those of the index, least significant first. */
  readonly indexBits: readonly Gate[];
}

export const findingsOf = ({ outputs }: StepCircuit) => [outputs.error, ...outputs.differences];

/** An index of more bits could not have one added to it exactly. */
export const INDEX_BITS = 52;
/** So many events have their true index. Code often treats the first apart. */
const EXACT_EVENTS = 2;
const MOST_WIDENINGS = 300;
const MOST_CONFLICTS = 10_000;

/** Throws Declined. */
export function stepCircuitOf(subject: Subject, indexBits: number, checkBudget?: () => void): StepCircuit {
  const compilation = new Compilation(subject, checkBudget);
  const { circuit, algebra } = compilation;
  const newBit = () => circuit.addBit();

  // The phase counts the first events. After them the events stay the same, and the index is arbitrary.
  const steady = steadyFrom(subject);
  const lastPhase = positionReaderIn(subject) === undefined ? 0 : Math.max(steady, EXACT_EVENTS);
  const events = subject.space.alphabets
    .slice(0, steady + 1)
    .map((alphabet) => declareInput(alphabet, circuit));
  const indexGates = Array.from({ length: indexBits }, newBit);
  const free = fromGates([...indexGates, FALSE]);
  const least = constant(BigInt(lastPhase));
  const laterIndex = algebra.word(
    algebra.arithmetic.select(algebra.arithmetic.less(free, least), least, free),
  );
  const eventValues = events.map((input) => compilation.valueOf(input));

  // An event that was not enabled has ended the sequence.
  const isOver = hasGuard(subject) ? newBit() : FALSE;

  function step(state: Value): { next: Value; outputs: Signals<Gate>; goesOn: Gate } {
    const [phase, ...rest] = (state as HeapArray).slots.map(({ value }) => value);
    compilation.resumeFrom(rest, isOver);
    const event = algebra.flatMap(
      algebra.map(phase, (at) => Math.min(Number(at), steady)),
      (at) => eventValues[Number(at)],
    );
    const outputs = compilation.advance(
      event,
      algebra.flatMap(phase, (at) => (at === lastPhase ? laterIndex : at)),
    );
    const next = new HeapArray([
      algebra.map(phase, (at) => Math.min(Number(at) + 1, lastPhase)),
      ...compilation.roots,
    ]);
    return { next, outputs, goesOn: circuit.and(not(outputs.error), not(outputs.excluded)) };
  }

  // The type is widened until a step from any state of that type gives another.
  const start = new HeapArray([0, ...compilation.roots]);
  const [stateType, solver] = [
    new StateType({ algebra, isConstant: (atom) => compilation.isConstant(atom) }),
    new Solver(circuit),
  ];
  stateType.widen(start, () => true);
  let widened;
  for (let widenings = 0; widenings < MOST_WIDENINGS; widenings++) {
    // A latch begins false, so it holds whether its bit differs from the initial state's.
    const initial = stateType.encode(start);
    const now = initial.map(() => newBit());
    const { next, outputs, goesOn } = step(
      stateType.decode(now.map((gate, index) => gate ^ initial[index].gate)),
    );
    widened = stateType.widen(
      next,
      (gate) => solver.solve([goesOn, gate], MOST_CONFLICTS) !== 'unsatisfiable',
    );
    if (widened !== undefined) continue;
    const latches = stateType
      .encode(next)
      .map(({ gate, place }, index) => ({ gate: now[index], next: gate ^ initial[index].gate, place }));
    const guard = isOver === FALSE ? [] : [{ gate: isOver, next: outputs.excluded }];
    return inBinary(subject, circuit, { events, indexGates, latches: [...latches, ...guard], outputs });
  }
  throw new Declined(`a state that grows without end, in ${widened ?? ''}`);
}

interface Parts {
  readonly events: readonly Input[];
  readonly indexGates: readonly Gate[];
  readonly latches: StepCircuit['latches'];
  readonly outputs: Signals<Gate>;
}

/** Spells the events in bits, and keeps only the latches that an output depends on: the cone of influence. */
function inBinary(
  subject: Subject,
  source: Circuit,
  { events, indexGates, latches, outputs }: Parts,
): StepCircuit {
  const copy = new BinaryCopy(source);
  const copied = inOrder(outputs).map(copy.of);
  const all = latches.map(({ gate, next, place }) => ({ gate: copy.of(gate), next: copy.of(next), place }));
  let kept: typeof all = [];
  for (let before = -1; kept.length > before;) {
    const cone = new Set(copy.circuit.cone([...copied, ...kept.map(({ next }) => next)]));
    [before, kept] = [kept.length, all.filter(({ gate }) => cone.has(nodeOf(gate)))];
  }
  const index = indexGates.map((gate, place) => ({ gate: copy.of(gate), place, name: `index.bit${place}` }));
  const names = events.flatMap((input, position) =>
    namesOf(input, position === events.length - 1 ? 'event' : `event${position}`),
  );
  return {
    circuit: copy.circuit,
    inputs: [...copy.namedBits(names), ...index],
    latches: kept,
    outputs: byName(copied, subject),
    eventBits: events.map((input) => variablesOf(input).map((variable) => copy.bitsOf(variable))),
    indexBits: index.map(({ gate }) => gate),
  };
}
