// Integer arithmetic as circuits. A result has as many bits as its range needs, so nothing wraps round unless asked to.
import { FALSE, not, TRUE, type Circuit, type Gate } from '../circuit/circuit.ts';

/** An integer from `min` to `max` in two's complement. The least bit comes first, and the last is the sign. */
export interface Bits {
  readonly gates: readonly Gate[];
  readonly min: bigint;
  readonly max: bigint;
}

export const bitAt = ({ gates }: Bits, place: number) => gates[Math.min(place, gates.length - 1)];
export const signOf = ({ gates }: Bits) => gates[gates.length - 1];

const least = (...values: bigint[]) => values.reduce((a, b) => (a < b ? a : b));
const most = (...values: bigint[]) => values.reduce((a, b) => (a > b ? a : b));
const widthOf = (value: bigint) =>
  (value === 0n || value === -1n ? 0 : (value < 0n ? ~value : value).toString(2).length) + 1;

/** Asks for the bits in order, from the least. The range may settle the sign. */
export function within(min: bigint, max: bigint, bit: (place: number) => Gate): Bits {
  const sign = Math.max(widthOf(min), widthOf(max)) - 1;
  const gates = Array.from({ length: sign }, (_, place) => bit(place));
  return { gates: [...gates, min >= 0n ? FALSE : max < 0n ? TRUE : bit(sign)], min, max };
}

export const constant = (value: bigint) =>
  within(value, value, (place) => Number((value >> BigInt(place)) & 1n));

/** The range is what the bits that are not constant allow. */
export function fromGates(gates: readonly Gate[]): Bits {
  let [min, max] = [0n, 0n];
  const sign = gates[gates.length - 1];
  const width = gates.findLastIndex((gate) => gate !== sign) + 2;
  for (const [place, gate] of gates.slice(0, width).entries()) {
    const weight = (place === width - 1 ? -1n : 1n) << BigInt(place);
    if (gate === TRUE || (gate !== FALSE && weight < 0n)) min += weight;
    if (gate === TRUE || (gate !== FALSE && weight > 0n)) max += weight;
  }
  return within(min, max, (place) => gates[place]);
}

const gatesOf = (width: number, bit: (place: number) => Gate) =>
  Array.from({ length: width }, (_, place) => bit(place));

/** JavaScript's ToInt32, ToUint8 and their like. */
export function wrapped(a: Bits, width: number, isSigned: boolean): Bits {
  const [min, max] = isSigned
    ? [-(1n << BigInt(width - 1)), (1n << BigInt(width - 1)) - 1n]
    : [0n, (1n << BigInt(width)) - 1n];
  if (a.min >= min && a.max <= max) return a;
  return fromGates([...gatesOf(width, (place) => bitAt(a, place)), isSigned ? bitAt(a, width - 1) : FALSE]);
}

export const shiftedLeft = (a: Bits, count: number) =>
  within(a.min << BigInt(count), a.max << BigInt(count), (place) =>
    place < count ? FALSE : bitAt(a, place - count),
  );

export const shiftedRight = (a: Bits, count: number) =>
  within(a.min >> BigInt(count), a.max >> BigInt(count), (place) => bitAt(a, place + count));

export class Arithmetic {
  constructor(private readonly circuit: Circuit) {}

  bitwise(a: Bits, b: Bits, join: (a: Gate, b: Gate) => Gate): Bits {
    return fromGates(
      gatesOf(Math.max(a.gates.length, b.gates.length), (place) => join(bitAt(a, place), bitAt(b, place))),
    );
  }

  select(test: Gate, a: Bits, b: Bits): Bits {
    if (test === TRUE || test === FALSE) return test === TRUE ? a : b;
    return within(least(a.min, b.min), most(a.max, b.max), (place) =>
      this.circuit.ite(test, bitAt(a, place), bitAt(b, place)),
    );
  }

  add(a: Bits, b: Bits): Bits {
    return within(a.min + b.min, a.max + b.max, this.#adder(a, b, FALSE));
  }

  subtract(a: Bits, b: Bits): Bits {
    return within(a.min - b.max, a.max - b.min, this.#adder(a, b, TRUE));
  }

  negate(a: Bits): Bits {
    return this.subtract(constant(0n), a);
  }

  absolute(a: Bits): Bits {
    const magnitude = this.select(signOf(a), this.negate(a), a);
    return within(most(0n, a.min, -a.max), most(a.max, -a.min), (place) => bitAt(magnitude, place));
  }

  /** By shifting and adding, once for each bit of the operand that has fewer to set. */
  multiply(a: Bits, b: Bits): Bits {
    const weight = ({ gates }: Bits) => gates.filter((gate) => gate !== FALSE).length;
    if (weight(b) > weight(a)) return this.multiply(b, a);
    let sum = constant(0n);
    for (const [place, gate] of b.gates.entries()) {
      const term = this.select(gate, shiftedLeft(a, place), constant(0n));
      if (gate !== FALSE) sum = place === b.gates.length - 1 ? this.subtract(sum, term) : this.add(sum, term);
    }
    const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
    return within(least(...corners), most(...corners), (place) => bitAt(sum, place));
  }

  /** Restoring division, of what is not negative by what is positive. */
  divide(a: Bits, b: Bits): { quotient: Bits; remainder: Bits } {
    let remainder = a;
    const digits: Gate[] = [];
    for (let place = widthOf(a.max / b.min) - 2; place >= 0; place--) {
      const step = shiftedLeft(b, place);
      const reduced = this.subtract(remainder, step);
      const kept = this.select(signOf(reduced), remainder, reduced);
      digits[place] = not(signOf(reduced));
      remainder = within(0n, least(remainder.max, step.max - 1n), (bit) => bitAt(kept, bit));
    }
    return { quotient: within(a.min / b.max, a.max / b.min, (place) => digits[place]), remainder };
  }

  less(a: Bits, b: Bits): Gate {
    if (a.max < b.min || a.min >= b.max) return a.max < b.min ? TRUE : FALSE;
    const sign = Math.max(a.gates.length, b.gates.length) - 1;
    let isLess = FALSE;
    for (let place = 0; place <= sign; place++) {
      const [x, y] = place === sign ? [bitAt(b, place), bitAt(a, place)] : [bitAt(a, place), bitAt(b, place)];
      isLess = this.#majority(not(x), y, isLess);
    }
    return isLess;
  }

  equal(a: Bits, b: Bits): Gate {
    const { circuit } = this;
    if (a.max < b.min || b.max < a.min) return FALSE;
    return circuit.all(
      gatesOf(Math.max(a.gates.length, b.gates.length), (place) =>
        not(circuit.xor(bitAt(a, place), bitAt(b, place))),
      ),
    );
  }

  /**
   * The entry of a table at an index that is not negative. Each bit is a decision diagram over the index, in which
   * halves that are each other's complement make an XOR. So a linear table, such as a CRC's, costs only a few gates.
   */
  lookUp(index: Bits, table: readonly bigint[]): Bits {
    const built = new Map<string, Gate>([
      ['0', FALSE],
      ['1', TRUE],
    ]);
    const gateOf = (column: string): Gate => {
      let gate = built.get(column);
      if (gate !== undefined) return gate;
      const half = column.length / 2;
      const [low, high] = [gateOf(column.slice(0, half)), gateOf(column.slice(half))];
      const test = bitAt(index, Math.log2(half));
      built.set(
        column,
        (gate = high === not(low) ? this.circuit.xor(test, low) : this.circuit.ite(test, high, low)),
      );
      built.set(
        column.replace(/./g, (digit) => (digit === '0' ? '1' : '0')),
        not(gate),
      );
      return gate;
    };
    const entries = Array.from(
      { length: 2 ** (index.gates.length - 1) },
      (_, at) => table.at(at) ?? table[0],
    );
    return within(
      table.reduce((a, b) => least(a, b)),
      table.reduce((a, b) => most(a, b)),
      (place) => gateOf(entries.map((entry) => (entry >> BigInt(place)) & 1n).join('')),
    );
  }

  #majority(a: Gate, b: Gate, c: Gate): Gate {
    const { circuit } = this;
    return circuit.or(circuit.and(a, b), circuit.and(c, circuit.or(a, b)));
  }

  /** A ripple-carry adder, which gives its bits in order. */
  #adder(a: Bits, b: Bits, subtracts: Gate): (place: number) => Gate {
    const { circuit } = this;
    let carry = subtracts;
    return (place) => {
      const [x, y] = [bitAt(a, place), bitAt(b, place) ^ subtracts];
      const differ = circuit.xor(x, y);
      const sum = circuit.xor(differ, carry);
      carry = circuit.ite(differ, carry, x);
      return sum;
    };
  }
}
