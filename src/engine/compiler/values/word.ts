// An integer that has too many possible values to list is held as a word of bits.
import { within, type Bits } from './bits.ts';
import { FALSE, not, TRUE, type Circuit, type Gate } from '../circuit/circuit.ts';
import { CAPS, Declined } from '../declined.ts';
import { Cases, casesOf, type Atom, type Case, type Value } from './values.ts';

/** What a word can hold: -0 is a case of its own. */
export const isInteger = (atom: Atom): atom is number => Number.isSafeInteger(atom) && !Object.is(atom, -0);

/** A value's integers as bits, which mean something only `when` it is an integer, and its other cases. */
export interface Parts {
  readonly bits: Bits | undefined;
  readonly when: Gate;
  readonly others: readonly Case[];
}

/** Code that knows nothing of words asks for the list, and so is either right or declined. */
export class Word extends Cases implements Parts {
  #list: Case[] | undefined;

  constructor(
    private readonly circuit: Circuit,
    readonly bits: Bits,
    readonly when: Gate = TRUE,
    readonly others: readonly Case[] = [],
  ) {
    super([]);
  }

  override get list(): readonly Case[] {
    return (this.#list ??= this.#expand());
  }

  override get kinds(): readonly Case[] {
    return [[1, this.when], ...this.others];
  }

  #expand(): Case[] {
    const { gates, min, max } = this.bits;
    const cases = [...this.others];
    const visit = (place: number, base: bigint, when: Gate): void => {
      const isPastSign = place < gates.length - 1;
      if (when === FALSE || (isPastSign && (base > max || base + (1n << BigInt(place + 1)) <= min))) return;
      if (place >= 0) {
        visit(place - 1, base, this.circuit.and(when, not(gates[place])));
        visit(
          place - 1,
          base + ((isPastSign ? 1n : -1n) << BigInt(place)),
          this.circuit.and(when, gates[place]),
        );
      } else if (cases.push([Number(base), when]) > CAPS.casesPerValue)
        throw new Declined(`this use of an integer with more than ${CAPS.casesPerValue} possible values`);
    };
    visit(gates.length - 1, 0n, this.when);
    return cases;
  }
}

export function partsOf(circuit: Circuit, value: Value): Parts {
  if (value instanceof Word) return value;
  const cases = casesOf(value);
  const others = cases.filter(([atom]) => !isInteger(atom));
  const integers = cases.flatMap(([atom, when]) => (isInteger(atom) ? { integer: BigInt(atom), when } : []));
  if (integers.length === 0) return { bits: undefined, when: FALSE, others };
  integers.sort((a, b) => Number(a.integer - b.integer));
  const bits = within(integers[0].integer, integers[integers.length - 1].integer, (place) => {
    const isSet = ({ integer }: { integer: bigint }) => ((integer >> BigInt(place)) & 1n) === 1n;
    // Of the cases that set the bit and those that clear it, the fewer need gates.
    const mostlySet = integers.filter(isSet).length > integers.length / 2;
    const fewer = circuit.any(integers.filter((each) => isSet(each) !== mostlySet).map(({ when }) => when));
    return mostlySet ? not(fewer) : fewer;
  });
  return { bits, when: not(circuit.any(others.map(([, when]) => when))), others };
}
