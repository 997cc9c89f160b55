// The finite domains from which an enumerator declares its events.

export type Scalar = string | number | boolean | null;

export interface Choice<T = Scalar> {
  readonly kind: 'choice';
  readonly values: readonly T[];
}
export interface RecordDomain<Fields = Readonly<Record<string, Domain>>> {
  readonly kind: 'record';
  readonly fields: Fields;
}
export interface ArrayDomain<Item = Domain> {
  readonly kind: 'array';
  readonly item: Item;
  readonly length: number;
}
export interface Union<Option = Domain> {
  readonly kind: 'union';
  readonly options: readonly Option[];
}

export type Domain =
  | Choice
  | { readonly kind: 'record'; readonly fields: Readonly<Record<string, Domain>> }
  | { readonly kind: 'array'; readonly item: Domain; readonly length: number }
  | { readonly kind: 'union'; readonly options: readonly Domain[] };

/** The type of a domain's values. */
export type Infer<D> =
  D extends Choice<infer T>
    ? T
    : D extends RecordDomain<infer Fields>
      ? { readonly [Name in keyof Fields]: Infer<Fields[Name]> }
      : D extends ArrayDomain<infer Item>
        ? readonly Infer<Item>[]
        : D extends Union<infer Option>
          ? Infer<Option>
          : never;

/** The most values in a choice, and the most items in an array. */
const MAX_WIDTH = 4096;

function checkWidth(what: string, width: number, least: number): void {
  if (!Number.isInteger(width) || width < least || width > MAX_WIDTH) {
    throw new RangeError(`${what} must be a whole number from ${least} to ${MAX_WIDTH}, not ${width}`);
  }
}

function checkDomains(parts: readonly Domain[]): void {
  if (!parts.every(isDomain))
    throw new TypeError('each part must be a choice, range, record, array or union');
}

export function isDomain(value: unknown): value is Domain {
  return ['choice', 'record', 'array', 'union'].includes((value as Domain | undefined)?.kind ?? '');
}

/** One of the values given. They are enumerated in this order, and shrink towards the first. */
export function choice<const T extends readonly Scalar[]>(...values: T): Choice<T[number]> {
  checkWidth('the number of values in a choice', values.length, 1);
  for (const value of values) {
    if (!(value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value))) {
      throw new TypeError('a choice holds only strings, finite numbers, booleans and null');
    }
  }
  if (new Set(values).size < values.length) throw new RangeError('a choice lists a value twice');
  return { kind: 'choice', values };
}

/** One of the whole numbers from `first` to `last`, both included. */
export function range(first: number, last: number): Choice<number> {
  checkWidth('the size of a range', last - first + 1, 1);
  return choice(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

/** An object with a value from each field's domain. The last field varies fastest. */
export function record<const Fields extends Record<string, Domain>>(fields: Fields): RecordDomain<Fields> {
  checkDomains(Object.values(fields));
  return { kind: 'record', fields };
}

/** Exactly `length` values from one domain. The last varies fastest. */
export function array<Item extends Domain>(item: Item, length: number): ArrayDomain<Item> {
  checkDomains([item]);
  checkWidth('the length of an array', length, 0);
  return { kind: 'array', item, length };
}

/** Every value of the first option, then of the second, and so on. No value may be in two options. */
export function union<const Options extends readonly Domain[]>(...options: Options): Union<Options[number]> {
  checkDomains(options);
  checkWidth('the number of options in a union', options.length, 1);
  if (options.some((option, index) => options.slice(0, index).some((other) => overlap(option, other)))) {
    throw new RangeError('two options of a union share a value, which would be counted twice');
  }
  return { kind: 'union', options };
}

function overlap(a: Domain, b: Domain): boolean {
  if (a.kind === 'union') return a.options.some((option) => overlap(option, b));
  switch (b.kind) {
    case 'union':
      return overlap(b, a);
    case 'choice':
      return a.kind === 'choice' && a.values.some((value) => b.values.includes(value));
    case 'array':
      return a.kind === 'array' && a.length === b.length && (a.length === 0 || overlap(a.item, b.item));
    case 'record': {
      const names = Object.keys(b.fields);
      return (
        a.kind === 'record' &&
        Object.keys(a.fields).length === names.length &&
        names.every((name) => name in a.fields && overlap(a.fields[name], b.fields[name]))
      );
    }
  }
}

/** The domains whose product is a record or an array, most significant first. */
export function partsOf(domain: RecordDomain | ArrayDomain): readonly Domain[] {
  return domain.kind === 'record'
    ? Object.values(domain.fields)
    : new Array<Domain>(domain.length).fill(domain.item);
}

/** The read-only value of a record or an array, from the values of its parts. */
export function assemble(domain: RecordDomain | ArrayDomain, parts: unknown[]): unknown {
  if (domain.kind === 'array') return Object.freeze(parts);
  const value: Record<string, unknown> = {};
  Object.keys(domain.fields).forEach((name, index) => (value[name] = parts[index]));
  return Object.freeze(value);
}
