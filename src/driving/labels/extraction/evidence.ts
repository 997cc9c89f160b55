import type { Remark } from './reading.ts';
import { stateOf } from './states.ts';
import { isDevice, type Thing } from './things.ts';

/** "Stop as he crosses" and "go while he crosses" are said of something that is not over. */
const UNDER_WAY = /^\s*(?:crosses|cross|passes|pass)\b/;
const OVER = /\b(?:has|have|now|no\s+longer|green|already)\b/;

const INSISTS = /\b(?:still|yet|remain|stay|continu)/;
/** "Although it was still crossing" is said of the time of the action. */
const PAST = /^\s*(?:was|were)\b/;

export interface Circumstances {
  /** The step stops, yields or slows. */
  readonly isStopping: boolean;
  /** The step is a GO, and more than a creep. */
  readonly isLeaving: boolean;
  /** An earlier sentence stopped for the thing. */
  readonly isKnown: boolean;
  /** The remark is what named the thing as a target. */
  readonly isCause: boolean;
}

/** What a remark shows of a thing. */
export function valueOf(
  { predicate, link }: Remark,
  thing: Thing,
  { isStopping, isLeaving, isKnown, isCause }: Circumstances,
): boolean | undefined {
  const state = stateOf(
    link === 'despite' || link === 'while' ? predicate.replace(PAST, ' is') : predicate,
    thing,
  );
  if (link === 'before') return state === 'met' ? false : undefined;
  // The cause of a stop is not evidence.
  if (
    state === 'unmet' &&
    (isCause || (isStopping && !isKnown && link === 'reason')) &&
    !INSISTS.test(predicate)
  )
    return undefined;
  // Nor is what the car steers round or creeps up to.
  if (
    state === 'unmet' &&
    link === 'reason' &&
    !isStopping &&
    !isLeaving &&
    ['vehicle', 'obstacle'].includes(thing.family)
  )
    return undefined;
  if (state === 'present') {
    if (!isKnown || isStopping || link === 'relative' || thing.traits.role === 'lead') return undefined;
    // One can go round a truck because it blocks the lane, but not round a red light.
    return link !== 'reason' || (isLeaving && isDevice(thing)) ? false : undefined;
  }
  if (state !== 'met') return state && false;
  if (link === 'trigger') return true;
  const isUnderWay = isStopping
    ? !OVER.test(predicate) && (!isKnown || link === 'while' || link === 'reason')
    : ['while', 'reason', 'despite'].includes(link) && UNDER_WAY.test(predicate);
  return isUnderWay ? undefined : true;
}
