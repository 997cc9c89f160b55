// JavaScript's array methods, in the subset that the compiler knows. They are never called: their
// text is compiled like a subject's own, so they may use nothing from outside themselves.
// For speed the compiler trusts them to use `in` only on an index below the length, and to leave no holes.
type Items = unknown[];
type Visit = (item: unknown, index: number, items: Items) => unknown;
type Fold = (total: unknown, item: unknown, index: number, items: Items) => unknown;
type Compare = (a: unknown, b: unknown) => unknown;

/** Provided by the compiler: an optional index argument as a place from 0 to `length`. */
declare function placeIn(length: number, index: unknown, fallback: number): number;

/** Provided by the compiler, to refuse what a method cannot do exactly. */
declare function decline(what: string): never;

/** Provided by the compiler: SORT_ITEMS. */
declare function sortItems(array: Items, compare: Compare | undefined, leastForRun: number): Items;

/** These throw unless their first argument is a function, even when there is no item to give it. */
export const TAKES_CALLBACK = new Set(
  'every filter find findIndex findLast findLastIndex flatMap forEach map reduce some'.split(' '),
);
/** These are writes even when they change nothing. */
export const MUTATES = new Set('fill pop push reverse shift sort splice unshift'.split(' '));
/** These copy or move items by position, and are declined on an array that may have holes. */
export const NEEDS_DENSE = new Set(
  'concat map reverse shift sort splice toReversed toSorted unshift with'.split(' '),
);

export const ARRAY_METHODS = {
  at: function (this: Items, index: number) {
    const whole = Math.trunc(index) || 0;
    const place = whole < 0 ? whole + this.length : whole;
    // -1 and Infinity are no indices, but an array can have them as keys.
    return place >= 0 && place < Infinity ? this[place] : undefined;
  },
  concat: function (this: Items, ...others: Items) {
    const result = this.slice();
    for (const other of others) {
      if (Array.isArray(other)) other.forEach((item) => result.push(item));
      else result.push(other);
    }
    return result;
  },
  every: function (this: Items, test: Visit) {
    return !this.some((item, index) => !test(item, index, this));
  },
  fill: function (this: Items, value: unknown, start: unknown, end: unknown) {
    const stop = placeIn(this.length, end, this.length);
    for (let i = placeIn(this.length, start, 0); i < stop; i++) this[i] = value;
    return this;
  },
  filter: function (this: Items, test: Visit) {
    const result: Items = [];
    this.forEach((item, index) => test(item, index, this) && result.push(item));
    return result;
  },
  find: function (this: Items, test: Visit) {
    for (let i = 0, length = this.length; i < length; i++) {
      const item = this[i];
      if (test(item, i, this)) return item;
    }
    return undefined;
  },
  findIndex: function (this: Items, test: Visit) {
    for (let i = 0, length = this.length; i < length; i++) if (test(this[i], i, this)) return i;
    return -1;
  },
  findLast: function (this: Items, test: Visit) {
    for (let i = this.length - 1; i >= 0; i--) {
      const item = this[i];
      if (test(item, i, this)) return item;
    }
    return undefined;
  },
  findLastIndex: function (this: Items, test: Visit) {
    for (let i = this.length - 1; i >= 0; i--) if (test(this[i], i, this)) return i;
    return -1;
  },
  flatMap: function (this: Items, visit: Visit) {
    const result: Items = [];
    this.forEach((item, index) => {
      const part = visit(item, index, this);
      if (Array.isArray(part)) part.forEach((inner) => result.push(inner));
      else result.push(part);
    });
    return result;
  },
  forEach: function (this: Items, visit: Visit) {
    for (let i = 0, length = this.length; i < length && i < this.length; i++) {
      if (i in this) visit(this[i], i, this);
    }
  },
  includes: function (this: Items, sought: unknown, start: unknown) {
    const first = placeIn(this.length, start, 0);
    // Unlike indexOf, it takes a hole for undefined.
    for (let i = 0; i < this.length; i++) {
      if (i >= first && (this[i] === sought || Object.is(this[i], sought))) return true;
    }
    return false;
  },
  indexOf: function (this: Items, sought: unknown, start: unknown) {
    const first = placeIn(this.length, start, 0);
    return this.findIndex((item, index) => index >= first && index in this && item === sought);
  },
  join: function (this: (string | null | undefined)[], separator: unknown = ',') {
    const between = String(separator);
    let text = '';
    for (let i = 0; i < this.length; i++) text = `${text}${i > 0 ? between : ''}${this[i] ?? ''}`;
    return text;
  },
  lastIndexOf: function (this: Items, sought: unknown, ...start: number[]) {
    const whole = start.length > 0 ? Math.trunc(start[0]) || 0 : -1;
    const last = whole < 0 ? whole + this.length : whole;
    return this.findLastIndex((item, index) => index <= last && index in this && item === sought);
  },
  map: function (this: Items, visit: Visit) {
    const result: Items = [];
    const length = this.length;
    this.forEach((item, index) => (result[index] = visit(item, index, this)));
    result.length = length;
    return result;
  },
  pop: function (this: Items) {
    const last = this.at(-1);
    this.length = Math.max(this.length - 1, 0);
    return last;
  },
  push: function (this: Items, ...items: Items) {
    for (const item of items) this[this.length] = item;
    return this.length;
  },
  reduce: function (this: Items, fold: Fold, ...start: Items) {
    let total = start[0];
    let first = 0;
    if (start.length === 0) {
      while (first < this.length && !(first in this)) first++;
      if (first >= this.length) throw new TypeError();
      total = this[first++];
    }
    this.forEach((item, index) => index >= first && (total = fold(total, item, index, this)));
    return total;
  },
  reverse: function (this: Items) {
    this.toReversed().forEach((item, index) => (this[index] = item));
    return this;
  },
  shift: function (this: Items) {
    const first = this[0];
    for (let i = 1; i < this.length; i++) this[i - 1] = this[i];
    this.length = Math.max(this.length - 1, 0);
    return first;
  },
  slice: function (this: Items, start: unknown, end: unknown) {
    const result: Items = [];
    const first = placeIn(this.length, start, 0);
    const length = Math.max(placeIn(this.length, end, this.length) - first, 0);
    for (let i = 0; i < length; i++) {
      // Only the part that is copied matters, as in a ring buffer that is not full.
      if (!(first + i in this)) decline('slice() on an array that may have holes');
      result[i] = this[first + i];
    }
    return result;
  },
  some: function (this: Items, test: Visit) {
    for (let i = 0, length = this.length; i < length && i < this.length; i++) {
      if (i in this && test(this[i], i, this)) return true;
    }
    return false;
  },
  sort: function (this: Items, compare?: Compare) {
    return sortItems(this, compare, 8);
  },
  splice: function (this: Items, ...args: number[]) {
    const first = placeIn(this.length, args[0], 0);
    const count = args.length === 1 ? this.length : Math.max(Math.trunc(args[1]) || 0, 0);
    const removed = this.slice(first, first + count);
    const tail = this.slice(first + count);
    this.length = first;
    for (const item of [...args.slice(2), ...tail]) this.push(item);
    return removed;
  },
  toReversed: function (this: Items) {
    return this.map((_, index) => this[this.length - 1 - index]);
  },
  toSorted: function (this: Items, compare?: Compare) {
    return sortItems(this.slice(), compare, 2);
  },
  unshift: function (this: Items, ...items: Items) {
    items.concat(this).forEach((item, index) => (this[index] = item));
    return this.length;
  },
  with: function (this: Items, index: number, value: unknown) {
    const whole = Math.trunc(index) || 0;
    if (whole < -this.length || whole >= this.length) throw new RangeError();
    const result = this.slice();
    result[whole < 0 ? whole + this.length : whole] = value;
    return result;
  },
};

/**
 * V8's own steps for a short array, so that any comparator is asked the same questions. It is binary insertion, which
 * with `leastForRun` items or more begins after the first ascending or descending run.
 */
export const SORT_ITEMS = function (array: Items, compare: Compare | undefined, leastForRun: number) {
  if (compare !== undefined && typeof compare !== 'function') throw new TypeError();
  if (array.length > 22) decline('sorting more than 22 items');
  const isBefore = (a: unknown, b: unknown) =>
    compare === undefined ? String(a) < String(b) : Number(compare(a, b)) < 0;
  const length = array.length;
  const items = array.filter((item) => item !== undefined);
  let run = 1;
  if (items.length >= leastForRun) {
    const descends = isBefore(items[1], items[0]);
    for (run = 2; run < items.length && isBefore(items[run], items[run - 1]) === descends;) run++;
    if (descends) items.slice(0, run).forEach((item, index) => (items[run - 1 - index] = item));
  }
  for (let start = 1; start < items.length; start++) {
    if (start < run) continue;
    const pivot = items[start];
    let [left, right] = [0, start];
    for (let width = start; width > 0 && left < right; width >>= 1) {
      const middle = left + ((right - left) >> 1);
      if (isBefore(pivot, items[middle])) right = middle;
      else left = middle + 1;
    }
    for (let i = start; i >= 0; i--) if (i >= left) items[i] = i === left ? pivot : items[i - 1];
  }
  if (array.length !== length) decline('a comparator that changes its array');
  for (let i = 0; i < length; i++) array[i] = items[i];
  return array;
};

/** Its `this` says whether the source has only a length, and no iterator. */
export const ARRAY_FROM = function (
  this: boolean,
  source: Items,
  visit?: (item: unknown, index: number) => unknown,
) {
  if (visit !== undefined && typeof visit !== 'function') throw new TypeError();
  const result: Items = [];
  const length = this ? Math.trunc(source.length) : 0;
  for (let i = 0; i < length; i++) result[i] = visit === undefined ? source[i] : visit(source[i], i);
  if (!this) for (const item of source) result.push(visit === undefined ? item : visit(item, result.length));
  return result;
};
