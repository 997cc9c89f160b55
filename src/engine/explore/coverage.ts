// Which of the code under test some sequence reached.
import { placeIn } from '../loader/script.ts';
import type { Subject } from '../subject/contract.ts';

export interface FileCoverage {
  readonly file: string;
  /** How many functions and branches it has, and how many of them ran. */
  readonly branches: number;
  readonly reached: number;
  /** The lines of the branches that never ran in functions that did, and of the functions that were never called. */
  readonly unreachedBranches: readonly number[];
  readonly uncalledFunctions: readonly number[];
}

/** `ran` is for the model's side, and `specified` for the other. Only files in which the model ran something are listed. */
export function coverageOf(
  { model, specification }: Subject,
  ran: Uint8Array,
  specified: Uint8Array,
): FileCoverage[] {
  const { script, ranWhileLoading } = model;
  if (!script) return [];
  const isShared = script.code === specification.script?.code;
  const files = new Map<string, { branches: number; reached: number; lines: [Set<number>, Set<number>] }>();
  /** Code that only sets a module up, or that only the reference runs, is not under test. Nor is anything inside it. */
  const isOutside: boolean[] = [];

  for (const [id, { start, parent, isFunction }] of script.probes.entries()) {
    const isElsewhere = ranWhileLoading[id] > 0 || (isShared && specified[id] > 0);
    isOutside[id] =
      !ran[id] &&
      (isElsewhere ||
        (parent !== undefined && isOutside[parent] && !(isFunction && ranWhileLoading[parent])));
    const place = isOutside[id] ? undefined : placeIn(script, start);
    if (!place) continue;
    const file = files.get(place.file) ?? { branches: 0, reached: 0, lines: [new Set(), new Set()] };
    files.set(place.file, file);
    file.branches++;
    if (ran[id]) file.reached++;
    else if (parent === undefined || ran[parent] || isOutside[parent])
      file.lines[Number(isFunction)].add(place.line);
  }
  return [...files]
    .filter(([, { reached }]) => reached > 0)
    .map(([file, { branches, reached, lines }]) => {
      const [unreachedBranches, uncalledFunctions] = lines.map((set) => [...set].sort((a, b) => a - b));
      return { file, branches, reached, unreachedBranches, uncalledFunctions };
    });
}
