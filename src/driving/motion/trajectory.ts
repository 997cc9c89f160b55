// The paper's trajectory comparison: did the speed go as the sentence says?
import type { Demand } from './demands.ts';
import type { Trace } from './trace.ts';

export type Alignment = 'aligned' | 'mismatch' | 'unknown';

export interface Comparison {
  readonly verdict: Alignment;
  readonly reason?:
    'not parsed' | 'no supported action' | 'motion unclear' | 'step timing or release evidence lacking';
  readonly observed?: ReturnType<Trace['course']>;
}

export function compareCourse({ wants, releases }: Demand, observed: Comparison['observed']): Comparison {
  const unknown = (reason: Comparison['reason']): Comparison => ({ verdict: 'unknown', reason, observed });
  if (wants === 'not parsed') return unknown('not parsed');
  if (wants === 'no direction') return unknown('no supported action');
  if (wants === 'compound') return unknown('step timing or release evidence lacking');
  if (observed === undefined || observed === 'unclear') return unknown('motion unclear');
  // The car may rightly have gone on after a stop, and a speed is never evidence of that.
  if (wants === 'slower' && observed === 'faster' && !releases)
    return unknown('step timing or release evidence lacking');
  const isAligned = wants === observed || (observed === 'stopped' && wants !== 'faster');
  return { verdict: isAligned ? 'aligned' : 'mismatch', observed };
}

export function sceneAlignment(events: readonly Alignment[]): Alignment {
  return events.includes('mismatch') ? 'mismatch' : events.includes('unknown') ? 'unknown' : 'aligned';
}
