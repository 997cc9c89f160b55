import type { Remark } from './reading.ts';
import { stateOf } from './states.ts';
import type { Thing } from './things.ts';

/** "Stop as he crosses" and "go while he crosses" are said of something that is not over. */
const UNDER_WAY = /^\s*(?:crosses|cross|passes|pass)\b/;
const OVER = /\b(?:has|have|now|no\s+longer|green|already)\b/;

/** What a remark shows of a thing. `isKnown` says that an earlier sentence stopped for it. */
export function valueOf(
  { predicate, link }: Remark,
  thing: Thing,
  { isStopping, isKnown }: { isStopping: boolean; isKnown: boolean },
): boolean | undefined {
  const state = stateOf(predicate, thing);
  if (link === 'before') return state === 'met' ? false : undefined;
  // The cause of a stop is not evidence, and nor is the reason given for going.
  if (state === 'present')
    return isKnown && !isStopping && link !== 'reason' && link !== 'relative' && thing.traits.role !== 'lead'
      ? false
      : undefined;
  if (state !== 'met') return state && false;
  if (link === 'trigger') return true;
  const isUnderWay = isStopping
    ? !OVER.test(predicate) && (!isKnown || link === 'while' || link === 'reason')
    : ['while', 'reason', 'despite'].includes(link) && UNDER_WAY.test(predicate);
  return isUnderWay ? undefined : true;
}
