// State that JavaScript's reflection cannot reach: the variables of closures, private fields, and the
// arguments of bound functions. Instrumented code attaches a way to read and write them.

export interface Variable {
  readonly name: string;
  /** Whether it can be assigned once the call that declared it has returned. */
  readonly mutable: boolean;
  /** Whether the code only ever reads its properties, so that it cannot change the value itself. */
  readonly onlyIndexed?: boolean;
}

/** A place in the source that makes objects with hidden state. */
export interface Site {
  readonly id: number;
  /** A closure's variables matter only once it runs. Fields belong to their object, like its properties. */
  readonly kind: 'closure' | 'fields';
  readonly variables: readonly Variable[];
  /** The functions that share these variables: one, or the methods of an object literal. */
  readonly functions: readonly {
    readonly start: number;
    /** A bit for each of its first arguments that it is sure not to read. */
    readonly unreadArguments: number;
  }[];
  /** Where the class begins, if it is a class's. */
  readonly classStart?: number;
}

/** Gives the values of a site's variables, or assigns the mutable ones. It throws if one is not yet declared. */
export type Access = (values?: readonly unknown[]) => unknown[];

export class Hidden {
  constructor(
    readonly site: Site,
    readonly access: Access,
    /** Which of the site's functions this is. */
    readonly member: number,
    /** An object has a part for each class in its chain that declares private fields. */
    readonly next: Hidden | undefined,
  ) {}
}

/** A constructor that returns another object makes its subclass add private fields to that object. */
const Adopter = function (target: object) {
  return target;
} as unknown as new (target: object) => object;

/** A private field is invisible to the subject, and several times faster than a WeakMap. */
class Carrier extends Adopter {
  #hidden: Hidden | undefined;

  static readonly of = (target: object): Hidden | undefined =>
    #hidden in target ? target.#hidden : undefined;

  static readonly attach = (target: object, site: Site, access: Access, member = 0): Hidden => {
    const carrier = #hidden in target ? target : new Carrier(target);
    return (carrier.#hidden = new Hidden(site, access, member, carrier.#hidden));
  };
}

export const { of: hiddenOf, attach } = Carrier;

const NATIVE: Site = { id: -1, kind: 'fields', variables: [], functions: [] };

export function rememberBinding(bound: object, parts: unknown[]): object {
  attach(bound, NATIVE, () => parts);
  return bound;
}

const redefined = new WeakSet();

/** The `name` and `length` of a function or an array are read only once they have been redefined. */
export function rememberRedefinition(target: object): void {
  if (redefined.has(target) || !(Array.isArray(target) || (typeof target === 'function' && hiddenOf(target))))
    return;
  redefined.add(target);
  attach(target, NATIVE, () =>
    ['name', 'length'].flatMap((key): unknown[] =>
      Object.values(Reflect.getOwnPropertyDescriptor(target, key) ?? {}),
    ),
  );
}

/** Objects that may have accessors, or properties that are read-only, fixed or not enumerable. */
export const irregular = new WeakSet();

export function markIrregular(value: unknown): void {
  if (Object(value) === value) irregular.add(value as object);
}

/** One instance of a mutable variable, reached through one of the closures that share it. */
export class Cell {
  constructor(
    readonly hidden: Hidden,
    readonly index: number,
  ) {}

  get value(): unknown {
    return this.hidden.access()[this.index];
  }

  set value(value: unknown) {
    this.hidden.access(this.hidden.access().with(this.index, value));
  }
}

/**
 * For each closure, the cell of each of its mutable variables. Closures that share a variable get the same
 * cell, which is found by storing the cell in the variable and seeing who else then reads it.
 */
export function cellsOf(closures: readonly Hidden[]): (Cell | undefined)[][] {
  const originals = closures.map(({ access }) => access());
  const cells = closures.map((hidden) => {
    const values = hidden.access();
    const own = hidden.site.variables.map(({ mutable }, index) => {
      const value = values[index];
      return !mutable ? undefined : value instanceof Cell ? value : new Cell(hidden, index);
    });
    hidden.access(own);
    return own;
  });
  closures.forEach(({ access }, index) => access(originals[index]));
  return cells;
}
