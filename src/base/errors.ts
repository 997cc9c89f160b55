import { inspect } from 'node:util';

export const ExitStatus = {
  ok: 0,
  finding: 1,
  badInput: 2,
  integrity: 3,
  unfinished: 4,
  internal: 70,
  interrupted: 130,
} as const;

/** The code of an error that has no narrower one. Programs rely on these: docs/library.md lists them. */
const CODES = {
  [ExitStatus.finding]: 'STEPSWEEP_FINDING',
  [ExitStatus.badInput]: 'STEPSWEEP_BAD_INPUT',
  [ExitStatus.integrity]: 'STEPSWEEP_INTEGRITY',
  [ExitStatus.unfinished]: 'STEPSWEEP_UNFINISHED',
  [ExitStatus.internal]: 'STEPSWEEP_INTERNAL',
  [ExitStatus.interrupted]: 'STEPSWEEP_INTERRUPTED',
} as const;

export type ErrorCode =
  (typeof CODES)[keyof typeof CODES] | 'STEPSWEEP_COUNTEREXAMPLE' | 'STEPSWEEP_UNTRUSTED';

/** A failure whose message is all that its reader needs: it is shown without a stack trace. */
export class StepsweepError extends Error {
  override name = 'StepsweepError';

  constructor(
    readonly status: number,
    message: string,
    readonly code: ErrorCode = CODES[status as keyof typeof CODES],
  ) {
    super(message);
  }
}

export const badInput = (message: string) => new StepsweepError(ExitStatus.badInput, message);
export const integrityFailure = (message: string) => new StepsweepError(ExitStatus.integrity, message);
export const unfinished = (message: string) => new StepsweepError(ExitStatus.unfinished, message);
export const internalError = (message: string) =>
  new StepsweepError(ExitStatus.internal, `internal error, please report it: ${message}`);

/** Anything that was not foreseen is an internal error, and keeps its stack trace. */
export function explain(error: unknown): StepsweepError {
  return error instanceof StepsweepError
    ? error
    : internalError((error as Error | undefined)?.stack ?? String(error));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a subject threw, which may be anything. */
export function describeThrown(thrown: unknown): string {
  if (thrown instanceof Error) return `${thrown.name}: ${thrown.message}`;
  return typeof thrown === 'object' ? inspect(thrown, { breakLength: Infinity }) : messageOf(thrown);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  if (error instanceof StepsweepError) return undefined;
  return (error as { code?: string } | null | undefined)?.code;
}

export function keepIfBadInput(errors: string[], error: unknown): void {
  if (!(error instanceof StepsweepError && error.status === ExitStatus.badInput)) throw error;
  errors.push(error.message);
}

/** Does one piece of a job. If that piece is bad input, its message is kept and the job goes on. */
export function collecting<T>(errors: string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    keepIfBadInput(errors, error);
    return undefined;
  }
}
