// Takes an execution from one sequence to the next, sharing as much of their common prefix as pays.
import type { Pending } from '../environment/settle.ts';
import type { Outcome } from '../results/outcome.ts';
import { Checkpoint } from './checkpoint.ts';
import type { Execution } from './execution.ts';

/** A branching point is saved if it would take more events than this to reach it again. */
const WORTH_SAVING = 8;

export class Cursor {
  /** Whether to save checkpoints. Small states are quicker to make again than to put back. */
  isSharing = false;

  /** The events that the machines have been given. Only the first `execution.depth` count. */
  readonly #applied: unknown[] = [];
  /** Along those events, shallowest first. */
  readonly #checkpoints: Checkpoint[] = [];
  /** The throw or the exclusion with which the latest of those events ended, which every extension shares. */
  #halt: Outcome | undefined;
  #isDisturbed = true;
  #branchDepth = 0;

  constructor(readonly execution: Execution) {}

  /** The length of the prefix that decided the latest outcome, if the events after it made no difference. */
  get haltedAt(): number | undefined {
    return this.#halt && this.execution.depth;
  }

  /** Says that something other than a step may have changed a state. */
  disturb(): void {
    this.#isDisturbed = true;
  }

  /** Says that the latest event changed nothing, so that the next can follow the one before. */
  forgetLastEvent(): void {
    this.execution.depth--;
  }

  /** Leaves the machines as they are after `execution.history`, or else sets the outcome. */
  seek(): Pending {
    const { execution } = this;
    const { history } = execution;
    const applied = this.#applied;
    const checkpoints = this.#checkpoints;
    const limit = Math.min(execution.depth, history.length);
    let common = 0;
    while (common < limit && applied[common] === history[common]) common++;

    if (common === execution.depth && !this.#isDisturbed && (this.#halt || common < history.length)) {
      execution.outcome = this.#halt;
      return this.#advance();
    }
    // The last event is always run, since its outputs are not saved.
    this.#branchDepth = common = Math.min(common, history.length - 1);
    while (checkpoints.length > 0 && checkpoints[checkpoints.length - 1].depth > common) checkpoints.pop();
    this.#isDisturbed = false;
    if (this.isSharing && checkpoints.at(-1)?.restore(execution)) return this.#advance();
    return this.#restart(this.#halt ? Math.min(common, execution.depth - 1) : common);
  }

  /** The first events are known to have `passed`. */
  #restart(passed = 0): Pending {
    if (this.#checkpoints.length > 0) this.#checkpoints.length = 0;
    const pending = this.execution.start();
    if (pending) return pending.then(this.#advance);
    if (passed > 0) this.execution.replay(passed);
    return this.#advance();
  }

  readonly #advance = (): Pending => {
    const { execution } = this;
    const { history } = execution;
    while (!execution.outcome && execution.depth < history.length) {
      if (this.isSharing) this.#save();
      this.#applied[execution.depth] = history[execution.depth];
      const pending = execution.step();
      if (pending) return pending.then(this.#advance);
    }
    if (execution.isVoid) return this.#restart();
    this.#halt = execution.outcome;
    return undefined;
  };

  #save(): void {
    const { depth, history } = this.execution;
    const saved = this.#checkpoints.at(-1)?.depth ?? -1;
    const isWanted =
      depth === history.length - 1
        ? saved < depth
        : depth === this.#branchDepth && depth - saved > WORTH_SAVING;
    const checkpoint = isWanted ? Checkpoint.of(this.execution) : undefined;
    if (checkpoint) this.#checkpoints.push(checkpoint);
  }
}
