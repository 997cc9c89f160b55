// What a JavaScript value is while a subject is executed symbolically.
import type * as ES from 'estree';
import type { Script } from '../../loader/script.ts';
import { TRUE, type Gate } from '../circuit/circuit.ts';

/** Marks a missing property or an array's hole. */
export const ABSENT = Symbol('absent');
/** Marks a `let` or `const` before its declaration has run. */
export const UNDECLARED = Symbol('undeclared');

export type Primitive = string | number | boolean | null | undefined;
export type Atom =
  | Primitive
  | typeof ABSENT
  | typeof UNDECLARED
  | HeapObject
  | HeapArray
  | HeapCollection
  | HeapIterator
  | Closure
  | Native;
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

/** Something real that the compiler does not look inside, such as a built-in. */
export class Native {
  constructor(
    readonly real: unknown,
    readonly name: string,
  ) {}
}

/** What JavaScript itself throws. It can be caught and thrown again, but its class and its text are not known. */
export class LanguageError extends Native {
  constructor() {
    super({}, 'an error that JavaScript threw');
  }
}

export const OBJECT_PROTOTYPE = new Native(Object.prototype, 'Object.prototype');

export interface Accessor {
  readonly get?: Atom;
  readonly set?: Atom;
}

export class HeapObject {
  /** In the order in which they were added, unless `isOrderUnknown`. */
  readonly properties = new Map<string, Cell>();
  /** Set once the order of the keys may depend on the path taken. */
  isOrderUnknown = false;
  /** An event, a history, or what a module made. */
  frozen = false;
  /** Whether it may have been given to Object.freeze. */
  isLocked = false;
  /** These three are settled when the object is made. */
  accessors: ReadonlyMap<string, Accessor> | undefined;
  unlisted: ReadonlySet<string> | undefined;
  readOnly: ReadonlySet<string> | undefined;
  /** Whether it has keys that are symbols, which the heap leaves out. */
  hasSymbols = false;
  /** Private fields, and the brand of each class that has private members. */
  privates: Map<string, Cell> | undefined;
  /** For the parameters, of which reading a missing one may be an error. */
  mayLack: ((name: string) => boolean) | undefined;

  constructor(
    entries: Iterable<readonly [string, Value]> = [],
    public prototype: HeapObject | Native | null = OBJECT_PROTOTYPE,
  ) {
    for (const [key, value] of entries) this.properties.set(key, new Cell(value));
  }

  /**
   * Takes what it holds now for what it was made with, so that no join merges its keys with their absence. It must
   * have been made on the current path, and be out of reach of every other.
   */
  settle(): this {
    for (const cells of [this.properties, this.privates ?? new Map<string, Cell>()])
      for (const [key, cell] of cells) {
        cells.set(key, new Cell(cell.value));
        cell.expired = true;
      }
    return this;
  }
}

/** A Map or a Set, as its entries in order. A Set's values are its keys. */
export class HeapCollection {
  readonly keys = new HeapArray();
  readonly values: HeapArray;
  /** Where each of its iterators has got to, since a deletion moves the entries after it. */
  readonly cursors: Cell[] = [];
  frozen = false;

  constructor(readonly type: MapConstructor | SetConstructor) {
    this.values = type === Map ? new HeapArray() : this.keys;
  }
}

export class HeapIterator {
  readonly cursor = new Cell(0);
  /** Set once a loop has run over it, after which its place is not kept. */
  isSpent = false;

  constructor(
    readonly source: HeapArray | HeapCollection,
    readonly gives: 'keys' | 'values' | 'entries',
  ) {
    if (source instanceof HeapCollection) source.cursors.push(this.cursor);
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
  isLocked = false;
  /** What it is, if it only looks like an array: the name of a typed array, or `arguments`. */
  exotic: string | undefined;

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
  /** CommonJS may not be strict, so whatever depends on that is declined there. */
  readonly maybeSloppy: boolean;
  /** For a member of a class. */
  readonly owner?: ClassInfo;
}

export interface ClassInfo {
  /** Tells its private names from those of any other class. */
  readonly id: number;
  readonly real: { readonly prototype: object };
  readonly node: ES.Class;
}

/** What `super` and `new.target` stand for in a call. */
export interface Frame {
  readonly isStatic: boolean;
  readonly newTarget?: Closure;
}

export class Scope {
  readonly variables = new Map<string, Cell>();
  captured = false;
  /** Set on the scope of each call of a function that is no arrow. */
  frame: Frame | undefined;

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

  findFrame(): Frame | undefined {
    return this.frame ?? this.parent?.findFrame();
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
  /** `real` is the function itself, if a module made it. */
  constructor(
    readonly node: ES.Function | ES.Class,
    readonly scope: Scope,
    readonly real?: object,
  ) {}
}
