import type { Changes } from '../heap/module-state.ts';
import { Snapshot } from '../heap/snapshot.ts';
import type { Execution } from './execution.ts';
import type { Runner } from './runner.ts';

interface SavedSide {
  readonly runner: Runner;
  readonly state: unknown;
  readonly memories: Runner['memories'];
  readonly changes: Changes;
  readonly snapshot: Snapshot;
}

function saveSide(runner: Runner): SavedSide | undefined {
  const { realm, state, memories } = runner;
  realm.review();
  // Without instrumentation, private fields cannot even be noticed.
  const changes = realm.script && realm.state?.changes();
  if (!changes) return undefined;
  const roots = [state, memories];
  for (const { values, slots, prototype } of changes.values()) roots.push(...values, ...slots, prototype);
  const snapshot = new Snapshot(roots, realm.state);
  return snapshot.isWhole ? { runner, state, memories, changes, snapshot } : undefined;
}

/** Both sides of a subject after some events, to return to without running those events again. */
export class Checkpoint {
  private constructor(
    readonly depth: number,
    private readonly sides: readonly SavedSide[],
  ) {}

  /** There is none of a state that cannot be seen into. */
  static of({ runners, depth }: Execution): Checkpoint | undefined {
    const sides = runners.map(saveSide);
    return sides.every((side) => side !== undefined) ? new Checkpoint(depth, sides) : undefined;
  }

  /** Says whether it succeeded. If not, the execution must start again. */
  restore(execution: Execution): boolean {
    for (const { runner, state, memories, changes, snapshot } of this.sides) {
      runner.realm.review();
      if (!runner.realm.state?.restore(changes) || !snapshot.restore()) return false;
      runner.state = state;
      runner.memories = memories;
    }
    execution.depth = this.depth;
    execution.outcome = undefined;
    return true;
  }
}
