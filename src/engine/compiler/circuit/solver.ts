// A circuit-based SAT solver: conflict-driven clause learning as in Eén and Sörensson, "An Extensible SAT-solver",
// with implications read off the gates and decisions taken on the justification frontier. A node is a variable and a
// gate is a literal. A question costs only as much as the part of the circuit that its search meets.
import { ActivityHeap } from './activity-heap.ts';
import { FALSE, isNegated, nodeOf, not, TRUE, type Circuit, type Gate, type Literal } from './circuit.ts';

type Refusal = 'unsatisfiable' | 'unknown';
/** The value of each of the circuit's variables; or that there are none; or that the budget ran out first. */
export type Answer = number[] | Refusal;

type Clause = Gate[];

const FIRST_RESTART = 100;
const FIRST_CLEANING = 4000;
/** Longer learnt clauses slow later questions down by more than they help them. */
const LONGEST_KEPT = 6;
const UNASSIGNED = -1;
const DECIDED = -1;

function grown(array: Int32Array, length: number, blank = 0): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length).fill(blank, array.length);
  larger.set(array);
  return larger;
}

export class Solver {
  /** By node: the gate of it that holds. */
  #held = Int32Array.of(TRUE);
  #levels = new Int32Array(1);
  /** Why a node has its value: a clause, or else two nodes of a gate, of which the constant may be one. */
  readonly #reasons: (Clause | undefined)[] = [];
  #causes = new Int32Array(0);
  /** By node: the last question that met it, the last that linked it to its operands, and the last conflict that met it. */
  #metIn = new Int32Array(0);
  #linkedIn = new Int32Array(0);
  #seenIn = new Int32Array(0);
  /** The fanout of each node among those linked, as a list of edges. An edge is twice the reader, plus one for its right operand. */
  #firstEdges = new Int32Array(0);
  #nextEdges = new Int32Array(0);
  /** By gate: the learnt clauses to visit once it is false. */
  readonly #watches: (Clause[] | undefined)[] = [];
  /** The same for clauses of two literals, which are most of them: the gates that must then hold. */
  readonly #implied: (Gate[] | undefined)[] = [];
  /** By variable of more than two values: the nodes that test it. */
  readonly #tests = new Map<number, Set<number>>();
  #trail = new Int32Array(0);
  #assigned = 0;
  #propagated = 0;
  /** The false AND nodes that may have no false operand yet, and those that have since left the heap. */
  readonly #frontier = new ActivityHeap();
  readonly #justified: number[] = [];
  /** For each decision, how long the trail was and how many nodes had been justified. */
  readonly #decisions: number[] = [];
  readonly #justifiedBefore: number[] = [];
  /** Those of the question at hand. */
  readonly #learnt: Clause[] = [];
  #mostLearnt = FIRST_CLEANING;
  #questions = 0;
  #conflicts = 0;

  constructor(private readonly circuit: Circuit) {}

  /** Values of the variables under which all of some gates hold. What is learnt serves later questions too. */
  solve(gates: readonly Gate[], mostConflicts = Infinity): Answer {
    const tests = this.justify(gates, mostConflicts);
    if (typeof tests === 'string') return tests;
    const allowed = this.circuit.radices.map(() => -1n);
    for (const test of tests) allowed[this.#literalOf(nodeOf(test)).variable] &= this.#valuesOf(test);
    return allowed.map((values) => (values & -values).toString(2).length - 1);
  }

  /** The same as a partial assignment: some tests of variables, which make the gates hold whatever the other values are. */
  justify(gates: readonly Gate[], mostConflicts = Infinity): Gate[] | Refusal {
    this.#backtrack(0);
    this.#makeRoom();
    this.#questions++;
    this.#mostLearnt = FIRST_CLEANING;
    for (const gate of gates) this.#meet(nodeOf(gate));
    const before = this.#conflicts;
    const answer = this.#search(gates, before + mostConflicts);
    this.#backtrack(0);
    for (let clause; (clause = this.#learnt.pop());) if (clause.length > LONGEST_KEPT) clause.length = 0;
    if (answer === 'unsatisfiable' && this.#conflicts > before && gates.length <= LONGEST_KEPT)
      this.#addLemma(gates);
    return answer;
  }

  /** What holds after one event is often the induction hypothesis for the next. */
  #addLemma(refuted: readonly Gate[]): void {
    if (refuted.some((gate) => this.#held[nodeOf(gate)] === not(gate) || refuted.includes(not(gate)))) return;
    const clause = [...new Set(refuted)].filter((gate) => this.#held[nodeOf(gate)] !== gate).map(not);
    if (clause.length === 1) this.#set(clause[0], 0, 0, clause);
    else if (clause.length > 1) this.#attach(clause);
  }

  #search(assumptions: readonly Gate[], lastConflict: number): Gate[] | Refusal {
    for (let interval = FIRST_RESTART, restart = this.#conflicts + interval; ;) {
      const conflict = this.#propagate();
      if (conflict) {
        this.#conflicts++;
        this.#learn(conflict);
        if (this.#conflicts > lastConflict) return 'unknown';
        if (this.#conflicts % 256 === 0) this.circuit.checkBudget?.();
        if (this.#learnt.length > this.#mostLearnt) this.#forget();
      } else if (this.#conflicts >= restart) {
        restart += interval *= 1.2;
        this.#backtrack(0);
      } else {
        const level = this.#decisions.length;
        const justified = this.#justified.length;
        const next = level < assumptions.length ? assumptions[level] : this.#choose();
        if (next === UNASSIGNED) return this.#assignedTests();
        if (this.#held[nodeOf(next)] === not(next)) return 'unsatisfiable';
        this.#decisions.push(this.#assigned);
        this.#justifiedBefore.push(justified);
        if (this.#held[nodeOf(next)] === UNASSIGNED) this.#set(next, DECIDED, 0, undefined);
      }
    }
  }

  #set(gate: Gate, first: number, second: number, reason: Clause | undefined): void {
    const node = gate >> 1;
    this.#held[node] = gate;
    this.#levels[node] = this.#decisions.length;
    this.#causes[2 * node] = first;
    this.#causes[2 * node + 1] = second;
    this.#reasons[node] = reason;
    this.#trail[this.#assigned++] = gate;
  }

  /** The negation of an operand that would justify a node of the frontier: the more active, or else the older. */
  #choose(): Gate {
    const { left, right } = this.circuit;
    const held = this.#held;
    for (let node; (node = this.#frontier.pop()) !== 0;) {
      if (held[node] !== 2 * node + 1) continue;
      this.#justified.push(node);
      const a = left[node];
      const b = right[node];
      if (held[a >> 1] !== (a ^ 1) && held[b >> 1] !== (b ^ 1))
        return (this.#frontier.activityOf(b >> 1) > this.#frontier.activityOf(a >> 1) ? b : a) ^ 1;
    }
    return UNASSIGNED;
  }

  #backtrack(level: number): void {
    if (this.#decisions.length <= level) return;
    const held = this.#held;
    const justified = this.#justified;
    while (this.#assigned > this.#decisions[level]) held[this.#trail[--this.#assigned] >> 1] = UNASSIGNED;
    while (justified.length > this.#justifiedBefore[level]) {
      const node = justified.pop() as number;
      if (held[node] !== UNASSIGNED) this.#frontier.add(node);
    }
    while (this.#decisions.length > level) {
      this.#decisions.pop();
      this.#justifiedBefore.pop();
    }
    this.#propagated = this.#assigned;
  }

  /** Boolean constraint propagation. It gives a clause that has become false, if one has. */
  #propagate(): Clause | undefined {
    while (this.#propagated < this.#assigned) {
      const gate = this.#trail[this.#propagated++];
      const node = gate >> 1;
      this.#meet(node);
      let conflict = this.circuit.left[node] === FALSE ? this.#checkTests(node) : this.#open(node);
      for (let edge = this.#firstEdges[node]; edge !== 0 && !conflict; edge = this.#nextEdges[edge])
        conflict = this.#imply(edge >> 1);
      conflict ??= this.#visitImplied(gate ^ 1) ?? this.#visitWatches(gate ^ 1);
      if (conflict) return conflict;
    }
    return undefined;
  }

  #meet(node: number): void {
    if (this.#metIn[node] === this.#questions) return;
    this.#metIn[node] = this.#questions;
    this.#firstEdges[node] = 0;
  }

  #link(edge: number, operand: number): void {
    this.#meet(operand);
    this.#nextEdges[edge] = this.#firstEdges[operand];
    this.#firstEdges[operand] = edge;
  }

  /** Takes an AND node that has just been given a value into the search. */
  #open(node: number): Clause | undefined {
    const held = this.#held;
    const a = this.circuit.left[node];
    const b = this.circuit.right[node];
    if (this.#linkedIn[node] !== this.#questions) {
      this.#linkedIn[node] = this.#questions;
      this.#link(2 * node, a >> 1);
      this.#link(2 * node + 1, b >> 1);
    }
    const conflict = this.#imply(node);
    // What holds at level 0 holds on every input, and needs no justifying.
    if (
      held[node] & 1 &&
      held[a >> 1] === UNASSIGNED &&
      held[b >> 1] === UNASSIGNED &&
      this.#levels[node] > 0
    )
      this.#frontier.add(node);
    return conflict;
  }

  /** Unit propagation on the three clauses of an AND node. */
  #imply(node: number): Clause | undefined {
    const held = this.#held;
    const gate = 2 * node;
    const a = this.circuit.left[node];
    const b = this.circuit.right[node];
    const own = held[node];
    const heldA = held[a >> 1];
    const heldB = held[b >> 1];
    if (heldA === (a ^ 1) || heldB === (b ^ 1)) {
      const failed = heldA === (a ^ 1) ? a : b;
      if (own === gate) return [gate ^ 1, failed];
      if (own === UNASSIGNED) this.#set(gate ^ 1, failed >> 1, 0, undefined);
    } else if (own === gate) {
      if (heldA !== a) this.#set(a, node, 0, undefined);
      if (heldB !== b) this.#set(b, node, 0, undefined);
    } else if (heldA === a && heldB === b) {
      if (own !== UNASSIGNED) return [gate, a ^ 1, b ^ 1];
      this.#set(gate, a >> 1, b >> 1, undefined);
    } else if (own !== UNASSIGNED) {
      if (heldA === a) this.#set(b ^ 1, node, a >> 1, undefined);
      else if (heldB === b) this.#set(a ^ 1, node, b >> 1, undefined);
    }
    return undefined;
  }

  /** The tests of one variable must leave it a value. */
  #checkTests(node: number): Clause | undefined {
    const { variable } = this.#literalOf(node);
    if (this.circuit.radices[variable] === 2) return undefined;
    const tests = this.#tests.getOrInsertComputed(variable, () => new Set()).add(node);
    const clause = [not(this.#held[node])];
    let allowed = this.#valuesOf(this.#held[node]);
    for (const other of tests) {
      const test = this.#held[other];
      const fewer = test === UNASSIGNED ? allowed : allowed & this.#valuesOf(test);
      if (fewer !== allowed) clause.push(not(test));
      if ((allowed = fewer) === 0n) return clause;
    }
    return undefined;
  }

  #visitImplied(failed: Gate): Clause | undefined {
    const implied = this.#implied[failed];
    if (implied === undefined) return undefined;
    const held = this.#held;
    const metIn = this.#metIn;
    for (const other of implied) {
      const value = held[other >> 1];
      if (value === (other ^ 1)) return [other, failed];
      // A node that this question has not met can take whatever value its operands give it.
      if (value === UNASSIGNED && metIn[other >> 1] === this.#questions)
        this.#set(other, failed >> 1, 0, undefined);
    }
    return undefined;
  }

  /** Unit propagation with two watched literals. */
  #visitWatches(failed: Gate): Clause | undefined {
    const clauses = this.#watches[failed];
    if (clauses === undefined) return undefined;
    const held = this.#held;
    let kept = 0;
    for (let index = 0; index < clauses.length; index++) {
      const clause = clauses[index];
      if (clause.length === 0) continue;
      const other = clause[0] === failed ? clause[1] : clause[0];
      let spare = held[other >> 1] === other ? clause.length : 2;
      while (spare < clause.length && held[clause[spare] >> 1] === (clause[spare] ^ 1)) spare++;
      clause[0] = other;
      if (spare < clause.length) {
        this.#watch((clause[1] = clause[spare]), clause);
        clause[spare] = failed;
        continue;
      }
      clause[1] = failed;
      clauses[kept++] = clause;
      if (held[other >> 1] === (other ^ 1)) {
        clauses.splice(kept, index + 1 - kept);
        return clause;
      }
      if (held[other >> 1] === UNASSIGNED && this.#metIn[other >> 1] === this.#questions)
        this.#set(other, 0, 0, clause);
    }
    if (kept < clauses.length) clauses.length = kept;
    return undefined;
  }

  /** Resolves back to the first unique implication point, and jumps back to where the new clause is unit. */
  #learn(conflict: Clause): void {
    const levels = this.#levels;
    const seenIn = this.#seenIn;
    const causes = this.#causes;
    const stamp = this.#conflicts;
    const earlier: Gate[] = [];
    let open = 0;
    const isKnown = (node: number) => seenIn[node] === stamp || levels[node] === 0;
    const see = (node: number) => {
      if (isKnown(node)) return;
      seenIn[node] = stamp;
      this.#frontier.bump(node);
      if (levels[node] === this.#decisions.length) open++;
      else earlier.push(this.#held[node] ^ 1);
    };
    let at = this.#assigned;
    for (let clause: Clause | undefined = conflict; ;) {
      if (clause) for (const gate of clause) see(gate >> 1);
      while (seenIn[this.#trail[--at] >> 1] !== stamp);
      if (--open === 0) break;
      const node = this.#trail[at] >> 1;
      clause = this.#reasons[node];
      see(causes[2 * node]);
      see(causes[2 * node + 1]);
    }
    const isImplied = (node: number) =>
      this.#reasons[node]?.every((cause) => isKnown(cause >> 1)) ??
      (causes[2 * node] !== DECIDED && isKnown(causes[2 * node]) && isKnown(causes[2 * node + 1]));
    const learnt = [this.#trail[at] ^ 1];
    for (const gate of earlier) {
      if (isImplied(gate >> 1)) continue;
      learnt.push(gate);
      // The second watch is the literal that was assigned last.
      if (levels[gate >> 1] <= levels[learnt[1] >> 1]) continue;
      learnt[learnt.length - 1] = learnt[1];
      learnt[1] = gate;
    }
    this.#backtrack(learnt.length > 1 ? levels[learnt[1] >> 1] : 0);
    if (learnt.length > 1) this.#attach(learnt);
    if (learnt.length > 2) this.#learnt.push(learnt);
    this.#set(learnt[0], 0, 0, learnt);
    this.#frontier.decay();
  }

  /** Drops the longer half of what was learnt. An emptied clause leaves the watch lists as they are visited. */
  #forget(): void {
    this.#backtrack(0);
    this.#learnt.sort((a, b) => a.length - b.length);
    for (const clause of this.#learnt.splice(this.#learnt.length >> 1)) clause.length = 0;
    this.#mostLearnt *= 1.1;
  }

  #attach(clause: Clause): void {
    for (const place of [0, 1]) {
      if (clause.length === 2) (this.#implied[clause[place]] ??= []).push(clause[1 - place]);
      else this.#watch(clause[place], clause);
    }
  }

  #watch(gate: Gate, clause: Clause): void {
    (this.#watches[gate] ??= []).push(clause);
  }

  #makeRoom(): void {
    const { size } = this.circuit;
    while (this.#reasons.length < size) {
      this.#reasons.push(undefined);
      this.#watches.push(undefined, undefined);
      this.#implied.push(undefined, undefined);
    }
    if (size > this.#metIn.length) {
      const capacity = 2 * size;
      this.#held = grown(this.#held, capacity, UNASSIGNED);
      this.#levels = grown(this.#levels, capacity);
      this.#trail = grown(this.#trail, capacity);
      this.#causes = grown(this.#causes, 2 * capacity);
      this.#metIn = new Int32Array(capacity);
      this.#linkedIn = new Int32Array(capacity);
      this.#seenIn = new Int32Array(capacity);
      this.#firstEdges = new Int32Array(capacity);
      this.#nextEdges = new Int32Array(2 * capacity);
    }
    this.#frontier.reset(this.#metIn.length);
  }

  #assignedTests(): Gate[] {
    const tests: Gate[] = [];
    for (let at = this.#decisions.at(0) ?? this.#assigned; at < this.#assigned; at++)
      if (!this.circuit.isAnd(this.#trail[at] >> 1)) tests.push(this.#trail[at]);
    return tests;
  }

  #literalOf(node: number): Literal {
    return this.circuit.literals.get(node) as Literal;
  }

  #valuesOf(test: Gate): bigint {
    const { variable, values } = this.#literalOf(nodeOf(test));
    return isNegated(test) ? BigInt.asUintN(this.circuit.radices[variable], ~values) : values;
  }
}
