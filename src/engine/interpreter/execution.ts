// Runs one sequence as ordinary JavaScript. This is the definition that the compiler and the provers must match.
import { PATIENCE_SECONDS } from '../../base/deadline.ts';
import { describeThrown, StepsweepError, unfinished } from '../../base/errors.ts';
import type { History } from '../domain/space.ts';
import { forgetLastMatch } from '../environment/last-match.ts';
import { running } from '../environment/running.ts';
import { isThenable, NeverSettles, settle, type Pending } from '../environment/settle.ts';
import type { Realm } from '../loader/realm.ts';
import type { Outcome, Party } from '../results/outcome.ts';
import {
  hasGuard,
  invariantField,
  OBSERVATION,
  OUTPUT,
  rulesOf,
  type Fields,
  type Subject,
} from '../subject/contract.ts';
import { asFields, Comparer } from './comparer.ts';
import { HistoryCopy } from './history-copy.ts';
import { RUN_AGAIN, Runner } from './runner.ts';

/** One call into the subject, and what to do with its result once its jobs have run. */
interface Call {
  readonly party: Party;
  readonly realm: Realm<unknown>;
  readonly make: () => unknown;
  readonly accept: (result: unknown) => void;
}

const EXCLUDED: Outcome = { kind: 'excluded' };
const ignore = () => undefined;

function asBoolean(answer: unknown, asked: string): boolean {
  if (typeof answer === 'boolean') return answer;
  throw new TypeError(`${asked} must return true or false`);
}

function describe(error: unknown): string {
  const message = describeThrown(error);
  const isWrite = error instanceof TypeError && /read only|not extensible|Cannot delete/.test(message);
  return isWrite ? `${message} (events are read-only)` : message;
}

export class Execution {
  /** The sequence that is being run. */
  history: History = [];
  /** How many of its events have been given to the machines. */
  depth = 0;
  /** Set by a throw or an exclusion, and by the end of judging. Nothing runs while it is set. */
  outcome: Outcome | undefined;
  /** Set when the sequence must be run again from its start. */
  isVoid = false;
  /** Whose code is running, for when it never returns. */
  party: Party = 'model';

  readonly model: Runner;
  readonly reference: Runner | undefined;
  /** The reference, or else the monitor of an oracle that is a formula. */
  readonly follower: Runner | undefined;
  readonly comparer: Comparer;
  readonly historyCopy = new HistoryCopy();
  /** What the oracle gave, and each invariant by its field. */
  oracleAnswer: Fields = {};
  readonly invariants: Record<string, boolean> = {};
  /** The values of each rule's parts after the latest event, by its field. The last is the rule's own. */
  readonly ruleValues: Record<string, readonly unknown[]> = {};

  readonly #starting: Call[];
  readonly #assuming: Call[];
  readonly #stepping: Call[];
  readonly #judging: Call[];
  readonly #comparesOutputs: boolean;
  #ruleFields: string[];
  /** What each invariant should be. */
  readonly #allTrue: Record<string, true> = {};
  #label = -1;
  #canReplay: boolean;

  /** `answer` gives an external program's fields for the sequence that is being run. */
  constructor(
    readonly subject: Subject,
    private readonly answer?: () => unknown,
  ) {
    const { model, specification, parameters, fields } = subject;
    this.model = new Runner(model, parameters);
    this.reference = specification.definition.machine && new Runner(specification, parameters);
    this.follower = specification.definition.oracle?.monitor
      ? new Runner(specification, parameters)
      : this.reference;
    this.#ruleFields = rulesOf(subject).map(({ field }) => field);
    this.comparer = new Comparer(subject);
    this.#comparesOutputs = this.reference !== undefined && fields.includes(OUTPUT);
    this.#starting = this.runners.flatMap((runner) => this.#startOf(runner));
    this.#assuming = this.#assumption();
    this.#stepping = [
      ...this.#guard(),
      ...this.runners.map((runner) => this.#stepOf(runner)),
      ...this.#rules(),
    ];
    // A replay runs one side and then the other, so they must have modules of their own, and no guard between them.
    this.#canReplay = model.script !== undefined && !hasGuard(subject) && this.#ruleFields.length === 0;
    this.#judging = [...this.#invariants(), ...this.#observations(), ...this.#oracle()];
  }

  get runners(): Runner[] {
    return this.follower ? [this.model, this.follower] : [this.model];
  }

  /** Leaves out `enabled` and the rules, and checks the invariants last and in reverse. Only code that changes a state can tell. */
  reorder(): void {
    this.#stepping.splice(0, this.#guard().length);
    this.#stepping.length = this.runners.length;
    this.#ruleFields = [];
    this.#judging.push(...this.#judging.splice(0, this.#invariants().length).reverse());
  }

  /** Whether judging runs code that could change a state, which no longer sequence must see. */
  get judgingDisturbs(): boolean {
    const hasOracle = this.subject.specification.definition.oracle !== undefined;
    return (
      Boolean(
        this.model.machine.observe ?? this.reference?.machine.observe ?? (this.reference && hasOracle),
      ) || Object.keys(this.subject.model.definition.invariants).length > 0
    );
  }

  start(): Pending {
    this.depth = 0;
    this.outcome = undefined;
    this.isVoid = false;
    return this.#run(this.#starting, 0);
  }

  /** Excludes the history, unless the suite's assumption admits it. */
  assume(): Pending {
    return this.#run(this.#assuming, 0);
  }

  /** Runs the first events without the checks that they have passed before, if no call has ever had to wait. */
  replay(events: number): void {
    if (this.outcome || !this.#canReplay) return;
    const { model, follower, history, subject } = this;
    try {
      this.party = 'model';
      running.tenant = model.realm;
      model.replay(history, events, subject.parameters);
      this.party = this.reference ? 'reference' : 'oracle';
      running.tenant = follower?.realm;
      follower?.replay(history, events, subject.parameters);
    } catch (error) {
      this.#fail(error);
    }
    running.tenant = undefined;
    this.depth = events;
  }

  /** Runs the next event. */
  step(): Pending {
    this.depth++;
    return this.#run(this.#stepping, 0);
  }

  /** Begins the judging of an event with its rules and its outputs, which observing could change. */
  compareOutputs(): void {
    this.comparer.begin();
    try {
      if (this.#comparesOutputs) this.comparer.compare(OUTPUT, this.model.output, this.reference?.output);
      for (const field of this.#ruleFields) this.comparer.compare(field, this.ruleValues[field].at(-1), true);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Judges the states. `conclude` then gives the outcome. */
  observe(): Pending {
    return this.#run(this.#judging, 0);
  }

  conclude(): Outcome {
    const { comparer } = this;
    return (this.outcome ??= {
      kind: 'compared',
      label: this.#label,
      differing: comparer.differing,
      defined: comparer.definedIn(this.expected),
    });
  }

  /** What the model should have given, by field. */
  readonly expected = (): Fields => ({
    ...(this.reference && { [OUTPUT]: this.reference.output, [OBSERVATION]: this.reference.observation }),
    ...this.#allTrue,
    ...this.oracleAnswer,
  });

  #run(calls: readonly Call[], first: number): Pending {
    for (let index = first; index < calls.length && !this.outcome; index++) {
      const call = calls[index];
      this.party = call.party;
      running.tenant = call.realm;
      running.unsettled = false;
      if (call.realm.mayReadLastMatch) forgetLastMatch();
      try {
        const result = call.make();
        if ((running.unsettled as boolean) || isThenable(result)) return this.#resume(calls, index, result);
        call.accept(result);
      } catch (error) {
        // The jobs of a call that threw must not run in a later sequence.
        if (running.unsettled as boolean) return this.#resume(calls, index, Promise.reject(error as Error));
        this.#fail(error);
      }
    }
    running.tenant = undefined;
    return undefined;
  }

  async #resume(calls: readonly Call[], index: number, result: unknown): Promise<void> {
    const { realm, accept } = calls[index];
    this.#canReplay = false;
    try {
      // A realm that is being loaded again has a new clock, and settles by itself.
      accept(await (accept === ignore ? result : settle(result, realm.clock)));
    } catch (error) {
      this.#fail(error);
    }
    await this.#run(calls, index + 1);
  }

  #fail(error: unknown): void {
    if (error instanceof StepsweepError) throw error;
    if (error instanceof NeverSettles)
      throw unfinished(
        `${this.culprit()} returned a promise that did not settle within ${PATIENCE_SECONDS} s. Do not return or await one that a later event settles`,
      );
    this.isVoid = error === RUN_AGAIN;
    this.outcome = { kind: 'error', party: this.party, message: describe(error) };
  }

  readonly culprit = (): string => {
    const { suite } = this.subject;
    const file =
      (this.party === 'model' || this.party === 'oracle' || this.party === 'assume'
        ? suite[this.party]
        : undefined) ?? suite.subject;
    return `the ${this.party}${file ? ` ${file}` : ''} of suite ${suite.name}, on ${JSON.stringify(this.history)},`;
  };

  #callOf(runner: Runner, make: Call['make'], accept: Call['accept']): Call {
    return {
      party: runner === this.model ? 'model' : this.reference ? 'reference' : 'oracle',
      realm: runner.realm,
      make,
      accept,
    };
  }

  #startOf(runner: Runner): Call[] {
    const { parameters, suite } = this.subject;
    let isFirst = true;
    const accept = (state: unknown) => {
      runner.state = state;
      if (runner === this.model && this.#ruleFields.length > 0)
        runner.memories = rulesOf(this.subject).map(({ monitor }) => monitor.initial());
      if (isFirst) runner.realm.state?.acceptFreezing();
      isFirst = false;
    };
    return [
      this.#callOf(runner, () => runner.realm.reset(), ignore),
      this.#callOf(runner, () => runner.machine.initial(parameters, suite.length), accept),
    ];
  }

  #stepOf(runner: Runner): Call {
    return this.#callOf(
      runner,
      () => runner.step(this.history[this.depth - 1], this.depth - 1),
      (result) => runner.accept(result),
    );
  }

  #guard(): Call[] {
    const { model, specification, parameters } = this.subject;
    const [realm, runner] = this.reference ? [specification, this.reference] : [model, this.model];
    if (!realm.definition.enabled) return [];
    const make = () => realm.definition.enabled?.(runner.state, this.history[this.depth - 1], parameters);
    return [
      { party: 'enabled', realm, make, accept: (answer) => this.#admit(asBoolean(answer, 'enabled()')) },
    ];
  }

  #admit(isAdmitted: boolean): void {
    if (!isAdmitted) this.outcome = EXCLUDED;
  }

  /** Code that is given a whole history starts from freshly loaded modules, unless a reference is living in them. */
  #onHistory(party: Party, make: Call['make'], accept: Call['accept']): Call[] {
    const realm = this.subject.specification;
    const reset = this.follower ? [] : [{ party, realm, make: () => realm.reset(), accept: ignore }];
    return [...reset, { party, realm, make, accept }];
  }

  #assumption(): Call[] {
    const { specification, parameters } = this.subject;
    if (!specification.definition.assume) return [];
    const make = () => specification.definition.assume?.(Object.freeze([...this.history]), parameters);
    return this.#onHistory('assume', make, (answer) => this.#admit(asBoolean(answer, 'assume()')));
  }

  #invariants(): Call[] {
    const { model: realm, parameters, fields } = this.subject;
    return Object.keys(realm.definition.invariants).flatMap((name): Call[] => {
      const field = invariantField(name);
      this.#allTrue[field] = true;
      const make = () => realm.definition.invariants[name](this.model.state, parameters);
      const accept = (answer: unknown) =>
        this.comparer.compare(field, (this.invariants[field] = asBoolean(answer, `the ${field}`)), true);
      return fields.includes(field) ? [{ party: 'invariant', realm, make, accept }] : [];
    });
  }

  /** A rule must see every event, so the model is observed after each, and not only when it is judged. */
  #rules(): Call[] {
    const { model, subject } = this;
    const advancing = rulesOf(subject).map(({ name, field }, place): Call => {
      this.#allTrue[field] = true;
      const make = () => {
        const [index, { output, observation, memories = [] }] = [this.depth - 1, model];
        const now = { event: this.history[index], output, observation, parameters: subject.parameters };
        return subject.model.definition.rules[name].advance(memories[place], now, index);
      };
      const accept = (values: unknown) =>
        asBoolean((this.ruleValues[field] = values as unknown[]).at(-1), `the ${field}`);
      return { party: 'rule', realm: model.realm, make, accept };
    });
    const observing = this.#callOf(
      model,
      () => model.observe(),
      (seen) => (model.observation = seen),
    );
    return advancing.length > 0 ? [observing, ...advancing] : [];
  }

  #observations(): Call[] {
    const { model, reference, answer, subject } = this;
    const hasOracle = subject.specification.definition.oracle !== undefined;
    const ofModel = this.#callOf(
      model,
      answer ?? (() => model.observe()),
      (seen) => (model.observation = hasOracle ? asFields(seen) : seen),
    );
    if (!reference || !subject.fields.includes(OBSERVATION)) return [ofModel];
    const compare = (seen: unknown) =>
      this.comparer.compare(OBSERVATION, model.observation, (reference.observation = seen));
    return [ofModel, this.#callOf(reference, () => reference.observe(), compare)];
  }

  #oracle(): Call[] {
    const { specification, parameters, labels } = this.subject;
    if (!specification.definition.oracle) return [];
    const isFormula = specification.definition.oracle.monitor !== undefined;
    const make = () =>
      isFormula
        ? this.follower?.observe()
        : specification.definition.oracle?.expected?.(this.historyCopy.of(this.history), parameters);
    return this.#onHistory('oracle', make, (answer) => {
      const expected = (this.oracleAnswer = asFields(answer));
      if (!isFormula && !this.historyCopy.isIntact(this.history))
        throw new TypeError('it changed the history, which is read-only');
      this.comparer.compareWithOracle(this.model.observation as Fields, expected);
      if (labels.length === 0) return;
      const label = specification.definition.oracle?.label?.(expected);
      this.#label = labels.indexOf(label as string);
      if (this.#label < 0)
        throw new RangeError(`label() gave ${String(label)}, which is not among its labels`);
    });
  }
}
