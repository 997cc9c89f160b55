// The size of a diagram depends on the order of its variables, which is best when those that meet are neighbours.

/** A gate: the variables that it reads, and the one that it defines, if any. */
export interface Use {
  readonly own?: number;
  readonly reads: readonly number[];
}

const MOST_SHARED = 10;

/**
 * A static variable order by clustering. The variables in `shared`, which many gates read, come first. Then each gate,
 * in order of the size of its support, merges the clusters of the variables that it reads. Independent parts of
 * a state thus stay apart, and whatever sums them up goes below them.
 */
function arrange(shared: readonly number[], uses: readonly Use[]): number[] {
  const clusters = new Map<number, number[]>();
  const unattached: number[] = [];
  for (const { own, reads } of uses) {
    const wanted = reads.filter((variable) => !shared.includes(variable)).sort((a, b) => b - a);
    const touched = [...new Set(wanted.map((variable) => clusters.get(variable) ?? [variable]))];
    const cluster = touched.length === 1 ? touched[0] : touched.sort((a, b) => b.length - a.length).flat();
    if (own !== undefined && wanted.length === 0) unattached.push(own);
    else if (own !== undefined)
      cluster.splice(cluster.findLastIndex((variable) => wanted.includes(variable)) + 1, 0, own);
    for (const variable of cluster) clusters.set(variable, cluster);
  }
  return [...shared, ...unattached, ...[...new Set(clusters.values())].flat()];
}

/** A diagram's width at a level is at most 2 to the number of variables above it that are still to be read. */
function costOf(order: readonly number[], uses: readonly Use[]): number {
  const levels = new Map(order.map((variable, level) => [variable, level]));
  const lastRead = order.map((_, level) => level);
  for (const { own = 0, reads } of uses) {
    for (const level of reads.map((variable) => levels.get(variable) ?? 0))
      lastRead[level] = Math.max(lastRead[level], levels.get(own) ?? 0);
  }
  const changes = new Array<number>(order.length).fill(1);
  for (const level of lastRead) changes[level]--;
  let live = 0;
  return changes.reduce((cost, change) => cost + 2 ** (live += change), 0);
}

/** Tries putting first the variables with the most neighbours, and keeps the order with the least estimated width. */
export function orderVariables(variables: readonly number[], uses: readonly Use[]): number[] {
  const sorted = [...uses.toSorted((a, b) => a.reads.length - b.reads.length), { reads: variables }];
  // A function that reads much of the state says nothing of what belongs together.
  const narrow = uses.filter(({ reads }) => reads.length <= Math.max(variables.length / 3, 5));
  const neighbours = new Map(variables.map((variable) => [variable, new Set<number>()]));
  for (const { own, reads } of narrow)
    for (const variable of reads)
      for (const other of [...reads, own ?? variable]) neighbours.get(variable)?.add(other);
  const busiest = variables.toSorted(
    (a, b) => (neighbours.get(b)?.size ?? 0) - (neighbours.get(a)?.size ?? 0),
  );
  return Array.from({ length: Math.min(MOST_SHARED, variables.length) + 1 }, (_, shared) =>
    arrange(busiest.slice(0, shared), sorted),
  )
    .map((order) => ({ order, cost: costOf(order, narrow) }))
    .reduce((best, other) => (other.cost < best.cost ? other : best)).order;
}
