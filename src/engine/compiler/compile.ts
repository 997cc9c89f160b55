// From a subject to the circuit that judges every sequence of each length, as engine/referee.ts judges one.
import type { Model, Subject } from '../subject/subject.ts';
import { Circuit, FALSE, not, type Gate } from './circuit.ts';
import { Declined } from './declined.ts';
import { differs } from './equality.ts';
import { declareInput, valueOf, type Input } from './inputs.ts';
import { Machine } from './machine.ts';
import { isNullish, unary } from './operators.ts';
import { Cell, HeapArray, HeapObject, type Atom, type Value } from './values.ts';

/** What becomes of a sequence. It throws, is excluded, or else has at most one label and perhaps a mismatch. */
export interface Verdicts {
  readonly error: Gate;
  readonly excluded: Gate;
  readonly mismatch: Gate;
  readonly labels: readonly Gate[];
  /** One for each field compared. */
  readonly differences: readonly Gate[];
}

const Side = { model: 0, oracle: 1, comparison: 2 } as const;

export class Compilation {
  readonly circuit = new Circuit();
  /** One for each event so far. */
  readonly inputs: Input[] = [];

  readonly #machine: Machine;
  readonly #parameters: Value;
  readonly #model: Model;
  #state: Value;
  #modelThrew = FALSE;

  constructor(private readonly subject: Subject) {
    if (!subject.model) throw new Declined('an external program');
    this.#model = subject.model;
    this.#machine = new Machine(this.circuit, subject.origins);
    this.#parameters = this.#machine.host.import(subject.parameters, 'parameters');
    this.#state = this.#runModel(this.#model.initial, [this.#parameters, subject.suite.length]);
  }

  /** Adds one event, and gives the verdicts on sequences of the new length. */
  extend(): Verdicts {
    const { flow, heap } = this.#machine;
    const { space } = this.subject;
    const index = this.inputs.length;
    const input = declareInput(space.alphabets[index], flow);
    this.inputs.push(input);
    const event = valueOf(input, flow);
    heap.history.length.value = heap.history.slots.push(new Cell(event));

    const before = this.#state;
    const returned = this.#runModel(this.#model.step, [before, event, index, this.#parameters]);
    this.#state = flow.flatMap(returned, (atom) => (atom === undefined ? before : atom));
    return flow.tentatively(() => this.#judge());
  }

  #call(side: number, real: unknown, args: readonly Value[]) {
    const machine = this.#machine;
    this.circuit.side = side;
    return machine.flow.attempt(() => machine.call(machine.host.import(real, 'this function'), args));
  }

  #runModel(real: unknown, args: readonly Value[]): Value {
    const { value, thrown } = this.#call(Side.model, real, args);
    this.#modelThrew = this.circuit.or(this.#modelThrew, thrown);
    return value;
  }

  /** The compared fields of a state, which must be an object. */
  #fieldsOf(state: Value, fields: readonly string[]) {
    const { flow, heap } = this.#machine;
    const isBroken = (atom: Atom): boolean => isNullish(atom) || unary('typeof', atom) !== 'object';
    const read = (field: string) =>
      flow.flatMap(state, (atom): Value => (isBroken(atom) ? undefined : heap.get(atom, field)));
    return { values: fields.map(read), broken: flow.where(state, isBroken) };
  }

  /** The oracle's fields are fixed by its first answer; another would go uncompared. */
  #hasStrayField(expected: Value): Gate {
    const { flow, heap } = this.#machine;
    const { fields, suite } = this.subject;
    if (suite.compare) return FALSE;
    const stray = flow.flatMap(expected, (atom) => {
      if (atom instanceof HeapArray) throw new Declined('an oracle that returns an array');
      const others =
        atom instanceof HeapObject ? heap.entries(atom).filter(([key]) => !fields.includes(key)) : [];
      return flow.boolean(this.circuit.any(others.map(([, value]) => heap.isPresent(value))));
    });
    return flow.truthy(stray);
  }

  #assumption(): { excluded: Gate; broken: Gate } {
    const { flow, heap } = this.#machine;
    if (!this.subject.assume) return { excluded: FALSE, broken: FALSE };
    const { value, thrown } = this.#call(Side.oracle, this.subject.assume, [heap.history, this.#parameters]);
    const broken = this.circuit.or(
      thrown,
      flow.where(value, (atom) => typeof atom !== 'boolean'),
    );
    return { excluded: this.circuit.and(not(broken), not(flow.truthy(value))), broken };
  }

  #judge(): Verdicts {
    const { circuit } = this;
    const { flow } = this.#machine;
    const { oracle, fields } = this.subject;
    const model = this.#model;
    const { excluded, broken: badAssumption } = this.#assumption();

    const observed: { value: Value; thrown: Gate } = model.observe
      ? this.#call(Side.model, model.observe, [this.#state, this.#parameters])
      : { value: this.#state, thrown: FALSE };
    const actual = this.#fieldsOf(observed.value, fields);

    const answer = this.#call(Side.oracle, oracle.expected, [this.#machine.heap.history, this.#parameters]);
    const expected = this.#fieldsOf(answer.value, fields);
    const strayField = this.#hasStrayField(answer.value);

    circuit.side = Side.comparison;
    const differences = fields.map((_, index) =>
      differs(this.#machine, actual.values[index], expected.values[index]),
    );

    const label = oracle.label ? this.#call(Side.oracle, oracle.label, [answer.value]) : undefined;
    const labels = oracle.labels.map((name) => flow.where(label?.value, (atom) => atom === name));
    const strayLabel = label
      ? flow.where(label.value, (atom) => !oracle.labels.includes(atom as string))
      : FALSE;

    circuit.side = Side.comparison;
    const threw = circuit.any([
      ...[this.#modelThrew, observed.thrown, actual.broken],
      ...[answer.thrown, expected.broken, strayField, label?.thrown ?? FALSE, strayLabel],
    ]);
    const error = circuit.or(badAssumption, circuit.and(not(excluded), threw));
    const judged = (gate: Gate) => circuit.and(not(circuit.or(error, excluded)), gate);
    return {
      error,
      excluded,
      mismatch: judged(circuit.any(differences)),
      labels: labels.map(judged),
      differences: differences.map(judged),
    };
  }
}
