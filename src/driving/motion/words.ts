// The wording that the terminal and the page share.
import type { Comparison } from './comparison.ts';
import type { MotionEvent } from './events.ts';
import type { Reaction } from './reaction.ts';
import type { MotionSettings } from './settings.ts';

export const describeSettings = ({
  deadline,
  window,
  delta,
  ratio,
  clock,
  qualityOnly,
  relative,
}: MotionSettings) =>
  `Reactions: within ${deadline} s, a change of ${delta} m/s over ${window} s, with ${ratio} of its increments agreeing. ` +
  `A repeated sentence is timed ${clock === 'afresh' ? 'afresh' : 'from its first occurrence'}.` +
  (qualityOnly ? ' Events that failed quality are left out.' : '') +
  (relative ? ' Events count from the start of their trace.' : '');

export const describeOutcome = ({ reaction, latency, reason }: Reaction) =>
  `${reaction}${latency === null ? '' : ` after ${latency.toFixed(2)} s`}${reason ? ` (${reason})` : ''}`;

export function describeReaction(event: MotionEvent): string {
  const { clocks, sensitivity } = event;
  const deadlines = sensitivity?.byDeadline
    ? `, and at deadlines of 1 to 5 s ${sensitivity.byDeadline.join(', ')}`
    : '';
  return [
    describeOutcome(event),
    sensitivity && `seen by ${sensitivity.settings} of 27 detector settings${deadlines}`,
    clocks &&
      `repeats ${clocks.repeats}: afresh ${describeOutcome(clocks.afresh)}, from the first ${describeOutcome(clocks.first)}`,
  ]
    .filter(Boolean)
    .join('; ');
}

export const describeFinding = ({ finding, reason }: Comparison) =>
  finding && reason ? `${finding} (${reason})` : (finding ?? reason);

export const describeTrajectory = ({ trajectory }: MotionEvent) =>
  [trajectory.verdict, describeFinding(trajectory)].filter(Boolean).join(': ');
