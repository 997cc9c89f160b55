// The finite domains from which a subject declares its events.

/** What an event can be made of. */
export type Data =
  string | number | boolean | null | readonly Data[] | { readonly [key: string]: Data | undefined };

export interface Choice<T = Data> {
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

export function isDomain(value: unknown): value is Domain {
  return ['choice', 'record', 'array', 'union'].includes((value as Domain | undefined)?.kind ?? '');
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Equal values have equal keys, whatever the order of their properties. */
export const keyOf = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    isObject(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** The place of a value among a choice's, or -1. */
export function indexIn({ values }: Choice, value: unknown): number {
  const index = values.indexOf(value as Data);
  if (index >= 0 || !isObject(value)) return index;
  const key = keyOf(value);
  return values.findIndex((other) => isObject(other) && keyOf(other) === key);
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
