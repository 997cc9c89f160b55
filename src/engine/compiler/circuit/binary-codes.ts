// Tests of the number that some bits spell, most significant first.
import { FALSE, TRUE, type Circuit, type Gate } from './circuit.ts';

/** How many bits tell so many values apart. */
export const widthFor = (values: number) => Math.ceil(Math.log2(Math.max(values, 1)));

/**
 * Shannon expansion of a truth table, which has a 1 or a 0 for each code and ends with code 0.
 * A code past the table is taken for the table's greatest.
 */
export function isAmong(circuit: Circuit, bits: readonly Gate[], table: string): Gate {
  const known = new Map<string, Gate>();
  function expand(part: string, place: number): Gate {
    if (!part.includes('1')) return FALSE;
    if (!part.includes('0')) return TRUE;
    const half = part.length / 2;
    return known.getOrInsertComputed(part, () =>
      circuit.ite(bits[place], expand(part.slice(0, half), place + 1), expand(part.slice(half), place + 1)),
    );
  }
  const codes = 2 ** bits.length;
  return expand(table.padStart(codes, table[0]).slice(-codes), 0);
}

export const isCode = (circuit: Circuit, bits: readonly Gate[], code: number) =>
  isAmong(circuit, bits, `01${'0'.repeat(code)}`);

export const isAtLeast = (circuit: Circuit, bits: readonly Gate[], code: number) =>
  isAmong(circuit, bits, `1${'0'.repeat(code)}`);
