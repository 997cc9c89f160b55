// From a subject to the circuit that judges every sequence of each length, as interpreter/execution.ts judges one.
import type { Monitor } from '../../formula/formula.ts';
import type { Signals } from '../results/signals.ts';
import {
  invariantField,
  isBlank,
  OBSERVATION,
  OUTPUT,
  pathOfDoubtful,
  rulesOf,
  type StateMachine,
  type Subject,
} from '../subject/contract.ts';
import type { Algebra } from './values/algebra.ts';
import { Entry, onward, type Branches } from './language/branches.ts';
import { Circuit, FALSE, not, type Gate } from './circuit/circuit.ts';
import { Declined } from './declined.ts';
import { differs } from './equality.ts';
import { declareInput, valueOf, type Input } from './inputs.ts';
import { Machine } from './language/machine.ts';
import { isNullish, unary } from './values/operators.ts';
import { watchForLoss } from './state-loss.ts';
import { casesOf, Cell, HeapArray, HeapObject, kindsOf, type Atom, type Value } from './values/values.ts';

const Side = { model: 0, specification: 1, comparison: 2 } as const;

/** The model, the reference or an oracle's monitor, after the events so far. */
interface Running {
  readonly side: number;
  readonly machine: StateMachine;
  state: Value;
  output?: Value;
}

/** What the two sides gave for a field. */
type Pair = readonly [actual: Value, expected: Value];

const isNoObject = (atom: Atom): boolean => isNullish(atom) || unary('typeof', atom) !== 'object';

const NO_FIELDS = new HeapObject([], null);

const mayBeThenable = (atom: Atom): boolean =>
  atom instanceof HeapObject &&
  (atom.properties.has('then') || atom.accessors?.has('then') === true || mayBeThenable(atom.prototype));

/** The circuit that judges a subject's sequences, up to a length that grows. */
export interface Unrolled {
  readonly subject: Subject;
  readonly circuit: Circuit;
  /** One of each for every event so far. */
  readonly inputs: readonly Input[];
  readonly outputs: readonly Signals<Gate>[];
  /** Adds one event, and gives the outputs for sequences of the new length. */
  extend(): Signals<Gate>;
}

export class Compilation implements Unrolled {
  readonly circuit: Circuit;
  readonly inputs: Input[] = [];
  readonly outputs: Signals<Gate>[] = [];

  readonly #machine: Machine;
  readonly #parameters: Value;
  readonly #model: Running;
  readonly #reference: Running | undefined;
  readonly #monitor: Running | undefined;
  /** For each rule: what its monitor remembers, and when it holds after the latest event. */
  readonly #rules: { readonly field: string; readonly monitor: Monitor; state: Value; holds: Gate }[];
  /** The sequences that have ended in a throw, and in an event that was not enabled. */
  #threw = FALSE;
  #disabled = FALSE;

  /** `checkBudget` is called as the circuit grows, and may throw. */
  constructor(
    readonly subject: Subject,
    checkBudget?: () => void,
  ) {
    const { suite, model, specification } = subject;
    if (!model.script)
      throw new Declined(suite.exec ? 'an external program' : 'a subject that is given as an object');
    this.circuit = new Circuit(checkBudget);
    this.#machine = new Machine(this.circuit, [model, specification]);
    const parameters = new HeapObject(Object.entries(subject.parameters));
    this.#parameters = Object.assign(parameters, { frozen: true, mayLack: subject.isOptionalParameter });
    const start = (side: number, machine: StateMachine): Running => ({
      side,
      machine,
      state: this.#call(side, machine.initial, [this.#parameters, suite.length], machine),
    });
    this.#model = start(Side.model, model.definition.machine);
    this.#reference =
      specification.definition.machine && start(Side.specification, specification.definition.machine);
    const { monitor } = specification.definition.oracle ?? {};
    this.#monitor = monitor && start(Side.specification, monitor);
    this.#rules = rulesOf(subject).map((rule) => ({
      ...rule,
      state: this.#call(Side.specification, rule.monitor.initial, []),
      holds: FALSE,
    }));
  }

  get algebra(): Algebra {
    return this.#machine.flow;
  }

  /** Everything that one event leaves to the next. */
  get roots(): Value[] {
    return this.#holders.map(({ state }) => state);
  }

  get #holders(): { state: Value }[] {
    return [this.#model, this.#reference ?? this.#monitor ?? [], this.#rules].flat();
  }

  /** Puts other roots in place of these. `disabled` says when the sequence has already ended. */
  resumeFrom(roots: readonly Value[], disabled: Gate): void {
    this.#holders.forEach((holder, index) => (holder.state = roots[index]));
    [this.#threw, this.#disabled] = [FALSE, disabled];
  }

  /** Whether an atom is the same in every state: a primitive, or something that a module made. */
  isConstant(atom: Atom): boolean {
    return (
      typeof atom !== 'object' ||
      atom === null ||
      atom === this.#parameters ||
      this.#machine.host.hasImported(atom)
    );
  }

  valueOf(input: Input): Value {
    return valueOf(input, this.#machine.flow, this.#machine.host);
  }

  get branches(): Branches {
    return this.#machine.flow.branches;
  }

  /** The model's state after the events so far. */
  get state(): Value {
    return this.#model.state;
  }

  extend(): Signals<Gate> {
    const { store } = this.#machine;
    const index = this.inputs.length;
    const input = declareInput(this.subject.space.alphabets[index], this.circuit);
    this.inputs.push(input);
    const event = this.valueOf(input);
    store.history.length.value = store.history.slots.push(new Cell(event));
    return this.advance(event, index);
  }

  /** Runs an event, and gives the outputs after it. */
  advance(event: Value, index: Value): Signals<Gate> {
    const { flow } = this.#machine;
    const { model, specification } = this.subject;
    const enabled = specification.definition.enabled ?? model.definition.enabled;
    if (enabled) {
      const { side, state } = this.#reference ?? this.#model;
      const isEnabled = this.#ask(side, enabled, [state, event, this.#parameters]);
      this.#disabled = this.circuit.or(this.#disabled, this.circuit.and(not(this.#threw), not(isEnabled)));
    }
    for (const running of [this.#model, this.#reference, this.#monitor])
      if (running) this.#step(running, [event, index, this.#parameters]);
    if (this.#rules.length > 0) this.#advanceRules(event, index);

    // Judging leaves no trace on longer sequences.
    const threw = this.#threw;
    const signals = flow.tentatively(() => this.#judge());
    this.#threw = threw;
    this.outputs.push(signals);
    return signals;
  }

  #step(running: Running, args: readonly Value[]): void {
    const { side, machine, state } = running;
    if (machine.apply) {
      running.output = this.#call(side, machine.apply, [state, ...args], machine);
      return;
    }
    const requireNoLoss = watchForLoss(state);
    const next = this.#call(side, machine.step, [state, ...args], machine);
    requireNoLoss(next);
    running.state = this.#machine.flow.mapOthers(next, (atom) => (atom === undefined ? state : atom));
  }

  #advanceRules(event: Value, index: Value): void {
    const { flow, store } = this.#machine;
    const present: [string, Value][] = [
      ['event', event],
      ['output', this.#model.output],
      ['observation', this.#observe(this.#model)],
      ['parameters', this.#parameters],
    ];
    for (const rule of this.#rules) {
      const now = new HeapObject(present);
      const values = this.#call(Side.specification, rule.monitor.advance, [rule.state, now, index]);
      // There are no values where every path has thrown.
      const value = values instanceof HeapArray ? store.get(values, rule.monitor.parts.length - 1) : false;
      this.#throwIf(flow.whereKind(value, (atom) => typeof atom !== 'boolean'));
      rule.holds = flow.truthy(value);
    }
  }

  #throwIf(gate: Gate): void {
    this.#threw = this.circuit.or(this.#threw, this.circuit.and(not(this.#disabled), gate));
  }

  /** Runs code of the subject's, and counts a throw as an error. */
  #attempt(work: () => Value): Value {
    const entry = [not(this.#threw), not(this.#disabled)].reduce(onward, new Entry(this.outputs.length + 1));
    const { value, thrown } = this.#machine.flow.attempt(work, entry);
    this.#throwIf(thrown);
    return value;
  }

  #call(side: number, real: unknown, args: readonly Value[], owner?: object): Value {
    const machine = this.#machine;
    const { host } = machine;
    this.circuit.side = side;
    const receiver = owner && host.import(owner, 'this');
    const value = this.#attempt(() => machine.call(host.import(real, 'this function'), args, receiver));
    if (kindsOf(value).some(([atom]) => mayBeThenable(atom))) throw new Declined('a thenable');
    return value;
  }

  /** Calls something that must give true or false. */
  #ask(side: number, real: unknown, args: readonly Value[]): Gate {
    const { flow } = this.#machine;
    const answer = this.#call(side, real, args);
    this.#throwIf(flow.where(answer, (atom) => typeof atom !== 'boolean'));
    return flow.truthy(answer);
  }

  #observe({ side, machine, state }: Running): Value {
    this.circuit.side = side;
    return machine.observe ? this.#call(side, machine.observe, [state, this.#parameters], machine) : state;
  }

  #fieldOf(holder: Value, field: string): Value {
    const { flow, store } = this.#machine;
    // The field may be a getter, which must run only where its object is the holder, and may throw.
    const objects = flow.map(holder, (atom) => (isNoObject(atom) ? NO_FIELDS : atom));
    return this.#attempt(() => store.get(objects, field));
  }

  /** The fields that the oracle's are compared with, of a value that must be an object. */
  #oracleFieldsOf(holder: Value): Value[] {
    this.#throwIf(this.#machine.flow.where(holder, isNoObject));
    return this.subject.oracleFields.map((field) => this.#fieldOf(holder, field));
  }

  #requireKnownFields(expected: Value): void {
    const { oracleFields, suite, fields } = this.subject;
    if (fields.length === 0) throw new Declined('an oracle whose fields are not yet known');
    for (const [atom] of suite.compare ? [] : casesOf(expected)) {
      if (typeof atom === 'object' && atom && !(atom instanceof HeapObject && !atom.accessors))
        throw new Declined('an oracle that returns something other than a plain object');
      const late =
        atom instanceof HeapObject &&
        this.#machine.store.entries(atom).find(([key]) => !oracleFields.includes(key));
      if (late) throw new Declined(`the field ${late[0]}, which the oracle gives only rarely`);
    }
  }

  /** An assumption comes before everything else: what it excludes cannot throw. */
  #assumption(): { excluded: Gate; broken: Gate } {
    const { assume } = this.subject.specification.definition;
    if (!assume) return { excluded: FALSE, broken: FALSE };
    const [threw, disabled] = [this.#threw, this.#disabled];
    this.#threw = this.#disabled = FALSE;
    const isAssumed = this.#ask(Side.specification, assume, [this.#machine.store.history, this.#parameters]);
    const broken = this.#threw;
    [this.#threw, this.#disabled] = [threw, disabled];
    return { excluded: this.circuit.and(not(broken), not(isAssumed)), broken };
  }

  #judge(): Signals<Gate> {
    const { circuit, subject } = this;
    const { flow, store } = this.#machine;
    const { fields, oracleFields } = subject;
    const { oracle } = subject.specification.definition;
    const assumption = this.#assumption();

    const differences = new Map<string, Gate>();
    const wanted = new Map<string, Value>();
    const compare = (field: string, [actual, expected]: Pair) => {
      circuit.side = Side.comparison;
      differences.set(field, differs(this.#machine, actual, expected));
      wanted.set(field, expected);
    };

    const reference = this.#reference;
    if (reference && fields.includes(OUTPUT)) compare(OUTPUT, [this.#model.output, reference.output]);
    for (const [name, holds] of Object.entries(subject.model.definition.invariants)) {
      const field = invariantField(name);
      if (fields.includes(field))
        differences.set(field, not(this.#ask(Side.model, holds, [this.#model.state, this.#parameters])));
    }
    for (const { field, holds } of this.#rules) differences.set(field, not(holds));
    const observation = this.#observe(this.#model);
    const actual = oracle ? this.#oracleFieldsOf(observation) : [];
    if (reference && fields.includes(OBSERVATION))
      compare(OBSERVATION, [observation, this.#observe(reference)]);

    let labels: Gate[] = [];
    if (oracle) {
      const answer = this.#monitor
        ? this.#observe(this.#monitor)
        : this.#call(Side.specification, oracle.expected, [store.history, this.#parameters]);
      this.#requireKnownFields(answer);
      this.#oracleFieldsOf(answer).forEach((expected, index) =>
        compare(oracleFields[index], [actual[index], expected]),
      );
      const label = oracle.label && this.#call(Side.specification, oracle.label, [answer]);
      labels = oracle.labels.map((name) => flow.where(label, (atom) => atom === name));
      if (oracle.label) this.#throwIf(flow.where(label, (atom) => !oracle.labels.includes(atom as string)));
    }

    circuit.side = Side.comparison;
    const defined = subject.doubtful.map((name) => {
      const [field, ...inner] = pathOfDoubtful(name, subject);
      return flow.whereKind(
        inner.reduce((holder, key) => this.#fieldOf(holder, key), wanted.get(field)),
        (atom) => !isBlank(atom),
      );
    });
    const error = circuit.or(assumption.broken, circuit.and(not(assumption.excluded), this.#threw));
    const excluded = circuit.or(assumption.excluded, circuit.and(not(assumption.broken), this.#disabled));
    const judged = (gate: Gate = FALSE) => circuit.and(not(circuit.or(error, excluded)), gate);
    return {
      error,
      excluded,
      mismatch: judged(circuit.any([...differences.values()])),
      labels: labels.map(judged),
      differences: fields.map((field) => judged(differences.get(field))),
      defined: defined.map(judged),
    };
  }
}
