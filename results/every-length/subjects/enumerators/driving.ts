// The parts that both alphabets share. See docs/rules.md, "Events".
import { array, choice, range, type Infer } from 'stepsweep';

export interface Parameters {
  /** The number of obligation slots. */
  readonly obligations: number;
}

/** What is known of a condition; null is unknown. */
export const truth = choice(null, false, true);
export type Truth = Infer<typeof truth>;

export type Verdict = 'contradiction' | 'insufficient' | 'consistent';

/** Where a problem was first seen. Events and slots count from 0. */
export interface Location {
  readonly event: number;
  readonly slot: number | 'precondition';
}

/** The fields that both models are compared on. */
export interface Judgement {
  active: boolean[];
  evidence: Truth[];
  contradiction: boolean;
  insufficient: boolean;
  firstContradiction: Location | null;
  firstInsufficient: Location | null;
  verdict: Verdict;
}

export function commonFields({ obligations }: Parameters) {
  if (!Number.isInteger(obligations) || obligations < 1) {
    throw new RangeError('obligations must be a whole number, 1 or more');
  }
  return {
    action: choice('STOP', 'WAIT', 'GO', 'YIELD'),
    creates: choice(null, ...range(0, obligations - 1).values),
    observed: array(truth, obligations),
  };
}
