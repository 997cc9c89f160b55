import type { Clock, Source } from './clock.ts';

/** One side of a subject, as its environment sees it. */
export interface Tenant {
  /** Gives the side's clock, and notes what it was wanted for. */
  use(source: Source): Clock;
  /** Gives one of Node's modules, as the side's own imports get it. */
  require(specifier: string): unknown;
  readonly isLoading: boolean;
  /** A global that it read in the hope of finding there what an earlier call left. */
  staleRead?: string;
  /** The globals that its modules added. */
  readonly globals: Record<PropertyKey, unknown>;
}

/** What is known of the call into a subject that is in progress on this thread. */
export const running = {
  /** Undefined between calls, when the replaced globals behave as the real ones. */
  tenant: undefined as Tenant | undefined,
  /** Whether the call left jobs or timers that must run before anything is observed. */
  unsettled: false,
  /** How far the clock must still be moved, once the jobs that a timer started have run. */
  owed: undefined as number | undefined,
  /** What the subject threw where nothing could catch it. */
  uncaught: undefined as { readonly error: unknown } | undefined,
};
