// A vector program cut into stretches, between which values pass through memory. Compilers allocate
// registers badly or slowly in long straight-line code, and limit the size of a function.
import type { MemoryMap } from './target.ts';
import type { Vector, VectorProgram } from './vector-program.ts';

/** An offset from the start of the current block, or else of the memory. */
export interface Place {
  readonly inBlock: boolean;
  readonly offset: number;
}

export const MASK: Place = { inBlock: true, offset: 0 };

export interface Schedule {
  /** The stretches that are the same for every block, and so run once before them all. */
  readonly hoisted: readonly (readonly Vector[])[];
  readonly perBlock: readonly (readonly Vector[])[];
  /** Where each input is, and each value that outlives its stretch. */
  readonly places: ReadonlyMap<Vector, Place>;
  readonly memoryBytes: number;
}

export function inGroups<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function schedule(
  { operations, counts }: VectorProgram,
  memory: MemoryMap,
  { stretch, vectorBytes }: { stretch: number; vectorBytes: number },
): Schedule {
  const places = new Map<Vector, Place>();
  const varies = new Uint8Array(operations.length);
  const [uniform, varying]: Vector[][] = [[], []];
  operations.forEach(({ kind, operands, node = -1 }, vector) => {
    if (operands.length > 0) {
      varies[vector] = Number(operands.some((operand) => varies[operand]));
      (varies[vector] ? varying : uniform).push(vector);
      return;
    }
    const address = memory.uniform.get(node);
    const offset = kind === 'ones' ? MASK.offset : (address ?? memory.varying.get(node) ?? 0);
    varies[vector] = Number(address === undefined);
    places.set(vector, { inBlock: address === undefined, offset });
  });
  const [hoisted, perBlock] = [inGroups(uniform, stretch), inGroups(varying, stretch)];
  const stretches = [...hoisted, ...perBlock];

  // A hoisted value is needed again by the next block.
  const forever = stretches.length;
  const lastUse = new Int32Array(operations.length);
  stretches.forEach((vectors, index) => {
    for (const vector of vectors) {
      for (const operand of operations[vector].operands)
        lastUse[operand] = varies[vector] > varies[operand] ? forever : index;
    }
  });
  for (const vector of counts.flat()) lastUse[vector] = forever;

  // Reusing the places of dead values keeps them in the cache.
  const freedAfter = Array.from({ length: forever + 1 }, (): number[] => []);
  const free: number[] = [];
  let end = memory.scratch;
  stretches.forEach((vectors, index) => {
    for (const vector of vectors) {
      if (lastUse[vector] <= index) continue;
      const offset = free.pop() ?? (end += vectorBytes) - vectorBytes;
      places.set(vector, { inBlock: false, offset });
      freedAfter[lastUse[vector]].push(offset);
    }
    for (const offset of freedAfter[index]) free.push(offset);
  });
  return { hoisted, perBlock, places, memoryBytes: end };
}
