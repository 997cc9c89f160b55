// The symbolic store: reading and writing properties of objects and arrays.
import { FALSE, TRUE, type Gate } from '../circuit/circuit.ts';
import { CAPS, Declined } from '../declined.ts';
import type { Flow } from './flow.ts';
import { isStandardPrototype, isWritableIn, type Host } from './host.ts';
import { asElement } from '../built-ins/typed-arrays.ts';
import {
  ABSENT,
  Cases,
  casesOf,
  Cell,
  Closure,
  HeapArray,
  HeapCollection,
  HeapObject,
  isPrimitive,
  kindsOf,
  Native,
  type Atom,
  type Value,
} from '../values/values.ts';
import { lookUp } from '../values/word-operators.ts';
import { Word } from '../values/word.ts';

function keyOf(atom: Atom): string {
  if (!isPrimitive(atom)) throw new Declined('an object used as a property name');
  return String(atom);
}

function indexOf(key: Atom): number | undefined {
  const index = typeof key === 'string' && String(Number(key)) === key ? Number(key) : key;
  return typeof index === 'number' && Number.isInteger(index) && index >= 0 ? index : undefined;
}

/** Whether such a write throws or takes effect is for ordinary JavaScript to say. */
export function checkWritable(target: HeapObject | HeapArray | HeapCollection): void {
  if (target.frozen) throw new Declined('a write to an event, a history or a module-level value');
  if ('isLocked' in target && target.isLocked)
    throw new Declined('a write to a frozen object, or to arguments');
}

const mayBeAbsent = (value: Value) => kindsOf(value).some(([atom]) => atom === ABSENT);

interface WriteOptions {
  /** Promises that the write leaves no hole, which the cases alone cannot always show. */
  readonly dense?: boolean;
  readonly maybeSloppy?: boolean;
}

type Call = (callee: Value, args: readonly Value[], receiver: Value) => Value;

export class Store {
  /** The events so far. It is the one frozen array that grows, so reads that depend on its length are counted. */
  readonly history = Object.assign(new HeapArray(), { frozen: true });
  lengthReads = 0;
  readonly #resizes = new WeakMap<HeapArray, number>();

  constructor(
    private readonly flow: Flow,
    private readonly host: Host,
    private readonly call: Call,
  ) {}

  /** `receiver` is what a getter is called on, if not the target. */
  get(target: Value, key: Value, receiver?: Value): Value {
    const { flow } = this;
    if (!(key instanceof Cases) && (target instanceof HeapObject || target instanceof HeapArray))
      return this.#property(target, key, TRUE, receiver);
    const entry =
      key instanceof Word &&
      target instanceof HeapArray &&
      lookUp(flow, key, (index) => this.#property(target, index, TRUE));
    if (entry) return entry.result;
    return flow.flatMap(target, (object, when) => {
      if (object !== null && object !== undefined)
        return flow.flatMap(key, (name, also) =>
          this.#property(
            object,
            name,
            object instanceof HeapArray ? TRUE : flow.circuit.and(when, also),
            receiver,
          ),
        );
      flow.throwIf(when);
      return undefined;
    });
  }

  set(target: Value, key: Value, value: Value, { dense, maybeSloppy }: WriteOptions = {}): void {
    for (const [object, isObject] of casesOf(target)) {
      if (object instanceof HeapArray && !dense && !object.exotic)
        object.sparse ||= this.#mayLeaveHole(object, key, value);
      for (const [name, isName] of casesOf(key))
        this.#assign(object, name, value, this.flow.circuit.and(isObject, isName), maybeSloppy);
    }
  }

  /** Makes an own property, whatever the object inherits. */
  define(object: HeapObject, name: string, value: Value, when = TRUE): void {
    checkWritable(object);
    if (object.accessors?.has(name)) throw new Declined(`redefining ${name}`);
    let cell = object.properties.get(name);
    if (!cell) object.properties.set(name, (cell = new Cell(ABSENT)));
    else if (!object.isOrderUnknown && indexOf(name) === undefined && mayBeAbsent(this.flow.read(cell))) {
      // A key that comes back goes last, which is still its place only if none after it can be there.
      const cells = [...object.properties].flatMap(([key, each]) => (indexOf(key) === undefined ? each : []));
      object.isOrderUnknown = cells
        .slice(cells.indexOf(cell) + 1)
        .some((later) => this.flow.read(later) !== ABSENT);
    }
    this.#update(cell, value, when);
  }

  remove(target: Value, key: Value): void {
    for (const [object, isObject] of casesOf(target))
      for (const [atom, isName] of casesOf(key)) {
        const when = this.flow.circuit.and(isObject, isName);
        if (object === null || object === undefined) {
          this.flow.throwIf(when);
          continue;
        }
        const [name, index] = [keyOf(atom), indexOf(atom)];
        const isPlain =
          object instanceof HeapObject && !object.accessors?.has(name) && !object.unlisted?.has(name);
        if (!isPlain && !(object instanceof HeapArray && !object.exotic && index !== undefined))
          throw new Declined('this use of delete');
        checkWritable(object);
        if (object instanceof HeapArray) {
          object.sparse = true;
          this.#noteResize(object);
        }
        const cell = object instanceof HeapArray ? object.slots.at(index ?? 0) : object.properties.get(name);
        if (cell) this.#update(cell, ABSENT, when);
      }
  }

  has(target: Value, key: Value, where: 'own' | 'or inherited'): Value {
    const { flow } = this;
    const isIn = (cell: Cell | undefined) => (cell ? this.isPresent(flow.read(cell)) : FALSE);
    const has = (object: Atom, name: string): Gate => {
      const index = indexOf(name);
      if (object instanceof HeapArray && !object.exotic) {
        if (object === this.history) this.lengthReads++;
        const own =
          name === 'length'
            ? TRUE
            : isIn(index === undefined ? object.strays?.get(name) : object.slots.at(index));
        return where === 'or inherited' && name in Array.prototype ? TRUE : own;
      }
      if (object instanceof Native && where === 'or inherited' && isStandardPrototype(object.real))
        return name in (object.real as object) ? TRUE : FALSE;
      if (isPrimitive(object) && typeof object !== 'string') return FALSE;
      if (!(object instanceof HeapObject)) throw new Declined('asking whether this value has a key');
      const own = object.accessors?.has(name) ? TRUE : isIn(object.properties.get(name));
      return where === 'own' ? own : flow.circuit.or(own, has(object.prototype, name));
    };
    return flow.flatMap(target, (object) =>
      flow.flatMap(key, (name) => flow.boolean(has(object, keyOf(name)))),
    );
  }

  /** An object's own keys and values. A key that exists only on some paths has ABSENT among its cases. */
  entries(object: HeapObject): [string, Value][] {
    return [...object.properties]
      .map(([key, cell]): [string, Value] => [key, this.flow.read(cell)])
      .filter(([, value]) => value !== ABSENT);
  }

  isPresent(value: Value): Gate {
    return this.flow.whereKind(value, (atom) => atom !== ABSENT);
  }

  /** Whether an index, which must be below the length, holds an item and not a hole. */
  hasItem(array: HeapArray, index: Value): Value {
    const { flow } = this;
    if (!array.sparse) return true;
    return flow.flatMap(index, (atom) => {
      const slot = array.slots.at(Number(atom));
      return slot !== undefined && flow.boolean(this.isPresent(flow.read(slot)));
    });
  }

  /** Gives a test of whether, on any path, an array may have changed its length or lost an item since this call. */
  watchLength(array: Value): () => boolean {
    const count = () =>
      casesOf(array).reduce(
        (sum, [atom]) => sum + (atom instanceof HeapArray ? (this.#resizes.get(atom) ?? 0) : 0),
        0,
      );
    const before = count();
    return () => count() > before;
  }

  push(array: HeapArray, item: Value): void {
    this.set(array, this.flow.read(array.length), item, { dense: true });
  }

  #mayLeaveHole(array: HeapArray, key: Value, value: Value): boolean {
    const { flow } = this;
    const reach = flow.flatMap(key, (name) => (name === 'length' ? value : name));
    return (
      flow.combine(
        [reach, flow.read(array.length)],
        ([to, length]) => (indexOf(to) ?? 0) > Number(length),
      ) !== false
    );
  }

  #update(cell: Cell, value: Value, when: Gate): void {
    this.flow.write(cell, this.flow.ite(when, value, cell.value));
  }

  /** A cell's value, or where it is absent something else. */
  #own(cell: Cell | undefined, otherwise: (when: Gate) => Value = () => undefined): Value {
    const value = cell ? this.flow.read(cell) : ABSENT;
    return mayBeAbsent(value)
      ? this.flow.mapOthers(value, (atom, when) => (atom === ABSENT ? otherwise(when) : atom))
      : value;
  }

  /** `when` is needed only by a getter, which may have effects. */
  #property(object: Atom, key: Atom, when: Gate, receiver: Value = object): Value {
    const { flow, host } = this;
    if (object instanceof HeapArray) {
      const index = indexOf(key);
      if (object === this.history && (index === undefined ? key === 'length' : index >= object.slots.length))
        this.lengthReads++;
      if (index !== undefined) return this.#own(object.slots.at(index));
      if (key === 'length') return flow.read(object.length);
      const stray = object.strays?.get(keyOf(key));
      return stray ? this.#own(stray) : host.arrayMember(object, keyOf(key));
    }
    const name = keyOf(key);
    if (object instanceof HeapCollection && name === 'size') return flow.read(object.keys.length);
    if (!(object instanceof HeapObject)) {
      const own = object instanceof Closure ? host.propertiesOf(object) : undefined;
      return own ? this.#property(own, name, when, receiver) : host.member(object, name);
    }
    const accessor = object.accessors?.get(name);
    if (accessor)
      return (
        accessor.get &&
        flow.branch(
          when,
          () => this.call(accessor.get, [], receiver),
          () => undefined,
        )
      );
    const cell = object.properties.get(name);
    if (!cell && object.mayLack?.(name) === false && !(name in Object.prototype))
      throw new Declined(`the unknown parameter ${name}`);
    return this.#own(cell, (also) =>
      object.prototype
        ? this.#property(object.prototype, name, flow.circuit.and(when, also), receiver)
        : undefined,
    );
  }

  /** The setter that a write would call. A write that something inherited would refuse is declined. */
  setterOf(object: HeapObject, name: string): Atom {
    let holder: HeapObject | Native | null = object;
    for (; holder instanceof HeapObject; holder = holder.prototype) {
      const accessor = holder.accessors?.get(name);
      const own = object.properties.get(name);
      if (accessor?.set && !own) return accessor.set;
      if (accessor ?? holder.readOnly?.has(name)) throw new Declined(`this write to ${name}`);
      const cell = holder.properties.get(name);
      if (cell && !mayBeAbsent(this.flow.read(cell))) return undefined;
    }
    if (holder && !isWritableIn(holder, name))
      throw new Declined(`a write to the inherited property ${name}`);
    return undefined;
  }

  #assign(object: Atom, key: Atom, value: Value, when: Gate, maybeSloppy = false): void {
    const { flow } = this;
    const update = (cell: Cell, next: Value) => this.#update(cell, next, when);
    if (isPrimitive(object) && !(maybeSloppy && object !== null && object !== undefined)) {
      flow.throwIf(when);
      return;
    }
    if (object instanceof HeapObject) {
      const setter = this.setterOf(object, keyOf(key));
      if (setter) flow.choose(when, () => this.call(setter, [value], object));
      else this.define(object, keyOf(key), value, when);
      return;
    }
    if (!(object instanceof HeapArray))
      throw new Declined('a write to a function, a collection or a built-in');
    checkWritable(object);
    const index = indexOf(key);
    if (object.exotic) {
      if (typeof key !== 'number') throw new Declined('a write to a typed array by a key that is no number');
      const element = asElement(flow, object.exotic, value);
      const slot = index === undefined ? undefined : object.slots.at(index);
      if (slot) update(slot, element);
    } else if (key === 'length') this.#resize(object, value, when, update);
    else if (index === undefined) update(this.#strayCell(object, keyOf(key)), value);
    else {
      if (index >= CAPS.arrayLength) throw new Declined(`an array longer than ${CAPS.arrayLength}`);
      while (object.slots.length <= index) object.slots.push(new Cell(ABSENT));
      update(object.slots[index], value);
      const before = flow.read(object.length);
      if (casesOf(before).some(([old]) => Number(old) <= index)) this.#noteResize(object);
      const length = flow.map(before, (old) => Math.max(Number(old), index + 1));
      if (length !== object.length.value) update(object.length, length);
    }
  }

  #strayCell(array: HeapArray, name: string): Cell {
    if (name in Array.prototype) throw new Declined(`a write to the array property ${name}`);
    return (array.strays ??= new Map<string, Cell>()).getOrInsert(name, new Cell(ABSENT));
  }

  #noteResize(array: HeapArray): void {
    this.#resizes.set(array, (this.#resizes.get(array) ?? 0) + 1);
  }

  #resize(array: HeapArray, length: Value, when: Gate, update: (cell: Cell, next: Value) => void): void {
    const { flow } = this;
    if (casesOf(length).some(([atom]) => typeof atom !== 'number' || atom > CAPS.arrayLength)) {
      throw new Declined('this change to the length of an array');
    }
    const invalid = flow.where(length, (atom) => indexOf(atom) === undefined);
    flow.throwIf(flow.circuit.and(when, invalid));
    this.#noteResize(array);
    for (const [index, slot] of array.slots.entries()) {
      update(
        slot,
        flow.ite(
          flow.where(length, (atom) => index < Number(atom)),
          slot.value,
          ABSENT,
        ),
      );
    }
    update(
      array.length,
      flow.map(length, (atom) => Math.abs(indexOf(atom) ?? 0)),
    );
  }
}
