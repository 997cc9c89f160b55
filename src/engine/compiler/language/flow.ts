// Control flow under conditions that depend on the events. Each path runs on the one store; its
// writes are then undone, and merged with the other paths' where they meet again. A loop counter
// therefore stays a plain number however many ways there are to leave the loop.
import { Algebra } from '../values/algebra.ts';
import { Branches, Entry, FIRST_CASE, onward, THROWS, type Path } from './branches.ts';
import { FALSE, isNegated, nodeOf, not, TRUE, type Gate } from '../circuit/circuit.ts';
import { Declined } from '../declined.ts';
import { Solver } from '../circuit/solver.ts';
import { Cases, LanguageError, type Atom, type Cell, type Value } from '../values/values.ts';
import { Word } from '../values/word.ts';

interface Arrival {
  /** True for this arrival, provided that no earlier one has happened. */
  readonly when: Gate;
  readonly value: Value;
  readonly writes: ReadonlyMap<Cell, Value>;
}

/** A place where paths meet: the end of a function, a loop, an iteration or a branch. */
export interface Join {
  readonly trailMark: number;
  readonly conditionMark: number;
  readonly arrivals: Arrival[];
  /** Set when the only path arrived, so that there is nothing to undo or merge. */
  sole?: { readonly value: Value };
  /** The outer joins for which some path left. */
  readonly escapes: Join[];
  /** Set where a throw arrives. */
  catches?: boolean;
}

interface Condition {
  readonly gate: Gate;
  readonly facts: readonly Gate[];
  readonly path: Path;
  /** Set when the condition says no more than that this join has not been reached yet. */
  readonly before?: Join;
}

/** Unwinds the compiler's own stack when the subject throws on the whole of the current path. */
const PATH_THREW = new Error('the current path threw');

/** How many facts are drawn from one condition. More would only cost time. */
const MAX_FACTS = 32;

/** What the solver may spend on showing that paths cannot be taken. Past this they count as possible. */
const SOLVING = { questions: 1000, conflicts: 1000, cases: 64 } as const;

export class Flow extends Algebra {
  /** False from a `return`, `break` or `continue` until its join. */
  alive = true;
  readonly branches = new Branches();

  /** Where a throw goes, inside a `try`. */
  handler: Join | undefined;

  #entry: Path = new Entry();
  #thrown: Gate = FALSE;
  readonly #trail: { cell: Cell; previous: Value }[] = [];
  #conditions: Condition[] = [];
  readonly #open: Join[] = [];
  #facts = new Set<Gate>();
  #solver?: Solver;
  #questions = 0;
  /** The last condition of the latest path that the solver could not rule out. */
  #possible?: Condition;

  /** The way to here, of the sequences that have not thrown. */
  get path(): Path {
    return onward(this.#conditions.at(-1)?.path ?? this.#entry, not(this.#thrown));
  }

  read(cell: Cell): Value {
    return this.narrow(cell.value);
  }

  /** Drops the cases that the conditions of the current path plainly rule out. */
  narrow(value: Value): Value {
    if (!(value instanceof Cases) || this.#facts.size === 0) return value;
    if (value instanceof Word) {
      if (value.others.length === 0) return value;
      const others = value.others.filter(([, when]) => !this.#facts.has(not(when)));
      if (this.#facts.has(not(value.when))) return this.narrow(this.gather(value.others));
      return this.#facts.has(value.when) || others.length === 0 ? this.word(value.bits) : value;
    }
    const certain = value.list.find(([, when]) => this.#facts.has(when));
    if (certain) return certain[0];
    const possible = value.list.filter(([, when]) => !this.#facts.has(not(when)));
    return possible.length === value.list.length || possible.length === 0 ? value : this.gather(possible);
  }

  override map(value: Value, operate: (atom: Atom) => Atom): Value {
    try {
      return super.map(value, operate);
    } catch (error) {
      return super.map(this.#pruneOrRethrow(value, error), operate);
    }
  }

  override flatMap(value: Value, operate: (atom: Atom, when: Gate) => Value): Value {
    const writes = this.#trail.length;
    try {
      return super.flatMap(value, operate);
    } catch (error) {
      if (this.#trail.length !== writes) throw error;
      return super.flatMap(this.#pruneOrRethrow(value, error), operate);
    }
  }

  /** Abandons the current path if no sequence takes it. This asks the solver, so it is slow. */
  dropIfImpossible(): void {
    if (this.#isPathImpossible()) throw PATH_THREW;
  }

  #isPathImpossible(): boolean {
    const last = this.#conditions.at(-1);
    if (!last || last === this.#possible) return false;
    if (this.#rulesOut(TRUE)) return true;
    this.#possible = last;
    return false;
  }

  #rulesOut(gate: Gate): boolean {
    if (++this.#questions > SOLVING.questions) return false;
    this.#solver ??= new Solver(this.circuit);
    const gates = [...this.#conditions.map((condition) => condition.gate), gate];
    return this.#solver.solve(gates, SOLVING.conflicts) === 'unsatisfiable';
  }

  /** After an operation was declined: its operand without the cases that cannot occur on this path. */
  #pruneOrRethrow(value: Value, error: unknown): Value {
    if (!(error instanceof Declined && value instanceof Cases) || value instanceof Word) throw error;
    if (value.list.length > SOLVING.cases) throw error;
    const possible = value.list.filter(([, when]) => !this.#rulesOut(when));
    if (possible.length === 0 || possible.length === value.list.length) throw error;
    return this.gather(possible);
  }

  write(cell: Cell, value: Value): void {
    this.#trail.push({ cell, previous: cell.value });
    cell.value = value;
  }

  /** The subject throws here when `gate` holds. What follows a throw is never looked at. */
  throwIf(gate: Gate, thrown?: { readonly value: Value }): void {
    if (gate === FALSE) return;
    this.branches.note(THROWS, onward(this.path, gate));
    const { handler } = this;
    if (handler) {
      this.choose(gate, () => {
        this.leave(handler, thrown ? thrown.value : new LanguageError());
        throw PATH_THREW;
      });
      return;
    }
    const path = this.circuit.all(this.#conditions.map((condition) => condition.gate));
    this.#thrown = this.circuit.or(this.#thrown, this.circuit.and(path, gate));
    if (gate === TRUE) throw PATH_THREW;
  }

  /** Runs a call with nothing assumed about the path to it, and says when it throws. */
  attempt(work: () => Value, entry: Path): { value: Value; thrown: Gate } {
    const outer = [this.#thrown, this.#conditions, this.#facts, this.#entry] as const;
    [this.#thrown, this.#conditions, this.#facts, this.#entry] = [FALSE, [], new Set(), entry];
    const depth = this.#open.length;
    try {
      const value = this.join(work);
      return { value, thrown: this.#thrown };
    } catch (error) {
      if (error !== PATH_THREW) throw error;
      return { value: undefined, thrown: this.#thrown };
    } finally {
      // The caller goes on after a refusal, if its own path proves impossible.
      this.#open.length = depth;
      [this.#thrown, this.#conditions, this.#facts, this.#entry] = outer;
    }
  }

  /** Runs some work and then undoes its writes. */
  tentatively<T>(work: () => T): T {
    const mark = this.#trail.length;
    const result = work();
    this.#undo(mark);
    return result;
  }

  /** Runs `body`, and merges the path that falls out of it with those that `leave` for its join. */
  join(body: (join: Join) => Value): Value {
    const join = this.#begin();
    this.#run(join, body);
    return this.#end(join);
  }

  /** A join for statements, which have no value. */
  block(body: (join: Join) => void): void {
    this.join((join) => {
      body(join);
      return undefined;
    });
  }

  /** A branch for statements. */
  choose(test: Gate, then: () => void, otherwise?: () => void): void {
    if (test === TRUE || test === FALSE) {
      this.branches.note(test === TRUE ? 0 : 1, this.path);
      (test === TRUE ? then : otherwise)?.();
      return;
    }
    const valueless = (arm?: () => void) => () => {
      arm?.();
      return undefined;
    };
    this.branch(test, valueless(then), valueless(otherwise));
  }

  /** Says whether any path goes on. */
  leaveUnless(test: Gate, join: Join): boolean {
    this.choose(not(test), () => {
      this.leave(join);
    });
    return this.alive;
  }

  leave(join: Join, value?: Value): void {
    this.alive = false;
    for (let depth = this.#open.length - 1; this.#open[depth] !== join; depth--) {
      if (!this.#open[depth].escapes.includes(join)) this.#open[depth].escapes.push(join);
    }
    if (this.#conditions.length === join.conditionMark && join.arrivals.length === 0) {
      join.sole = { value };
      return;
    }
    let when = TRUE;
    for (let index = join.conditionMark; index < this.#conditions.length; index++) {
      const { gate, before } = this.#conditions[index];
      if (before !== join) when = this.circuit.and(when, gate);
    }
    const writes = new Map<Cell, Value>();
    for (let index = join.trailMark; index < this.#trail.length; index++) {
      const { cell } = this.#trail[index];
      if (!cell.expired) writes.set(cell, cell.value);
    }
    join.arrivals.push({ when, value, writes });
  }

  branch(test: Gate, then: () => Value, otherwise: () => Value): Value {
    const holds = test === TRUE || this.#facts.has(test);
    if (holds || test === FALSE || this.#facts.has(not(test))) {
      this.branches.note(holds ? 0 : 1, this.path);
      return holds ? then() : otherwise();
    }
    return this.#fork([
      [test, then],
      [not(test), otherwise],
    ]);
  }

  /** Runs something with effects once for each case of a value. */
  split(value: Value, operate: (atom: Atom) => Value): Value {
    if (!(value instanceof Cases)) return operate(value);
    return this.#fork(
      value.list.map(([atom, when]) => [when, () => operate(atom)]),
      FIRST_CASE,
    );
  }

  #fork(arms: readonly (readonly [Gate, () => Value])[], firstArm = 0): Value {
    const join = this.#begin();
    for (const [index, [when, arm]] of arms.entries()) {
      this.alive = true;
      this.#assume(when);
      this.branches.note(firstArm + index, this.path);
      this.#run(join, arm);
      this.#rewind(join);
    }
    return this.#end(join);
  }

  #begin(): Join {
    const join = {
      trailMark: this.#trail.length,
      conditionMark: this.#conditions.length,
      arrivals: [],
      escapes: [],
    };
    this.#open.push(join);
    return join;
  }

  #run(join: Join, body: (join: Join) => Value): void {
    try {
      const value = body(join);
      if (this.alive) this.leave(join, value);
    } catch (error) {
      if (error === PATH_THREW) return;
      // Only the innermost join can drop a path: further out, the joins between are left half done.
      const isInnermost = this.#open.at(-1) === join;
      if (!(error instanceof Declined && isInnermost && this.#isPathImpossible())) throw error;
    }
  }

  #end(join: Join): Value {
    this.#open.pop();
    const { arrivals, escapes, sole } = join;
    this.alive = true;
    if (sole) return sole.value;
    if (arrivals.length === 0) {
      // A throw can leave an expression, whose rest must not run. Any other way out is a statement's.
      if (escapes.every(({ catches }) => catches)) throw PATH_THREW;
      this.alive = false;
      return undefined;
    }
    this.#rewind(join);
    const written = new Set<Cell>();
    for (const { writes } of arrivals) writes.forEach((_, cell) => written.add(cell));
    for (const cell of written) {
      if (cell.expired) continue;
      this.write(
        cell,
        this.#merge(arrivals, ({ writes }) => (writes.has(cell) ? writes.get(cell) : cell.value)),
      );
    }
    if (escapes.length > 0) {
      this.#assume(
        this.circuit.any(arrivals.map(({ when }) => when)),
        escapes.length === 1 ? escapes[0] : undefined,
      );
    }
    return this.#merge(arrivals, ({ value }) => value);
  }

  #merge(arrivals: readonly Arrival[], pick: (arrival: Arrival) => Value): Value {
    let merged = pick(arrivals[arrivals.length - 1]);
    for (let index = arrivals.length - 2; index >= 0; index--) {
      merged = this.ite(arrivals[index].when, pick(arrivals[index]), merged);
    }
    return merged;
  }

  #assume(gate: Gate, before?: Join): void {
    const facts: Gate[] = [];
    const pending = [gate];
    for (let fact; facts.length < MAX_FACTS && (fact = pending.pop()) !== undefined;) {
      if (this.#facts.has(fact)) continue;
      this.#facts.add(fact);
      facts.push(fact);
      const node = nodeOf(fact);
      if (!isNegated(fact) && this.circuit.isAnd(node))
        pending.push(this.circuit.left[node], this.circuit.right[node]);
      for (const excluded of this.excludes.get(fact) ?? []) pending.push(not(excluded));
    }
    this.#conditions.push({ gate, facts, before, path: onward(this.path, gate) });
  }

  #rewind({ trailMark, conditionMark }: Join): void {
    this.#undo(trailMark);
    for (const { facts } of this.#conditions.splice(conditionMark)) {
      for (const fact of facts) this.#facts.delete(fact);
    }
  }

  #undo(mark: number): void {
    for (let write; this.#trail.length > mark && (write = this.#trail.pop());)
      write.cell.value = write.previous;
  }
}
