// Methods of Map, Set and iterators that can be written with the simpler ones. As with the array methods, their text
// is compiled like a subject's own, so they may use nothing from outside themselves.
type AnyMap = Map<unknown, unknown>;
type AnySet = Set<unknown>;
type Visit = (item: unknown, index: number) => unknown;

export const FOR_EACH = function (this: AnyMap, visit: (...args: unknown[]) => unknown) {
  if (typeof visit !== 'function') throw new TypeError();
  for (const [key, value] of this.entries()) visit(value, key, this);
};

export const GET_OR_INSERT = function (this: AnyMap, key: unknown, value: unknown) {
  if (!this.has(key)) this.set(key, value);
  return this.get(key);
};

export const GET_OR_INSERT_COMPUTED = function (
  this: AnyMap,
  key: unknown,
  compute: (key: unknown) => unknown,
) {
  if (typeof compute !== 'function') throw new TypeError();
  // A key of -0 becomes 0.
  if (!this.has(key)) this.set(key, compute(key === 0 ? 0 : key));
  return this.get(key);
};

/** The other operand must be a Set or a Map, whose `has` and `keys` have no effects. */
export const SET_OPERATIONS = {
  difference: function (this: AnySet, other: AnySet) {
    const result = new Set();
    for (const key of this) if (!other.has(key)) result.add(key);
    return result;
  },
  intersection: function (this: AnySet, other: AnySet) {
    const result = new Set();
    // The order is that of the smaller.
    if (this.size <= other.size) {
      for (const key of this) if (other.has(key)) result.add(key);
    } else for (const key of other.keys()) if (this.has(key)) result.add(key);
    return result;
  },
  isDisjointFrom: function (this: AnySet, other: AnySet) {
    return !this.keys().some((key) => other.has(key));
  },
  isSubsetOf: function (this: AnySet, other: AnySet) {
    return this.keys().every((key) => other.has(key));
  },
  isSupersetOf: function (this: AnySet, other: AnySet) {
    return other.keys().every((key) => this.has(key));
  },
  symmetricDifference: function (this: AnySet, other: AnySet) {
    const result = this.difference(other);
    for (const key of other.keys()) if (!this.has(key)) result.add(key);
    return result;
  },
  union: function (this: AnySet, other: AnySet) {
    const result = new Set(this);
    for (const key of other.keys()) result.add(key);
    return result;
  },
};

/** The helpers that use an iterator up. Those that make another, such as `map`, are declined. */
export const ITERATOR_HELPERS = {
  every: function (this: SetIterator<unknown>, test: Visit) {
    if (typeof test !== 'function') throw new TypeError();
    return !this.some((item, index) => !test(item, index));
  },
  find: function (this: SetIterator<unknown>, test: Visit) {
    if (typeof test !== 'function') throw new TypeError();
    let index = 0;
    for (const item of this) if (test(item, index++)) return item;
    return undefined;
  },
  forEach: function (this: SetIterator<unknown>, visit: Visit) {
    if (typeof visit !== 'function') throw new TypeError();
    let index = 0;
    for (const item of this) visit(item, index++);
  },
  reduce: function (
    this: SetIterator<unknown>,
    fold: (total: unknown, item: unknown, index: number) => unknown,
    ...start: unknown[]
  ) {
    if (typeof fold !== 'function') throw new TypeError();
    let [total, index] = [start[0], 0];
    for (const item of this) {
      total = index === 0 && start.length === 0 ? item : fold(total, item, index);
      index++;
    }
    if (index === 0 && start.length === 0) throw new TypeError();
    return total;
  },
  some: function (this: SetIterator<unknown>, test: Visit) {
    if (typeof test !== 'function') throw new TypeError();
    let index = 0;
    for (const item of this) if (test(item, index++)) return true;
    return false;
  },
  toArray: function (this: SetIterator<unknown>) {
    return [...this];
  },
};
