// The names and codes that both of the paper's UPPAAL observers use. See docs/uppaal.md.
import type { BoundaryEvent } from '../../../enumerators/boundary.ts';
import type { Parameters, Truth } from '../../../enumerators/driving.ts';

/** An observer's variables. Those of a field that is not compared may be missing. */
export type Globals = Readonly<Partial<Record<'active' | 'known' | 'linked', number[]>>> &
  Readonly<Record<string, unknown>>;

const ACTIONS = { STOP: 0, YIELD: 0, WAIT: 1, GO: 2 };

export const sizes = ({ obligations }: Parameters, bound: number) => ({ K: obligations, N: bound });

export const codeOf = (truth: Truth) => (truth === null ? -1 : Number(truth));

/** A number that is no code stays as it is, and so mismatches. */
export const truthOf = (code: unknown) =>
  code === -1 ? null : code === 0 ? false : code === 1 ? true : code;

export const commonInputs = ['actions', 'creates', 'observations'];

export function encodeCommon({ action, creates, observed }: Omit<BoundaryEvent, 'boundary'>) {
  return { actions: [ACTIONS[action]], creates: [creates ?? -1], observations: observed.map(codeOf) };
}

export const commonVariables = {
  active: ['active'],
  evidence: ['known'],
  contradiction: ['bad'],
  insufficient: ['missing'],
  firstContradiction: ['first_bad_idx', 'first_bad_obligation'],
  firstInsufficient: ['first_missing_idx', 'first_missing_obligation'],
  verdict: ['bad', 'missing'],
};

function locationOf(event: unknown, slot: unknown) {
  return event === -1 && slot === -1 ? null : { event, slot: slot === -2 ? 'precondition' : slot };
}

export function observeCommon(globals: Globals) {
  return {
    active: globals.active?.map(truthOf),
    evidence: globals.known?.map(truthOf),
    contradiction: truthOf(globals.bad),
    insufficient: truthOf(globals.missing),
    firstContradiction: locationOf(globals.first_bad_idx, globals.first_bad_obligation),
    firstInsufficient: locationOf(globals.first_missing_idx, globals.first_missing_obligation),
    verdict: globals.bad ? 'contradiction' : globals.missing ? 'insufficient' : 'consistent',
  };
}
