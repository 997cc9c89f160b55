// Unrolling a digit makes one copy of the circuit for each of its values. The constants fold, and
// what the copies have in common is built once, so a sequence costs far less than the whole circuit.
import { FALSE, nodeOf, TRUE, type Circuit, type Gate } from '../compiler/circuit/circuit.ts';
import { product, type Digit } from './digits.ts';

/** The outputs of one copy of the circuit. */
export type Row = readonly Gate[];

export interface Unrolled {
  readonly digits: readonly Digit[];
  /** One for each combination of those digits' values. */
  readonly rows: readonly Row[];
  /** The nodes that the rows need, operands first. */
  readonly cone: readonly number[];
}

/** About how many operations count one row. */
const COUNTING_COST = 15;

export const operationsOf = ({ rows, cone }: Unrolled) => cone.length + COUNTING_COST * rows.length;

function unrollDigit(circuit: Circuit, { digits, rows, cone }: Unrolled, digit: Digit): Unrolled {
  const { left, right, sides } = circuit;
  const image = new Int32Array(circuit.size).fill(-1);
  const inputs = digit.inputsAmong(cone);
  for (const [node] of inputs) image[node] = FALSE;
  const affected = cone.filter((node) => {
    if (!circuit.isAnd(node) || (image[nodeOf(left[node])] < 0 && image[nodeOf(right[node])] < 0))
      return false;
    image[node] = FALSE;
    return true;
  });
  const imageOf = (gate: Gate) => (image[nodeOf(gate)] < 0 ? gate : image[nodeOf(gate)] ^ (gate & 1));

  const copies: Row[] = [];
  for (let value = 0; value < digit.radix; value++) {
    for (const [node, truth] of inputs) image[node] = truth[value] ? TRUE : FALSE;
    for (const node of affected) {
      circuit.side = sides[node];
      image[node] = circuit.and(imageOf(left[node]), imageOf(right[node]));
    }
    for (const row of rows) copies.push(row.map(imageOf));
  }
  return { digits: [...digits, digit], rows: copies, cone: circuit.cone(copies.flat()) };
}

export function rolled(circuit: Circuit, row: Row): Unrolled {
  return { digits: [], rows: [row], cone: circuit.cone(row) };
}

/**
 * Unrolls the digits that grow the circuit least for the rows that they add, within a budget of operations.
 * Only the last digits are candidates, so that `span` consecutive sequences hold whole sets of rows.
 */
export function unroll(
  circuit: Circuit,
  start: Unrolled,
  digits: readonly Digit[],
  { budget, span }: { budget: number; span: number },
): Unrolled {
  const fits = (rows: number) => start.cone.length + COUNTING_COST * rows <= budget;
  const trials = digits
    .filter((digit, index) => digit.radix > 1 && fits(digit.radix) && product(digits.slice(index)) <= span)
    .map((digit) => ({
      digit,
      growth:
        Math.log(unrollDigit(circuit, start, digit).cone.length / start.cone.length) / Math.log(digit.radix),
    }))
    .sort((a, b) => a.growth - b.growth);

  let best = start;
  for (const { digit } of trials) {
    if (!fits(best.rows.length * digit.radix)) continue;
    const next = unrollDigit(circuit, best, digit);
    if (operationsOf(next) <= budget) best = next;
  }
  return best;
}
