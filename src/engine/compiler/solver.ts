// A SAT solver for the gates of a circuit: conflict-driven clause learning as in Eén and Sörensson, "An Extensible SAT-solver".
// A node is a variable and a gate is a literal, and a node's clauses are added when a question first needs them.
import { ActivityHeap } from './activity-heap.ts';
import { FALSE, nodeOf, not, TRUE, type Circuit, type Gate } from './circuit.ts';

/** The value of each of the circuit's variables; or that there are none; or that the budget ran out first. */
export type Answer = number[] | 'unsatisfiable' | 'unknown';

type Clause = Gate[];

const FIRST_RESTART = 100;
const FIRST_CLEANING = 4000;
/** Each value of a variable needs a node, and a clause for each test of it. */
const MOST_VALUES = 4096;

export class Solver {
  /** By node: the gate of it that holds, or -1. */
  readonly #held: Gate[] = [];
  readonly #levels: number[] = [];
  readonly #reasons: (Clause | undefined)[] = [];
  /** By node: whether it was last false. */
  readonly #phases: number[] = [];
  readonly #isEncoded: boolean[] = [];
  /** By node: the last question that depended on it, and the last conflict that met it. */
  readonly #askedIn: number[] = [];
  readonly #seenIn: number[] = [];
  /** By gate: the clauses to visit once it is false. */
  readonly #watches: Clause[][] = [];
  /** By variable: its nodes, and the gate of each of its values once there are two nodes to tie together. */
  readonly #inputs = new Map<number, number[]>();
  readonly #trail: Gate[] = [];
  readonly #decisions: number[] = [];
  readonly #order = new ActivityHeap();
  #learnt: Clause[] = [];
  #mostLearnt = FIRST_CLEANING;
  #propagated = 0;
  #questions = 0;
  #conflicts = 0;

  constructor(private readonly circuit: Circuit) {}

  /** Values of the variables under which all of some gates hold. What is learnt serves later questions too. */
  solve(gates: readonly Gate[], mostConflicts = Infinity): Answer {
    if (gates.includes(FALSE)) return 'unsatisfiable';
    const assumptions = gates.filter((gate) => gate !== TRUE);
    if (this.circuit.radices.some((radix) => radix > MOST_VALUES)) return 'unknown';
    const cone = this.#encode(assumptions);
    this.#order.reset(cone);
    const answer = this.#search(assumptions, this.#conflicts + mostConflicts);
    this.#backtrack(0);
    return answer;
  }

  #search(assumptions: readonly Gate[], lastConflict: number): Answer {
    for (let interval = FIRST_RESTART, restart = this.#conflicts + interval; ;) {
      const conflict = this.#propagate();
      if (conflict) {
        if (++this.#conflicts > lastConflict) return 'unknown';
        if (this.#conflicts % 256 === 0) this.circuit.checkBudget?.();
        this.#learn(conflict);
      } else if (this.#conflicts >= restart) {
        restart += interval *= 1.2;
        this.#backtrack(0);
        if (this.#learnt.length > this.#mostLearnt) this.#forget();
      } else {
        const assumed = assumptions.at(this.#decisions.length);
        if (assumed !== undefined && this.#holds(not(assumed))) return 'unsatisfiable';
        const next = assumed ?? this.#choose();
        if (next === undefined) return this.#values();
        this.#decisions.push(this.#trail.length);
        if (!this.#holds(next)) this.#set(next, undefined);
      }
    }
  }

  #holds(gate: Gate): boolean {
    return this.#held[nodeOf(gate)] === gate;
  }

  #set(gate: Gate, reason: Clause | undefined): void {
    const node = nodeOf(gate);
    this.#held[node] = gate;
    this.#levels[node] = this.#decisions.length;
    this.#reasons[node] = reason;
    this.#trail.push(gate);
  }

  #choose(): Gate | undefined {
    for (let node; (node = this.#order.pop()) !== undefined;)
      if (this.#held[node] < 0) return 2 * node + this.#phases[node];
    return undefined;
  }

  #backtrack(level: number): void {
    if (this.#decisions.length <= level) return;
    for (const gate of this.#trail.splice(this.#decisions[level])) {
      const node = nodeOf(gate);
      this.#held[node] = -1;
      this.#phases[node] = gate & 1;
      if (this.#askedIn[node] === this.#questions) this.#order.add(node);
    }
    this.#decisions.length = level;
    this.#propagated = this.#trail.length;
  }

  /** Unit propagation with two watched literals. It gives a clause that has become false, if one has. */
  #propagate(): Clause | undefined {
    const held = this.#held;
    while (this.#propagated < this.#trail.length) {
      const failed = not(this.#trail[this.#propagated++]);
      const clauses = this.#watches[failed];
      let kept = 0;
      for (let index = 0; index < clauses.length; index++) {
        const clause = clauses[index];
        if (clause.length === 0) continue;
        const other = clause[0] === failed ? clause[1] : clause[0];
        let spare = held[other >> 1] === other ? clause.length : 2;
        while (spare < clause.length && held[clause[spare] >> 1] === (clause[spare] ^ 1)) spare++;
        clause[0] = other;
        if (spare < clause.length) {
          this.#watches[(clause[1] = clause[spare])].push(clause);
          clause[spare] = failed;
          continue;
        }
        clause[1] = failed;
        clauses[kept++] = clause;
        if (held[other >> 1] === (other ^ 1)) {
          clauses.splice(kept, index + 1 - kept);
          return clause;
        }
        // A node that this question does not depend on can take whatever value its operands give it.
        if (
          held[other >> 1] < 0 &&
          (this.#askedIn[other >> 1] === this.#questions || this.#decisions.length === 0)
        )
          this.#set(other, clause);
      }
      clauses.length = kept;
    }
    return undefined;
  }

  /** Resolves back to the first unique implication point, and jumps back to where the new clause is unit. */
  #learn(conflict: Clause): void {
    const [levels, seenIn, stamp] = [this.#levels, this.#seenIn, this.#conflicts];
    const earlier: Gate[] = [];
    let [open, at] = [0, this.#trail.length];
    let clause: Clause | undefined = conflict;
    do {
      for (const gate of clause ?? []) {
        const node = nodeOf(gate);
        if (seenIn[node] === stamp || levels[node] === 0) continue;
        seenIn[node] = stamp;
        this.#order.bump(node);
        if (levels[node] === this.#decisions.length) open++;
        else earlier.push(gate);
      }
      while (seenIn[nodeOf(this.#trail[--at])] !== stamp);
      clause = this.#reasons[nodeOf(this.#trail[at])];
    } while (--open > 0);
    const isImplied = (gate: Gate) =>
      this.#reasons[nodeOf(gate)]?.every(
        (cause) => seenIn[nodeOf(cause)] === stamp || levels[nodeOf(cause)] === 0,
      );
    const rest = earlier
      .filter((gate) => !isImplied(gate))
      .sort((a, b) => levels[nodeOf(b)] - levels[nodeOf(a)]);
    const learnt = [not(this.#trail[at]), ...rest];
    this.#backtrack(rest.length > 0 ? levels[nodeOf(rest[0])] : 0);
    if (rest.length > 0) this.#learnt.push(this.#watch(learnt));
    this.#set(learnt[0], learnt);
    this.#order.decay();
  }

  /** Drops the longer half of what was learnt. An emptied clause leaves the watch lists as they are visited. */
  #forget(): void {
    this.#learnt.sort((a, b) => a.length - b.length);
    for (const clause of this.#learnt.splice(this.#learnt.length >> 1)) clause.length = 0;
    this.#mostLearnt *= 1.1;
  }

  #watch(clause: Clause): Clause {
    this.#watches[clause[0]].push(clause);
    this.#watches[clause[1]].push(clause);
    return clause;
  }

  /** Only between questions, when all that holds is a fact. */
  #add(gates: readonly Gate[]): void {
    if (gates.some((gate) => this.#holds(gate))) return;
    const clause = [...new Set(gates)].filter((gate) => !this.#holds(not(gate)));
    if (clause.length === 1) this.#set(clause[0], undefined);
    else this.#watch(clause);
  }

  /** Adds the clauses of what some gates depend on, by Tseitin's encoding, and gives those nodes. */
  #encode(gates: readonly Gate[]): number[] {
    const { circuit } = this;
    const question = ++this.#questions;
    const cone: number[] = [];
    const variables = new Set<number>();
    const pending = gates.map(nodeOf);
    for (let node; (node = pending.pop()) !== undefined;) {
      this.#makeRoom();
      if (this.#askedIn[node] === question) continue;
      this.#askedIn[node] = question;
      cone.push(node);
      const variable = circuit.isAnd(node) ? undefined : circuit.literals.get(node)?.variable;
      if (variable === undefined) pending.push(nodeOf(circuit.left[node]), nodeOf(circuit.right[node]));
      else if (variables.size < variables.add(variable).size)
        pending.push(...this.#valueGates(variable).map(nodeOf));
    }
    for (const node of cone) {
      if (this.#isEncoded[node]) continue;
      this.#isEncoded[node] = true;
      const [gate, literal] = [2 * node, circuit.literals.get(node)];
      if (literal) this.#encodeLiteral(gate, literal.variable, literal.values);
      else {
        const [a, b] = [circuit.left[node], circuit.right[node]];
        for (const clause of [
          [not(gate), a],
          [not(gate), b],
          [gate, not(a), not(b)],
        ])
          this.#add(clause);
      }
    }
    return cone;
  }

  /** Each value of a variable settles every test of it, and it has one of them. */
  #encodeLiteral(gate: Gate, variable: number, values: bigint): void {
    const each = this.#valueGates(variable);
    if (nodeOf(each[0]) === nodeOf(gate) && each.length > 2) this.#add(each);
    const passes = (value: number) => ((values >> BigInt(value)) & 1n) === 1n;
    for (const [value, is] of each.entries())
      if (nodeOf(is) !== nodeOf(gate)) this.#add([not(is), passes(value) ? gate : not(gate)]);
  }

  #valueGates(variable: number): Gate[] {
    const gates =
      this.#inputs.get(variable) ??
      Array.from({ length: this.circuit.radices[variable] }, (_, value) => this.circuit.is(variable, value));
    this.#inputs.set(variable, gates);
    return gates;
  }

  #makeRoom(): void {
    for (let node = this.#held.length; node < this.circuit.size; node++) {
      this.#held.push(-1);
      this.#levels.push(0);
      this.#reasons.push(undefined);
      this.#phases.push(1);
      this.#isEncoded.push(false);
      this.#askedIn.push(0);
      this.#seenIn.push(0);
      this.#watches.push([], []);
    }
  }

  #values(): number[] {
    return this.circuit.radices.map((_, variable) =>
      Math.max(this.#inputs.get(variable)?.findIndex((gate) => this.#holds(gate)) ?? 0, 0),
    );
  }
}
