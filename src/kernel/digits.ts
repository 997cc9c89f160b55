import { Declined } from '../compiler/declined.ts';
import type { Circuit } from '../compiler/circuit.ts';
import { assign, factorsOf, variablesOf, type Input } from '../compiler/inputs.ts';
import { sizeOf } from '../domain/rank.ts';

/** One place in the mixed-radix number that is a sequence's rank. */
export interface Digit {
  readonly radix: number;
  /** For each input node that this digit decides, whether it holds at each of the digit's values. */
  readonly truth: ReadonlyMap<number, Uint8Array>;
}

const MAX_RADIX = 2 ** 17;

/** The digits of a sequence of some events, most significant first. */
export function digitsOf(circuit: Circuit, events: readonly Input[]): Digit[] {
  return events.flatMap(factorsOf).map((factor) => {
    const radix = Number(sizeOf(factor.domain));
    if (radix > MAX_RADIX) throw new Declined(`a union of more than ${MAX_RADIX} values`);
    const variables = new Set(variablesOf(factor));
    const literals = [...circuit.literals].filter(([, { variable }]) => variables.has(variable));
    const tables = literals.map(() => new Uint8Array(radix));
    const assignment: number[] = [];
    for (let value = 0; value < radix; value++) {
      assign(factor, BigInt(value), assignment);
      literals.forEach(([, { variable, values }], index) => {
        tables[index][value] = Number((values >> BigInt(assignment[variable])) & 1n);
      });
    }
    return { radix, truth: new Map(literals.map(([node], index) => [node, tables[index]])) };
  });
}

export const product = (digits: readonly { radix: number }[]) =>
  digits.reduce((size, { radix }) => size * radix, 1);
