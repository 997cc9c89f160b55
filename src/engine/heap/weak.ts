// Weak collections that can be listed. Instrumented code gets these in place of the real ones.
// They keep their keys alive, but only until the end of the sequence.

const shadows = new WeakMap<object, Map<WeakKey, unknown>>();

/** The entries of a weak collection that instrumented code made. A set's values are `true`. */
export const entriesOf = (collection: object) => shadows.get(collection);

const shadowOf = (collection: object) => shadows.getOrInsertComputed(collection, () => new Map());

export const ListedWeakMap = class WeakMap extends globalThis.WeakMap<WeakKey, unknown> {
  constructor(entries?: Iterable<readonly [WeakKey, unknown]>) {
    super(entries as Iterable<readonly [WeakKey, unknown]>);
    shadowOf(this);
  }

  override set(key: WeakKey, value: unknown): this {
    super.set(key, value);
    shadowOf(this).set(key, value);
    return this;
  }

  override getOrInsert(key: WeakKey, value: unknown): unknown {
    return shadowOf(this).getOrInsert(key, super.getOrInsert(key, value));
  }

  override getOrInsertComputed(key: WeakKey, compute: (key: WeakKey) => unknown): unknown {
    const value = super.getOrInsertComputed(key, compute);
    shadowOf(this).set(key, value);
    return value;
  }

  override delete(key: WeakKey): boolean {
    shadowOf(this).delete(key);
    return super.delete(key);
  }
};

export const ListedWeakSet = class WeakSet extends globalThis.WeakSet {
  constructor(keys?: Iterable<WeakKey>) {
    super(keys as Iterable<WeakKey>);
    shadowOf(this);
  }

  override add(key: WeakKey): this {
    super.add(key);
    shadowOf(this).set(key, true);
    return this;
  }

  override delete(key: WeakKey): boolean {
    shadowOf(this).delete(key);
    return super.delete(key);
  }
};

export function refill(collection: object, entries: readonly (readonly [WeakKey, unknown])[]): void {
  const isMap = collection instanceof WeakMap;
  const { prototype } = isMap ? ListedWeakMap : ListedWeakSet;
  for (const key of [...shadowOf(collection).keys()]) prototype.delete.call(collection, key);
  for (const [key, value] of entries) {
    if (isMap) ListedWeakMap.prototype.set.call(collection, key, value);
    else ListedWeakSet.prototype.add.call(collection, key);
  }
}
