// Looking for symbol keys, or for named properties on an array, takes longer than reading all the rest of an object.
// Instrumented code reports each write that could make one, so the search is skipped until there has been such a write.

/** What may exist on this thread. Once true, each stays true. */
export const unusual = { symbolKeys: false, namedElements: false, proxies: false };

/** Counts the calls that can change the attributes or the prototype of an object that exists already. */
export const reshaping = { count: 0 };

export function noteReshaping<T>(target: T): T {
  reshaping.count++;
  return target;
}

/** Whether, since that count, properties can only have been assigned, added or deleted. */
export const isPlainSince = (count: number) => reshaping.count === count && !unusual.symbolKeys;

/** For code whose writes are not reported. */
export function expectAnything(): void {
  unusual.symbolKeys = unusual.namedElements = unusual.proxies = true;
}

/** Hears of the target of a write to a named property. */
export function noteTarget<T>(target: T): T {
  if (Array.isArray(target) || ArrayBuffer.isView(target)) unusual.namedElements = true;
  return target;
}

/** Hears of a computed key that is about to be written, whatever its target. */
export function noteKey<T>(key: T): T {
  if (typeof key === 'number' ? key >>> 0 !== key || key === 2 ** 32 - 1 : true) {
    unusual.namedElements = true;
    if (key === '__proto__') reshaping.count++;
    if (typeof key !== 'string' && typeof key !== 'number') unusual.symbolKeys = true;
  }
  return key;
}

/** The result of a regular expression's match has named properties that no code wrote. */
export const mayHaveNamedElements = (array: object) =>
  unusual.namedElements || 'index' in array || 'groups' in array || 'raw' in array;
