// Reading and writing properties of objects and arrays.
import { TRUE, type Gate } from './circuit.ts';
import { CAPS, Declined } from './declined.ts';
import type { Flow } from './flow.ts';
import type { Host } from './host.ts';
import {
  ABSENT,
  Cases,
  casesOf,
  Cell,
  HeapArray,
  HeapObject,
  isPrimitive,
  type Atom,
  type Value,
} from './values.ts';
import { lookUp } from './word-operators.ts';
import { Word } from './word.ts';

function keyOf(atom: Atom): string {
  if (!isPrimitive(atom)) throw new Declined('an object used as a property name');
  return String(atom);
}

function indexOf(key: Atom): number | undefined {
  const index = typeof key === 'string' && String(Number(key)) === key ? Number(key) : key;
  return typeof index === 'number' && Number.isInteger(index) && index >= 0 ? index : undefined;
}

/** Whether such a write throws or takes effect is for ordinary JavaScript to say. */
export function checkWritable({ frozen }: HeapObject | HeapArray): void {
  if (frozen) throw new Declined('a write to an event, a history or a module-level value');
}

export class Heap {
  /** The events so far. It is the one frozen array that grows, so reads that depend on its length are counted. */
  readonly history = Object.assign(new HeapArray(), { frozen: true });
  lengthReads = 0;
  readonly #resizes = new WeakMap<HeapArray, number>();

  constructor(
    private readonly flow: Flow,
    private readonly host: Host,
  ) {}

  get(target: Value, key: Value): Value {
    const { flow } = this;
    if (!(key instanceof Cases) && (target instanceof HeapObject || target instanceof HeapArray))
      return this.#property(target, key);
    const entry =
      key instanceof Word &&
      target instanceof HeapArray &&
      lookUp(flow, key, (index) => this.#property(target, index));
    if (entry) return entry.result;
    return flow.flatMap(target, (object, when) => {
      if (object !== null && object !== undefined)
        return flow.flatMap(key, (name) => this.#property(object, name));
      flow.throwIf(when);
      return undefined;
    });
  }

  /** `dense` promises that the write leaves no hole, which the cases alone cannot always show. */
  set(target: Value, key: Value, value: Value, dense = false): void {
    for (const [object, isObject] of casesOf(target)) {
      if (object instanceof HeapArray && !dense) object.sparse ||= this.#mayLeaveHole(object, key, value);
      for (const [name, isName] of casesOf(key)) {
        this.#assign(object, name, value, this.flow.circuit.and(isObject, isName));
      }
    }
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

  /** Gives a test of whether, on any path, the length of an array may have changed since this call. */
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
    this.set(array, this.flow.read(array.length), item, true);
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

  #own(cell: Cell | undefined): Value {
    if (!cell) return undefined;
    const value = this.flow.read(cell);
    const mayBeAbsent =
      value instanceof Cases ? value.kinds.some((each) => each[0] === ABSENT) : value === ABSENT;
    return mayBeAbsent ? this.flow.mapOthers(value, (atom) => (atom === ABSENT ? undefined : atom)) : value;
  }

  #property(object: Atom, key: Atom): Value {
    if (object instanceof HeapArray) {
      const index = indexOf(key);
      if (object === this.history && (index === undefined ? key === 'length' : index >= object.slots.length))
        this.lengthReads++;
      if (index !== undefined) return this.#own(object.slots.at(index));
      if (key === 'length') return this.flow.read(object.length);
      const stray = object.strays?.get(keyOf(key));
      return stray ? this.#own(stray) : this.host.arrayMember(keyOf(key));
    }
    if (!(object instanceof HeapObject)) return this.host.member(object, keyOf(key));
    const name = keyOf(key);
    if (name in Object.prototype) throw new Declined(`the inherited property ${name}`);
    const cell = object.properties.get(name);
    if (!cell && object.mayLack?.(name) === false) throw new Declined(`the unknown parameter ${name}`);
    return this.#own(cell);
  }

  #assign(object: Atom, key: Atom, value: Value, when: Gate): void {
    const { flow } = this;
    const update = (cell: Cell, next: Value) => {
      flow.write(cell, when === TRUE ? next : flow.ite(when, next, cell.value));
    };
    if (isPrimitive(object)) {
      flow.throwIf(when);
      return;
    }
    if (!(object instanceof HeapObject || object instanceof HeapArray))
      throw new Declined('a write to a function or a built-in');
    checkWritable(object);
    if (object instanceof HeapObject) {
      update(this.#propertyCell(object, keyOf(key)), value);
    } else if (key === 'length') {
      this.#resize(object, value, when, update);
    } else {
      const index = indexOf(key);
      if (index === undefined) {
        update(this.#strayCell(object, keyOf(key)), value);
        return;
      }
      if (index >= CAPS.arrayLength) throw new Declined(`an array longer than ${CAPS.arrayLength}`);
      while (object.slots.length <= index) object.slots.push(new Cell(ABSENT));
      update(object.slots[index], value);
      const before = flow.read(object.length);
      if (casesOf(before).some(([old]) => Number(old) <= index)) this.#noteResize(object);
      const length = flow.map(before, (old) => Math.max(Number(old), index + 1));
      if (length !== object.length.value) update(object.length, length);
    }
  }

  #propertyCell(object: HeapObject, name: string): Cell {
    if (name in Object.prototype) throw new Declined(`the inherited property ${name}`);
    let cell = object.properties.get(name);
    if (!cell) {
      object.properties.set(name, (cell = new Cell(ABSENT)));
      object.extended = true;
    }
    return cell;
  }

  #strayCell(array: HeapArray, name: string): Cell {
    if (name in Array.prototype) throw new Declined(`a write to the array property ${name}`);
    const cell = array.strays?.get(name) ?? new Cell(ABSENT);
    (array.strays ??= new Map()).set(name, cell);
    return cell;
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
