// Finds, for each branch of the source that any sequence reaches, a sequence that takes it.
import type { Signals } from '../results/signals.ts';
import { BinaryCopy } from './circuit/binary-copy.ts';
import { pathConditions, type Path } from './language/branches.ts';
import { FALSE, not, TRUE, type Circuit, type Gate, type Logic } from './circuit/circuit.ts';
import { unlessDeclined } from './declined.ts';
import { randomWords, SETTINGS_AT_ONCE, Simulation, type Setting } from './circuit/simulation.ts';
import { Solver } from './circuit/solver.ts';

/** Every prefix of the first `length` events is to be run. */
export interface Witness {
  readonly setting: Setting;
  readonly length: number;
}

type Arm = readonly Path[];
type Outputs = readonly Signals<Gate>[];

/** What a witness had better be, best first: neither an exclusion nor an error shows what a branch computed. */
const PREFERENCES: readonly ((signals: Signals<Gate>) => Gate[])[] = [
  ({ excluded, error }) => [not(excluded), not(error)],
  ({ excluded }) => [not(excluded)],
  () => [],
];
/** Short witnesses are looked for first, as running every prefix takes quadratic time. */
const FIRST_HORIZON = 8;
/** What the solver may spend on one arm. It halves whenever it runs out, so that hard arms cannot add up. */
const CONFLICTS = { first: 4000, least: 30 };

/** For each preference, the function that says when an arm is taken by a sequence that meets it. */
const armConditions = (logic: Logic, outputs: Outputs) =>
  PREFERENCES.map((wanted) =>
    pathConditions(logic, (length) =>
      length > outputs.length
        ? FALSE
        : wanted(outputs[length - 1])
            .map(logic.of)
            .reduce(logic.and, logic.of(TRUE)),
    ),
  );

class Search {
  readonly witnesses: Witness[] = [];
  /** The arms that lack the best kind of witness, each with the preference that its witness meets, if it has one. */
  readonly #open: Map<Arm, number>;
  #copy: { logic: BinaryCopy; solver: Solver } | undefined;
  #conflicts = CONFLICTS.first;

  constructor(
    private readonly circuit: Circuit,
    arms: readonly Arm[],
    private readonly random: (bound: number) => number,
  ) {
    this.#open = new Map(arms.map((arm) => [arm, PREFERENCES.length]));
  }

  /** Looks among the sequences whose lengths have these outputs. */
  within(outputs: Outputs): void {
    const drawn = () => this.circuit.radices.map(this.random);
    while (this.#open.size > 0 && this.#simulate(Array.from({ length: SETTINGS_AT_ONCE }, drawn), outputs));
    // A copy that outgrows the cap on gates ends the search, and is no reason to decline the subject.
    if (this.#open.size > 0) unlessDeclined(() => (this.#solve(outputs), this));
  }

  /** Keeps the settings that are better witnesses than some arm has, and says whether any was. */
  #simulate(settings: readonly Setting[], outputs: Outputs): boolean {
    const taking = armConditions(new Simulation(this.circuit, settings), outputs);
    let kept = 0;
    for (const [arm, met] of this.#open) {
      const preference = taking.findIndex((takes, index) => index < met && takes(arm) !== 0);
      if (preference < 0) continue;
      const lanes = taking[preference](arm);
      if ((lanes & kept) === 0) kept |= lanes & -lanes;
      if (preference === 0) this.#open.delete(arm);
      else this.#open.set(arm, preference);
    }
    for (const [lane, setting] of settings.entries())
      if ((kept >>> lane) & 1) this.witnesses.push({ setting, length: outputs.length });
    return kept !== 0;
  }

  #solve(outputs: Outputs): void {
    const logic = this.#copy?.logic ?? new BinaryCopy(this.circuit);
    const { solver } = (this.#copy ??= { logic, solver: new Solver(logic.circuit) });
    const taking = armConditions(logic, outputs);
    for (const arm of this.#open.keys()) {
      // From the weakest demand up, so that an arm that nothing reaches costs one question.
      for (let met; (met = this.#open.get(arm));) {
        const answer = solver.solve([taking[met - 1](arm)], this.#conflicts);
        if (answer === 'unknown') this.#conflicts = Math.max(this.#conflicts >> 1, CONFLICTS.least);
        if (typeof answer === 'string') break;
        this.#simulate(this.#around(logic.decode(answer)), outputs);
        if (this.#open.get(arm) === met) throw new Error("the solver's witness does not take its branch");
      }
    }
  }

  /** A setting, and then variations of it, which often reach the rare branches nearby. */
  #around(setting: Setting): Setting[] {
    const { radices } = this.circuit;
    return Array.from({ length: SETTINGS_AT_ONCE }, (_, lane) =>
      setting.map((value, variable) =>
        this.random(2 * SETTINGS_AT_ONCE) < lane ? this.random(radices[variable]) : value,
      ),
    );
  }
}

/** `outputs` has the signals of each length, from 1. */
export function findWitnesses(
  circuit: Circuit,
  arms: readonly Arm[],
  outputs: Outputs,
  seed: string,
): Witness[] {
  const word = randomWords(seed);
  const search = new Search(circuit, arms, (bound) => Math.floor(((word() >>> 0) / 2 ** 32) * bound));
  for (let horizon = FIRST_HORIZON, done = 0; done < outputs.length; done = horizon, horizon *= 2)
    search.within(outputs.slice(0, horizon));
  return search.witnesses;
}
