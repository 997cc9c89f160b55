// The paper's trajectory comparison: did the speed go as the sentence says?
import type { Comparison } from './comparison.ts';
import type { Demand } from './demands.ts';

export function compareAsThePaper({ wants, releases }: Demand, observed: Comparison['observed']): Comparison {
  const unknown = (reason: string): Comparison => ({ verdict: 'unknown', reason, observed });
  if (wants === 'not parsed') return unknown('not parsed');
  if (wants === 'no direction') return unknown('no supported action');
  if (wants === 'compound') return unknown('step timing or release evidence lacking');
  if (observed === undefined || observed === 'unclear') return unknown('motion unclear');
  // The car may rightly have gone on after a stop, and a speed is never evidence of that.
  if (wants === 'slower' && observed === 'faster' && !releases)
    return unknown('step timing or release evidence lacking');
  return wants === observed || (observed === 'stopped' && wants !== 'faster')
    ? { verdict: 'aligned', observed }
    : { verdict: 'mismatch', observed, finding: `says ${wants}; was ${observed}` };
}
