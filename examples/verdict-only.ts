// The condition model with a state of its own, to be compared on the verdict alone:
//   stepsweep sweep --suite condition-2 --model examples/verdict-only.ts --compare verdict
import type { ConditionEvent } from 'stepsweep/enumerators/condition.ts';

const VERDICTS = ['consistent', 'insufficient', 'contradiction'];

interface State {
  duties: { owed: boolean; met: boolean | null }[];
  barred: boolean;
  /** An index into VERDICTS. */
  worst: number;
}

export function initial({ obligations }: { obligations: number }): State {
  const duties = Array.from({ length: obligations }, () => ({ owed: false, met: null }));
  return { duties, barred: false, worst: 0 };
}

export function step(state: State, { action, creates, observed, precondition }: ConditionEvent): void {
  if (precondition !== null) state.barred = !precondition;
  state.duties.forEach((duty, slot) => {
    duty.met = observed[slot] ?? duty.met;
    duty.owed = (duty.owed || creates === slot) && duty.met !== true;
  });
  if (action !== 'GO') return;
  const owed = state.duties.filter((duty) => duty.owed);
  if (state.barred || owed.some(({ met }) => met === false)) state.worst = 2;
  else if (owed.length > 0) state.worst = Math.max(state.worst, 1);
}

export const observe = ({ worst }: State) => ({ verdict: VERDICTS[worst] });
