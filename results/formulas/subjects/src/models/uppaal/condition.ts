// Ties an UPPAAL observer to the condition model's events and fields.
import type { ConditionEvent } from '../../../enumerators/condition.ts';
import {
  codeOf,
  commonInputs,
  commonVariables,
  encodeCommon,
  observeCommon,
  truthOf,
  type Globals,
} from './names.ts';

export { sizes } from './names.ts';

export const inputs = [...commonInputs, 'preconditions'];

export function encode(event: ConditionEvent) {
  return { ...encodeCommon(event), preconditions: [codeOf(event.precondition)] };
}

export const variables = {
  ...commonVariables,
  precondition: ['precondition'],
  heldObligation: ['bad_hold'],
  falsePrecondition: ['bad_pre'],
};

export function observe(globals: Globals) {
  return {
    ...observeCommon(globals),
    precondition: truthOf(globals.precondition),
    heldObligation: truthOf(globals.bad_hold),
    falsePrecondition: truthOf(globals.bad_pre),
  };
}
