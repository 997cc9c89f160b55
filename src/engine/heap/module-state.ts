// What a subject's modules made while they loaded, and how to put it back after a sequence has changed it.
//
// Comparing all of it after each sequence would cost more than the sequence. But code can reach an object
// only through the variables of functions that have run, so only those objects are "exposed". Exposed data is
// compared every time. Exposed functions and prototypes are compared whenever a branch runs for the first
// time, and at the end of each task; one that turns out to change is from then on treated as data.
import { forEachChild, isIndex, isObject, read, sameContents, sameItems, type Contents } from './contents.ts';
import { Cell, cellsOf, Hidden, hiddenOf, markIrregular, type Site } from './hidden.ts';
import { familyOf, KINDS } from './kinds.ts';
import { isPlainSince, reshaping, unusual } from './unusual.ts';
import { putBack, putBackPlain } from './put-back.ts';
import { partsOf, stepToChange } from './paths.ts';
import { classOf, isNative, platformNameOf } from './platform.ts';

/** An object that existed when loading ended. Its number is the same on every thread. */
export interface Resident {
  readonly id: number;
  readonly target: object;
  /** A string names something that cannot be seen into. */
  baseline: Contents | string | undefined;
  readonly parent: Resident | string;
  exposure: 'none' | 'children' | 'whole';
}

/** The contents of those residents that are not as they were after loading. */
export type Changes = ReadonlyMap<Resident, Contents>;

export interface Loaded {
  /** Values that the engine hands to the subject's code, by name. */
  readonly roots: Readonly<Record<string, unknown>>;
  readonly closures: readonly (readonly [target: object, hidden: Hidden])[];
  /** The `exports` of CommonJS modules. */
  readonly namespaces: ReadonlySet<unknown>;
  /** Whether code was made from strings, so that a function that is not instrumented may still be the subject's. */
  readonly evaluated: boolean;
}

const NO_CHANGES: Changes = new Map();

const isReadable = ([, hidden]: Loaded['closures'][number]) => typeof read(hidden) !== 'string';

export class ModuleState {
  readonly residents = new Map<unknown, Resident>();
  readonly symbols = new Map<symbol, number>();
  /** Why the state cannot be put back, once that is so. */
  obstacle: string | undefined;

  /** In order of number. */
  readonly #data: Resident[] = [];
  #code: Resident[] = [];
  /** The count of reshapings when all the data was last as it had been after loading. */
  #reshapings = -1;
  /** For each site, what running it exposes. */
  readonly #captured = new Map<Site, [value: unknown, onlyIndexed: boolean | undefined][]>();

  constructor(private readonly loaded: Loaded) {
    const closures = loaded.closures.filter(isReadable);
    const cells = cellsOf(closures.map(([, hidden]) => hidden));
    for (const [name, value] of Object.entries(loaded.roots)) this.#admit(value, name);
    for (const [at, [, { site, access }]] of closures.entries()) {
      const captured = this.#captured.getOrInsert(site, []);
      for (const [index, value] of access().entries()) {
        const { name, onlyIndexed } = site.variables[index];
        const cell = cells[at][index];
        this.#admit(cell ?? value, name);
        captured.push([cell ?? value, onlyIndexed]);
      }
    }
    // A function can reach itself without a variable.
    for (const [target, { site }] of closures) {
      this.#admit(target, (target as { name?: string }).name || 'a function');
      this.#captured.get(site)?.push([target, false]);
    }
    for (const [, { site }] of loaded.closures.filter((closure) => !isReadable(closure))) {
      const unknown = { id: -1, target: site, parent: 'a variable', exposure: 'none' } as const;
      this.residents.set(site, { ...unknown, baseline: 'closure with a variable that is not yet declared' });
      this.#captured.getOrInsert(site, []).push([site, false]);
    }
    for (const resident of this.residents.values()) {
      const baseline = (resident.baseline ??= this.#baselineOf(resident.target));
      if (typeof baseline !== 'object') continue;
      forEachChild(baseline, (child) => this.#admit(child, resident));
      for (const part of [baseline.keys, baseline.values, baseline.slots])
        for (const value of part) if (typeof value === 'symbol') this.#admit(value, resident);
    }
  }

  has(target: object): boolean {
    return this.residents.has(target);
  }

  exposeSite(site: Site): void {
    for (const [value, onlyIndexed] of this.#captured.get(site) ?? []) this.expose(value, onlyIndexed);
    this.#captured.delete(site);
  }

  expose(value: unknown, onlyIndexed = false): void {
    const pending: [unknown, boolean][] = [[value, onlyIndexed]];
    for (let next; (next = pending.pop());) {
      const resident = this.residents.get(next[0]);
      if (!resident || resident.exposure === 'whole') continue;
      const { baseline } = resident;
      if (typeof baseline === 'string') this.obstacle ??= `${this.pathOf(resident)} (${baseline})`;
      if (typeof baseline !== 'object') continue;
      const isOfOwnClass = !familyOf(baseline.prototype).platformName;
      if (baseline.kind.indexed && (!baseline.keys.every(isIndex) || isOfOwnClass))
        unusual.namedElements = true;
      if (baseline.keys.some((key) => typeof key === 'symbol')) {
        markIrregular(resident.target);
        // Spreading it would copy them. Nobody spreads a prototype.
        if (!classOf(resident.target)) unusual.symbolKeys = true;
      }

      const isTable = next[1] && baseline.attributes === undefined && !isOfOwnClass;
      const wasHidden = resident.exposure === 'none';
      resident.exposure =
        isTable && baseline.kind !== KINDS.cell && baseline.kind !== KINDS.function ? 'children' : 'whole';
      if (resident.exposure === 'whole') this.#watch(resident, baseline);
      else if (baseline.kind === KINDS.view) continue;
      if (wasHidden || baseline.kind === KINDS.view)
        forEachChild(baseline, (child) => pending.push([child, false]));
    }
  }

  /** Compares the functions and prototypes. Gives the name of one that has changed, which is now treated as data. */
  reviewCode(): string | undefined {
    const changed = this.#code.filter(
      ({ target, baseline }) => !sameContents(baseline as Contents, read(target)),
    );
    if (changed.length === 0) return undefined;
    this.#code = this.#code.filter((resident) => !changed.includes(resident));
    for (const resident of changed) this.#watchAsData(resident);
    const [{ target, baseline }] = changed;
    return this.pathOf(changed[0]) + stepToChange(baseline as Contents, read(target));
  }

  /** Takes as given the freezing that has happened so far. Libraries such as Immer freeze an initial state when it is first asked for. */
  acceptFreezing(): void {
    for (const resident of this.#data) {
      const [was, now] = [resident.baseline as Contents, read(resident.target)];
      if (typeof now === 'string' || was.attributes === now.attributes || !Object.isFrozen(resident.target))
        continue;
      const isOtherwiseSame =
        sameItems(was.slots, now.slots) && (was.kind.indexed ?? sameItems(was.values, now.values));
      if (isOtherwiseSame) resident.baseline = now;
    }
  }

  /** Undefined if there is an obstacle. */
  changes(): Changes | undefined {
    let changes: Map<Resident, Contents> | undefined;
    for (const resident of this.#data) {
      const now = read(resident.target);
      if (typeof now === 'string') this.obstacle ??= `${this.pathOf(resident)} (${now})`;
      else if (!sameContents(resident.baseline as Contents, now)) (changes ??= new Map()).set(resident, now);
    }
    return this.obstacle === undefined ? (changes ?? NO_CHANGES) : undefined;
  }

  /** Returns to the state after loading, or to that state with some changes. Says whether it could. */
  restore(changes = NO_CHANGES): boolean {
    const isPlain = changes.size === 0 && isPlainSince(this.#reshapings);
    this.#reshapings = changes.size === 0 ? reshaping.count : -1;
    for (const resident of this.#data) {
      const was = changes.get(resident) ?? (resident.baseline as Contents);
      if ((isPlain && was.attributes === undefined ? putBackPlain : putBack)(resident.target, was)) continue;
      this.obstacle ??= `${this.pathOf(resident)}, which was changed in a way that cannot be undone`;
    }
    return this.obstacle === undefined;
  }

  pathOf({ parent, target }: Resident): string {
    if (typeof parent === 'string') return parent;
    const parts = partsOf(parent.target, parent.baseline as Contents);
    return this.pathOf(parent) + (parts.find(([, value]) => value === target)?.[0] ?? '');
  }

  #admit(value: unknown, parent: Resident | string): void {
    if (typeof value === 'symbol') this.symbols.getOrInsert(value, this.symbols.size);
    if (!isObject(value) || this.residents.has(value) || platformNameOf(value) !== undefined) return;
    this.residents.set(value, {
      id: this.residents.size,
      target: value,
      baseline: undefined,
      parent,
      exposure: 'none',
    });
  }

  /** Undefined for what never changes, or changes only through variables that are watched by themselves. */
  #baselineOf(target: object): Contents | string | undefined {
    if (target instanceof Hidden && target.site.kind === 'closure') return undefined;
    const contents = read(target);
    if (typeof contents !== 'string') return contents;
    if (contents === 'proxy' || typeof target !== 'function')
      return Object.hasOwn(Intl, contents) || contents === 'TextEncoder' ? undefined : contents;
    const isPlatform = isNative(target) ? /^(?!bound )./.test(target.name) : !this.loaded.evaluated;
    return isPlatform && !hiddenOf(target) ? undefined : contents;
  }

  #watch(resident: Resident, { kind }: Contents): void {
    const { target } = resident;
    if (target instanceof Hidden && !target.site.variables.some(({ mutable }) => mutable)) return;
    if (target instanceof Cell || target instanceof Hidden) {
      this.#watchAsData(resident);
      return;
    }
    if ((kind === KINDS.object || kind === KINDS.array) && Object.isFrozen(target)) return;

    const properties = Object.values(Object.getOwnPropertyDescriptors(target));
    const isNamespace =
      this.loaded.namespaces.has(target) ||
      (properties.length > 0 &&
        properties.every((property) => !property.writable && property.set === undefined));
    const isCode = kind === KINDS.function || classOf(target) !== undefined || isNamespace;
    const holdsData = properties.some(
      ({ writable, value }) => writable && ['number', 'boolean'].includes(typeof value),
    );
    if (isCode && !holdsData && (kind === KINDS.function || kind === KINDS.object)) this.#code.push(resident);
    else this.#watchAsData(resident);
  }

  #watchAsData(resident: Resident): void {
    this.#reshapings = -1;
    this.#data.splice(this.#data.findLastIndex(({ id }) => id < resident.id) + 1, 0, resident);
  }
}
