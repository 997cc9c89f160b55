// What a JavaScript value is while a subject is executed symbolically.
import type * as ES from 'estree';
import type { Script } from '../loader/script.ts';
import { TRUE, type Gate } from './circuit.ts';

/** Marks a missing property or an array's hole. */
export const ABSENT = Symbol('absent');
/** Marks a `let` or `const` before its declaration has run. */
export const UNDECLARED = Symbol('undeclared');

export type Primitive = string | number | boolean | null | undefined;
export type Atom = Primitive | typeof ABSENT | typeof UNDECLARED | HeapObject | HeapArray | Closure | Native;
export type Case = readonly [atom: Atom, when: Gate];

/** A guarded union: a value that depends on the events. No two gates hold at once, and on the current path one does. */
export class Cases {
  constructor(private readonly cases: readonly Case[]) {}

  get list(): readonly Case[] {
    return this.cases;
  }

  /** The cases, but perhaps with one number standing for many: enough for whatever goes by type alone. */
  get kinds(): readonly Case[] {
    return this.list;
  }
}

export type Value = Atom | Cases;

export const casesOf = (value: Value): readonly Case[] =>
  value instanceof Cases ? value.list : [[value, TRUE]];

export const kindsOf = (value: Value) => (value instanceof Cases ? value.kinds : casesOf(value));

export function isPrimitive(value: Value): value is Primitive {
  return value === null || (typeof value !== 'object' && typeof value !== 'symbol');
}

/** A variable, property or array slot. */
export class Cell {
  /** Set once nothing can read the cell again, so that paths need not merge it. */
  expired = false;

  constructor(
    public value: Value,
    readonly constant = false,
  ) {}
}

export class HeapObject {
  readonly properties = new Map<string, Cell>();
  /** Once a key is added after creation, the order of the keys may depend on the path taken. */
  extended = false;
  frozen = false;
  /** For the parameters, of which reading a missing one may be an error. */
  mayLack: ((name: string) => boolean) | undefined;

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    for (const [key, value] of entries) this.properties.set(key, new Cell(value));
  }
}

/** Slots at or past the length hold ABSENT. */
export class HeapArray {
  readonly length: Cell;
  readonly slots: Cell[];
  /** What was written under a key that is no index, such as null or -1. */
  strays: Map<string, Cell> | undefined;
  /** Whether it may ever have had a hole. */
  sparse: boolean;
  frozen = false;

  constructor(items: readonly Value[] = []) {
    this.length = new Cell(items.length);
    this.slots = items.map((item) => new Cell(item));
    this.sparse = items.includes(ABSENT);
  }
}

/** Where a function of the subject was written, and the values of the outer variables that it uses. */
export interface Origin {
  readonly script: Script;
  readonly variables: ReadonlyMap<string, unknown>;
}

export class Scope {
  readonly variables = new Map<string, Cell>();
  captured = false;

  /** A name that no scope declares is looked up in the module, or among the globals. */
  constructor(
    readonly module: Origin | undefined,
    readonly parent?: Scope,
  ) {}

  child(): Scope {
    return new Scope(this.module, this);
  }

  find(name: string): Cell | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  capture(): void {
    this.captured = true;
    this.parent?.capture();
  }

  close(): void {
    if (!this.captured) for (const cell of this.variables.values()) cell.expired = true;
  }
}

export class Closure {
  constructor(
    readonly node: ES.Function,
    readonly scope: Scope,
  ) {}
}

/** Something real that the compiler does not look inside: a built-in, or a module's Map or Set. */
export class Native {
  constructor(
    readonly real: unknown,
    readonly name: string,
  ) {}
}
