// A domain's values in their one order: counting them, and going between a value and its place.
import { assemble, indexIn, partsOf, type Domain } from './domain.ts';

const sizes = new WeakMap<Domain, bigint>();

export function sizeOf(domain: Domain): bigint {
  let size = sizes.get(domain);
  if (size === undefined) {
    if (domain.kind === 'choice') size = BigInt(domain.values.length);
    else if (domain.kind === 'union') size = domain.options.reduce((sum, option) => sum + sizeOf(option), 0n);
    else size = partsOf(domain).reduce((product, part) => product * sizeOf(part), 1n);
    sizes.set(domain, size);
  }
  return size;
}

/** About how many bits a domain's size has. It is quick even where the size itself is too large to work out. */
export function bitsOf(domain: Domain): number {
  switch (domain.kind) {
    case 'choice':
      return Math.log2(domain.values.length);
    case 'union':
      return Math.max(...domain.options.map(bitsOf));
    case 'array':
      return domain.length * bitsOf(domain.item);
    case 'record':
      return partsOf(domain).reduce((sum, part) => sum + bitsOf(part), 0);
  }
}

/** The digits of a number whose places have the sizes of the domains given, most significant first. */
export function digitsOf(rank: bigint, places: readonly Domain[]): bigint[] {
  const digits = new Array<bigint>(places.length);
  for (let place = places.length - 1; place >= 0; place--) {
    const size = sizeOf(places[place]);
    digits[place] = rank % size;
    rank /= size;
  }
  return digits;
}

/** Which of a union's options holds a rank, and the rank within that option. */
export function locateOption(options: readonly Domain[], rank: bigint): [option: number, rank: bigint] {
  let option = 0;
  while (rank >= sizeOf(options[option])) rank -= sizeOf(options[option++]);
  return [option, rank];
}

export function unrank(domain: Domain, rank: bigint): unknown {
  if (domain.kind === 'choice') return domain.values[Number(rank)];
  if (domain.kind === 'union') {
    const [option, inner] = locateOption(domain.options, rank);
    return unrank(domain.options[option], inner);
  }
  const parts = partsOf(domain);
  return assemble(
    domain,
    digitsOf(rank, parts).map((digit, place) => unrank(parts[place], digit)),
  );
}

/** The place of a value in its domain, or undefined if it has none. */
export function rankOf(domain: Domain, value: unknown): bigint | undefined {
  switch (domain.kind) {
    case 'choice': {
      const index = indexIn(domain, value);
      return index < 0 ? undefined : BigInt(index);
    }
    case 'union': {
      let skipped = 0n;
      for (const option of domain.options) {
        const inner = rankOf(option, value);
        if (inner !== undefined) return skipped + inner;
        skipped += sizeOf(option);
      }
      return undefined;
    }
    case 'array':
      return Array.isArray(value) ? rankOfTuple(partsOf(domain), value) : undefined;
    case 'record': {
      const names = Object.keys(domain.fields);
      if (typeof value !== 'object' || !value || Object.keys(value).length !== names.length) return undefined;
      return rankOfTuple(
        partsOf(domain),
        names.map((name) => (value as Record<string, unknown>)[name]),
      );
    }
  }
}

export function rankOfTuple(places: readonly Domain[], values: readonly unknown[]): bigint | undefined {
  if (values.length !== places.length) return undefined;
  let rank = 0n;
  for (const [place, domain] of places.entries()) {
    const digit = rankOf(domain, values[place]);
    if (digit === undefined) return undefined;
    rank = rank * sizeOf(domain) + digit;
  }
  return rank;
}
