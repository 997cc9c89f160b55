import type { Fields } from '../subject/contract.ts';

/** The part of a subject whose code was running. */
export type Party = 'model' | 'reference' | 'oracle' | 'invariant' | 'rule' | 'enabled' | 'assume';

/** What became of one sequence, as far as counting it goes. */
export type Outcome =
  | { readonly kind: 'excluded' }
  | { readonly kind: 'error'; readonly party: Party; readonly message: string }
  | {
      readonly kind: 'compared';
      /** An index into the oracle's labels, or -1 if it has none. */
      readonly label: number;
      readonly differing: readonly string[];
      /** The subject's doubtful fields that had a value. */
      readonly defined: readonly string[];
    };

/** Whether a sequence mismatched or threw. */
export const isFinding = (outcome: Outcome) =>
  outcome.kind === 'compared' ? outcome.differing.length > 0 : outcome.kind === 'error';

/** The same for a reader: the values on both sides and the fields that differ, or else who threw. */
export interface Comparison {
  readonly model?: Fields;
  /** What the oracle, the reference or the invariants called for. */
  readonly oracle?: Fields;
  readonly fields?: readonly string[];
  /** What the model gave that nothing was compared with. */
  readonly uncompared?: Fields;
  /** The values of the parts of each rule, by its field. */
  readonly parts?: Readonly<Record<string, readonly (readonly [label: string, value: unknown])[]>>;
  readonly excluded?: true;
  readonly error?: { readonly in: Party; readonly message: string };
}
