// Whether a remark is true or false evidence for a target's condition, or none.
import { isDevice, type Mention } from '../sentence/mentions.ts';
import { stateOf } from '../sentence/states.ts';
import type { Remark } from '../sentence/steps.ts';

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

/** True releases the target, and false says that it still holds the car. */
export function evidenceValue(
  { predicate, link }: Remark,
  mention: Mention,
  { isStopping, isLeaving, isKnown, isCause }: Circumstances,
): boolean | undefined {
  const state = stateOf(
    link === 'despite' || link === 'while' ? predicate.replace(PAST, ' is') : predicate,
    mention,
  );
  // "Go before it has passed" says that it has not.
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
    ['vehicle', 'obstacle'].includes(mention.family)
  )
    return undefined;
  if (state === 'present') {
    if (!isKnown || isStopping || link === 'relative' || mention.traits.role === 'lead') return undefined;
    // One can go round a truck because it blocks the lane, but not round a red light.
    return link !== 'reason' || (isLeaving && isDevice(mention)) ? false : undefined;
  }
  if (state !== 'met') return state && false;
  if (link === 'trigger') return true;
  // A release that is only in progress is none yet.
  const isUnderWay = isStopping
    ? !OVER.test(predicate) && (!isKnown || link === 'while' || link === 'reason')
    : ['while', 'reason', 'despite'].includes(link) && UNDER_WAY.test(predicate);
  return isUnderWay ? undefined : true;
}
