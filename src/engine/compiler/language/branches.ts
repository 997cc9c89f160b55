// When each branch of the source is taken. It only points at gates, so the circuit is the same with it as without.
import type * as ES from 'estree';
import { TRUE, type Gate, type Logic } from '../circuit/circuit.ts';

/** The start of a call. A call that is executed once and remembered has many callers. */
export class Entry {
  readonly callers: Path[] = [];

  /** `length` is set where the engine itself calls, and is that of the sequences being judged. */
  constructor(readonly length?: number) {}
}

/** A way through the code: it is followed when its `gate` holds and the way `before` it is followed. */
export type Path = Entry | { readonly gate: Gate; readonly before: Path };

export const onward = (before: Path, gate: Gate): Path => (gate === TRUE ? before : { gate, before });

/** A site's arms: it throws; its test holds (0) or fails (1); a value on which it splits has each of its cases. */
export const THROWS = -1;
export const FIRST_CASE = 2;

export class Branches {
  /** The innermost statement or expression being executed. */
  site: ES.Node | undefined;
  /** For each arm of each site, the paths that take it. */
  readonly arms: Path[][] = [];
  readonly #bySite = new Map<ES.Node | undefined, Path[][]>();

  /** Runs work whose branches belong to `site`. */
  at<T>(site: ES.Node, work: () => T): T {
    const outer = this.site;
    this.site = site;
    try {
      return work();
    } finally {
      this.site = outer;
    }
  }

  note(arm: number, path: Path): void {
    const arms = this.#bySite.getOrInsert(this.site, []);
    const paths = arms.at(arm - THROWS);
    if (!paths) this.arms.push((arms[arm - THROWS] = [path]));
    else if (paths.at(-1) !== path) paths.push(path);
  }
}

/** Says when any of some paths is followed, given when a sequence of each length `counts`. False is 0. */
export function pathConditions(logic: Logic, counts: (length: number) => number) {
  const known = new Map<Path, number>();
  function follows(path: Path): number {
    // A loop makes paths too long for recursion.
    const steps = [];
    for (; !(path instanceof Entry || known.has(path)); path = path.before) steps.push(path);
    let truth = known.get(path) ?? enters(path as Entry);
    known.set(path, truth);
    for (const step of steps.reverse()) known.set(step, (truth &&= logic.and(truth, logic.of(step.gate))));
    return truth;
  }
  const enters = ({ length, callers }: Entry) => (length === undefined ? any(callers) : counts(length));
  const any = (paths: readonly Path[]) => paths.reduce((truth, path) => logic.or(truth, follows(path)), 0);
  return any;
}
