// A state as a stream of words that is the same for two states only if no code could tell them apart.
// Objects are numbered in the order of a breadth-first walk, so aliasing and cycles count. Those that existed
// after loading go by their own numbers, and are written out only if they have changed.
import { Timer, type Clock } from '../environment/clock.ts';
import { isObject, read, sameItems, sameKeys, type Contents } from '../heap/contents.ts';
import { cellsOf, hiddenOf, type Cell, type Hidden } from '../heap/hidden.ts';
import { familyOf, HOLE, KINDS, pairsOf, type Kind } from '../heap/kinds.ts';
import type { ModuleState, Resident } from '../heap/module-state.ts';
import { classOf, platformNameOf } from '../heap/platform.ts';
import { entriesOf } from '../heap/weak.ts';
import type { Runner } from '../interpreter/runner.ts';
import { hashOfTexts, WordStream } from './hash.ts';

/** The low three bits of a value's first word. */
const Tag = {
  integer: 0,
  constant: 1,
  text: 2,
  visited: 3,
  resident: 4,
  named: 5,
  symbol: 6,
  number: 7,
} as const;
const Constant = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  nan: 4,
  bigint: 5,
  ignored: 6,
  end: 7,
  object: 8,
  array: 9,
  hole: 10,
} as const;
const word = (tag: number, payload = 0) => (payload << 3) | tag;
const constant = (which: number) => word(Tag.constant, which);

const KIND_NUMBERS = new Map<Kind, number>(Object.values(KINDS).map((kind, index) => [kind, index]));
const FLOAT = new Float64Array(1);
const FLOAT_WORDS = new Int32Array(FLOAT.buffer);
const WELL_KNOWN = new Set(
  Object.values(Object.getOwnPropertyDescriptors(Symbol)).map(({ value }): unknown => value),
);
const MOST_SHAPES = 16;
/** Below this many objects, searching a list is quicker than keeping a Map. */
const FEW = 40;

interface Shape {
  readonly keys: readonly PropertyKey[];
  readonly hash: Int32Array;
}

export interface KeyOptions {
  /** Properties and variables that the subject says make no difference. */
  readonly ignored: ReadonlySet<PropertyKey>;
  /** Whether the time itself matters, and not only how long each timer has left. */
  readonly isTimed: boolean;
}

export function isIgnored(modules: ModuleState, resident: Resident, { ignored }: KeyOptions): boolean {
  return (
    ignored.size > 0 &&
    modules
      .pathOf(resident)
      .split(/[.→[\]]/)
      .some((name) => ignored.has(name))
  );
}

export class StateKey {
  readonly words = new WordStream();

  #modules!: ModuleState;
  #clock!: Clock;
  /** Objects and symbols, in the order in which they were met. */
  #visited: unknown[] = [];
  #numbers: Map<unknown, number> | undefined;
  #next = 0;
  #closures: Hidden[] = [];
  /** Each weak collection, with the entries that it had after loading and the keys that have been written. */
  #weak: {
    readonly target: object;
    readonly label: number;
    readonly before: Map<unknown, unknown>;
    readonly done: Set<unknown>;
  }[] = [];

  readonly #shapes = new Map<PropertyKey, Shape[]>();
  readonly #names = new Map<string, Int32Array>();
  readonly #ignoredResidents = new Map<Resident, boolean>();

  constructor(private readonly options: KeyOptions) {}

  /** Adds one side's state. Says whether all of it could be seen. */
  add({ realm, state, memories }: Runner): boolean {
    realm.review();
    const changes = realm.state?.changes();
    if (!realm.state || !changes) return false;
    this.#modules = realm.state;
    this.#clock = realm.clock;
    this.#visited = [];
    this.#numbers = undefined;
    this.#next = 0;
    if (this.#closures.length + this.#weak.length > 0) [this.#closures, this.#weak] = [[], []];

    this.#value(state);
    if (memories) this.#value(memories);
    if (changes.size > 0) {
      for (const [resident, contents] of changes) {
        if (resident.target !== realm.clock.time || this.options.isTimed) this.#change(resident, contents);
      }
    }
    this.words.add(constant(Constant.end));
    do {
      if (!this.#walk()) return false;
    } while (this.#weak.length > 0 && this.#weakEntries());
    if (this.#weak.length > 0 && this.#hasUnwalkedKey()) return false;
    if (this.#closures.length > 1) this.#sharedVariables();
    this.words.add(constant(Constant.end));
    return true;
  }

  #change(resident: Resident, contents: Contents): void {
    const isLeftOut = this.#ignoredResidents.getOrInsertComputed(resident, () =>
      isIgnored(this.#modules, resident, this.options),
    );
    if (isLeftOut && !this.#isOfClock(resident.target)) return;
    const baseline = resident.baseline as Contents;
    const label = word(Tag.resident, resident.id);
    if (contents.kind === KINDS.weak) {
      this.#meetWeak(resident.target, label, baseline.slots);
      // Entries whose keys are gone are no change at all.
      if (sameItems(contents.keys, baseline.keys) && sameItems(contents.values, baseline.values)) return;
    }
    this.words.add(label);
    this.#contents(resident.target, contents);
  }

  /** `ignore` names the subject's own variables only. */
  #isOfClock(target: object): boolean {
    const clock = this.#clock;
    return target instanceof Timer || target === clock || target === clock.time || target === clock.timers;
  }

  #walk(): boolean {
    for (; this.#next < this.#visited.length; this.#next++) {
      const target = this.#visited[this.#next];
      if (!isObject(target)) continue;
      const contents = read(target);
      if (typeof contents === 'string') return false;
      if (contents.kind === KINDS.weak) this.#meetWeak(target, word(Tag.visited, this.#next), []);
      this.#contents(target, contents);
    }
    return true;
  }

  #contents(target: object, { kind, prototype, keys, values, attributes, slots, hidden }: Contents): void {
    const { words } = this;
    const { ignored } = this.options;
    const isIgnoring = ignored.size > 0 && !this.#isOfClock(target);
    const length = kind === KINDS.weak ? 0 : slots.length;
    words.add(
      (kind === KINDS.object ? 0 : (KIND_NUMBERS.get(kind) as number)) |
        (attributes === undefined ? 0 : 32) |
        (hidden ? 64 : 0) |
        (keys.length << 7),
    );
    words.add(length);
    words.add(this.#prototype(prototype));
    if (keys.length > 0) this.#keys(keys);
    if (attributes !== undefined) words.addText(attributes);
    if (hidden) this.#value(hidden);
    for (let index = 0; index < values.length; index++) {
      if (isIgnoring && ignored.has(keys[index])) words.add(constant(Constant.ignored));
      else this.#value(values[index]);
    }

    const variables = kind === KINDS.hidden ? this.#site(target as Hidden) : undefined;
    for (let index = 0; index < length; index++) {
      if (variables && isIgnoring && ignored.has(variables.at(index)?.name ?? ''))
        words.add(constant(Constant.ignored));
      else this.#value(slots[index]);
    }
  }

  #site(hidden: Hidden) {
    const { id, kind, variables } = hidden.site;
    this.words.add(id);
    this.words.add(hidden.member);
    if (kind === 'closure' && variables.some(({ mutable }) => mutable)) this.#closures.push(hidden);
    return variables;
  }

  #prototype(prototype: object | null): number {
    if (prototype === Object.prototype) return constant(Constant.object);
    if (prototype === Array.prototype) return constant(Constant.array);
    if (prototype === null) return constant(Constant.null);
    const resident = this.#modules.residents.get(prototype);
    if (resident) return word(Tag.resident, resident.id);
    const { platformName } = familyOf(prototype);
    return platformName === undefined ? this.#reference(prototype) : this.#named(platformName);
  }

  /** Like the other methods that give a word, it may write some first, and the caller writes the last. */
  #named(name: string): number {
    this.words.add(word(Tag.named));
    this.words.addAll(this.#names.getOrInsertComputed(name, () => hashOfTexts([name])));
    return constant(Constant.end);
  }

  /** Most objects have one of a few lists of keys, whose hashes are kept. */
  #keys(keys: readonly PropertyKey[]): void {
    let shapes = this.#shapes.get(keys[0]);
    let shape: Shape | undefined;
    for (let index = 0; shapes && !shape && index < shapes.length; index++)
      if (sameKeys(shapes[index].keys, keys)) shape = shapes[index];
    if (!shape) {
      shape = { keys, hash: hashOfTexts(keys.map((key) => (typeof key === 'string' ? `.${key}` : ''))) };
      if (typeof keys[0] === 'string' && !shapes) this.#shapes.set(keys[0], (shapes = []));
      if (shapes && shapes.unshift(shape) > MOST_SHAPES) shapes.pop();
    }
    this.words.addAll(shape.hash);
    // Symbols come after all other keys.
    for (let index = keys.length - 1; index >= 0 && typeof keys[index] === 'symbol'; index--)
      this.#value(keys[index]);
  }

  #value(value: unknown): void {
    const { words } = this;
    if (typeof value === 'number') {
      if ((value << 3) >> 3 === value && (value !== 0 || 1 / value > 0)) words.add(value << 3);
      else this.#float(value);
    } else if (typeof value === 'object' || typeof value === 'function') {
      if (value === null) words.add(constant(Constant.null));
      else words.add(this.#reference(value));
    } else if (typeof value === 'string') {
      words.add(word(Tag.text));
      words.addText(value);
    } else if (typeof value === 'boolean') words.add(constant(value ? Constant.true : Constant.false));
    else if (value === HOLE) words.add(constant(Constant.hole));
    else if (typeof value === 'symbol') words.add(this.#symbol(value));
    else if (typeof value === 'bigint') {
      words.add(constant(Constant.bigint));
      words.addText(value.toString(32));
    } else words.add(constant(Constant.undefined));
  }

  #float(value: number): void {
    FLOAT[0] = value;
    this.words.add(Number.isNaN(value) ? constant(Constant.nan) : word(Tag.number));
    if (!Number.isNaN(value)) this.words.addAll(FLOAT_WORDS);
  }

  #numberOf(value: unknown): number {
    return this.#numbers ? (this.#numbers.get(value) ?? -1) : this.#visited.indexOf(value);
  }

  #visit(value: unknown): number {
    const number = this.#visited.push(value) - 1;
    if (number === FEW) this.#numbers = new Map(this.#visited.map((each, index) => [each, index]));
    else this.#numbers?.set(value, number);
    return number;
  }

  #reference(target: object): number {
    const number = this.#numberOf(target);
    if (number >= 0) return word(Tag.visited, number);
    const resident = this.#modules.residents.get(target);
    if (resident) return word(Tag.resident, resident.id);
    const name = platformNameOf(target);
    return name === undefined ? word(Tag.visited, this.#visit(target)) : this.#named(name);
  }

  #symbol(symbol: symbol): number {
    const resident = this.#modules.symbols.get(symbol);
    if (resident !== undefined) return word(Tag.symbol, 2 * resident);
    const description = symbol.description === undefined ? '' : `(${symbol.description})`;
    if (WELL_KNOWN.has(symbol)) return this.#named(`@${description}`);
    if (Symbol.keyFor(symbol) !== undefined) return this.#named(`@@${description}`);
    const number = this.#numberOf(symbol);
    this.words.add(word(Tag.symbol, 2 * (number < 0 ? this.#visit(symbol) : number) + 1));
    this.words.addText(description);
    return constant(Constant.end);
  }

  #meetWeak(target: object, label: number, slots: readonly unknown[]): void {
    this.#weak.push({ target, label, before: new Map(pairsOf(slots)), done: new Set() });
  }

  /** An entry counts only once its key has been reached, and in the order of the keys' numbers. Says whether any was new. */
  #weakEntries(): boolean {
    const rankOf = (key: unknown) => {
      const resident = this.#modules.residents.get(key)?.id ?? this.#modules.symbols.get(key as symbol);
      if (resident !== undefined) return -2 - 2 * resident - Number(typeof key === 'symbol');
      // Any code can reach the platform's objects.
      return platformNameOf(key) === undefined ? this.#numberOf(key) : Infinity;
    };
    let isNew = false;
    for (const { target, label, before, done } of this.#weak) {
      const now = entriesOf(target) as Map<unknown, unknown>;
      const hasChanged = (key: unknown) =>
        now.has(key) !== before.has(key) || !Object.is(now.get(key), before.get(key));
      const due = [...new Set([...now.keys(), ...before.keys()])].filter(
        (key) => !done.has(key) && rankOf(key) !== -1 && hasChanged(key),
      );
      for (const key of due.sort((a, b) => rankOf(a) - rankOf(b))) {
        isNew = true;
        done.add(key);
        this.words.add(label);
        for (const part of [key, now.has(key), now.get(key)]) this.#value(part);
      }
    }
    return isNew;
  }

  /** Whether an entry that was left out has a key which code can reach although no state holds it. */
  #hasUnwalkedKey(): boolean {
    const isReachable = (key: unknown) =>
      isObject(key)
        ? typeof key === 'function'
          ? !hiddenOf(key)
          : Object.hasOwn(key, 'raw') || classOf(key) !== undefined
        : WELL_KNOWN.has(key);
    return this.#weak.some(({ target, before, done }) =>
      [...(entriesOf(target) ?? [])].some(
        ([key, value]) =>
          !done.has(key) && !(before.has(key) && before.get(key) === value) && isReachable(key),
      ),
    );
  }

  /** Two closures with equal variables differ from two that share them. */
  #sharedVariables(): void {
    const cells: Cell[] = [];
    for (const own of cellsOf(this.#closures)) {
      for (const cell of own) {
        if (cell) this.words.add(cells.includes(cell) ? cells.indexOf(cell) : cells.push(cell) - 1);
      }
    }
  }
}
