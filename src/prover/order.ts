// The size of a diagram depends on the order of its variables, which is best when those that meet are neighbours.

/**
 * Orders the variables of some functions, each given as its own variable and those that it reads.
 * The narrowest functions go first, and each puts its new variables right after the last that it shares
 * with those before it. Independent parts of a state thus stay apart, and what sums them up goes below.
 */
export function orderVariables(
  functions: readonly { readonly own?: number; readonly reads: readonly number[] }[],
): number[] {
  const readers = new Map<number, number>();
  for (const { reads } of functions)
    for (const variable of reads) readers.set(variable, (readers.get(variable) ?? 0) + 1);
  const order: number[] = [];
  const placed = new Set<number>();
  for (const { own, reads } of functions.toSorted((a, b) => a.reads.length - b.reads.length)) {
    const fresh = reads.filter((variable) => !placed.has(variable));
    fresh.sort((a, b) => (readers.get(b) ?? 0) - (readers.get(a) ?? 0) || a - b);
    if (own !== undefined) fresh.push(own);
    const wanted = new Set(reads);
    const last = order.findLastIndex((variable) => wanted.has(variable));
    order.splice(last < 0 ? order.length : last + 1, 0, ...fresh);
    for (const variable of fresh) placed.add(variable);
  }
  return order;
}
