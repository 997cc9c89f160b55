// What translated UPPAAL code calls: its types and its range errors. A sweep loads this file as part of
// the model and compiles it, so it keeps to the compiler's subset. `at` is the line to blame, as text.

export interface BoundedType {
  readonly kind: 'int' | 'bool';
  readonly low: number;
  readonly high: number;
}
interface ArrayType {
  readonly kind: 'array';
  readonly item: Type;
  readonly indices: BoundedType;
}
export type Type =
  BoundedType | ArrayType | { readonly kind: 'struct'; readonly fields: readonly [string, Type][] };

type Holder = Record<string | number, unknown>;

/** The most integers and booleans in one variable. */
const MAX_VALUES = 2 ** 24;

export function fail(at: string, cause: string): never {
  throw new RangeError(`${at}: ${cause}`);
}

export function integers(low: number, high: number, at: string): BoundedType {
  if (low > high) fail(at, `the range ${low} to ${high} is empty`);
  return { kind: 'int', low, high };
}

const lengthOf = ({ indices }: ArrayType) => indices.high - indices.low + 1;

function valuesIn(type: Type): number {
  if (type.kind === 'struct') return type.fields.reduce((sum, [, field]) => sum + valuesIn(field), 0);
  return type.kind === 'array' ? lengthOf(type) * valuesIn(type.item) : 1;
}

export function limited(type: Type, at: string): Type {
  return valuesIn(type) <= MAX_VALUES ? type : fail(at, `more than ${MAX_VALUES} values in one variable`);
}

/** Nothing wraps: a value that does not fit is an error. */
export function fit(type: BoundedType, value: number, at: string): number {
  if (type.kind === 'bool') return value ? 1 : 0;
  if (value < type.low || value > type.high)
    fail(at, `${value} is outside the range ${type.low} to ${type.high}`);
  return value + 0;
}

export function slot({ indices }: ArrayType, index: number, at: string): number {
  if (index < indices.low || index > indices.high)
    fail(at, `the index ${index} is outside the range ${indices.low} to ${indices.high}`);
  return index - indices.low;
}

export function item(array: readonly unknown[], type: ArrayType, index: number, at: string): unknown {
  return (
    array[slot(type, index, at)] ?? fail(at, `the index ${index} belongs to an event that is still to come`)
  );
}

/** A new value of a type, from a value of it, an initialiser's nested lists, or nothing for zeros. */
export function make(type: Type, given: unknown, at: string): unknown {
  if (type.kind === 'array') {
    const items = given as unknown[] | undefined;
    if (items && items.length !== lengthOf(type))
      fail(at, `${items.length} values are given for an array of ${lengthOf(type)}`);
    return Array.from({ length: lengthOf(type) }, (_, index) =>
      items?.[index] === null ? null : make(type.item, items?.[index], at),
    );
  }
  if (type.kind !== 'struct') return fit(type, (given ?? 0) as number, at);
  const made: Holder = {};
  for (const [key, field] of type.fields) made[key] = make(field, (given as Holder | undefined)?.[key], at);
  return made;
}

/** Assigns in place, since a reference may point into the target. */
export function overwrite(target: Holder, type: Type, given: unknown, at: string): Holder {
  const value = make(type, given, at) as Holder;
  const parts: readonly (readonly [string | number, Type])[] =
    type.kind === 'array'
      ? Array.from({ length: lengthOf(type) }, (_, index) => [index, type.item])
      : type.kind === 'struct'
        ? type.fields
        : [];
  for (const [key, part] of parts) {
    if (part.kind === 'int' || part.kind === 'bool') target[key] = value[key];
    else overwrite(target[key] as Holder, part, value[key], at);
  }
  return target;
}

export function equal(type: Type, a: Holder, b: Holder): boolean {
  const same = (part: Type, key: string | number) => equal(part, a[key] as Holder, b[key] as Holder);
  if (type.kind === 'struct') return type.fields.every(([key, field]) => same(field, key));
  if (type.kind !== 'array') return a === b;
  return a.length === b.length && valuesOf(type.indices).every((_, index) => same(type.item, index));
}

/** A compound assignment, which finds its target only once. */
export function change(holder: Holder, key: string | number, operate: (old: unknown) => unknown): unknown {
  return (holder[key] = operate(holder[key]));
}

export function valuesOf({ low, high }: BoundedType): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

export function divisor(value: number, at: string): number {
  return value === 0 ? fail(at, 'division by zero') : value;
}

export function power(base: number, exponent: number, at: string): number {
  if (exponent < 0) fail(at, 'a negative shift or power');
  const result = base ** exponent;
  return Math.abs(result) <= 2 ** 32 ? result : fail(at, 'a shift or power that overflows');
}

export function requireSame(parameter: Type, argument: Type, at: string): void {
  if (JSON.stringify(parameter) !== JSON.stringify(argument))
    fail(at, 'a reference parameter needs a variable of exactly its type');
}

/** An initialiser that was written for other sizes. It stretches or shrinks if it repeats one value. */
export function resized(type: ArrayType, items: readonly unknown[], at: string): readonly unknown[] {
  if (items.length === lengthOf(type)) return items;
  if (items.some((value) => JSON.stringify(value) !== JSON.stringify(items[0])))
    fail(at, `an initialiser of ${items.length} different values cannot be resized to ${lengthOf(type)}`);
  return new Array<unknown>(lengthOf(type)).fill(items[0]);
}

/** An input array before any event has been fed to it. */
export function unfed(type: Type, at: string): null[] {
  if (type.kind !== 'array' || valuesIn(type.item) > 1)
    fail(at, 'an input must be an array of one dimension');
  return new Array<null>(lengthOf(type)).fill(null);
}

export function feed(
  input: unknown[],
  type: ArrayType,
  event: number,
  values: readonly number[],
  at: string,
): void {
  for (const [offset, value] of values.entries())
    input[slot(type, event * values.length + offset, at)] = fit(type.item as BoundedType, value, at);
}
