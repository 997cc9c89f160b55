// Ties an UPPAAL observer to the boundary model's events and fields.
import type { BoundaryEvent } from '../../../enumerators/boundary.ts';
import {
  commonInputs,
  commonVariables,
  encodeCommon,
  observeCommon,
  truthOf,
  type Globals,
} from './names.ts';

export { sizes } from './names.ts';

const SAME_SCENE = 2;
const CARRY = { PERSISTENT: 1, MOMENTARY: 1, ENDED: 0, UNCERTAIN: -1 };

export const inputs = [...commonInputs, 'carry', 'persist'];

export function encode(event: BoundaryEvent) {
  const { boundary, observed } = event;
  return {
    ...encodeCommon(event),
    carry: observed.map((_, slot) => (boundary === null ? SAME_SCENE : CARRY[boundary[slot]])),
    persist: observed.map((_, slot) => Number(boundary?.[slot] === 'PERSISTENT')),
  };
}

export const variables = { ...commonVariables, linked: ['linked'] };

export function observe(globals: Globals) {
  return { ...observeCommon(globals), linked: globals.linked?.map(truthOf) };
}
