import type { Circuit } from '../compiler/circuit/circuit.ts';
import { Declined } from '../compiler/declined.ts';
import { product, type Digit } from './digits.ts';
import type { Executable, Target } from './target.ts';
import { programFor } from './vector-program.ts';
import type { Unrolled } from './unroll.ts';

/** A digit that is not unrolled, with the place in memory of each input that it decides. */
export interface PlacedDigit {
  readonly radix: number;
  readonly inputs: readonly { readonly at: number; readonly truth: Uint8Array }[];
}

/** A compiled kernel, as data that can be sent to a worker. Each lane judges `rows` sequences. */
export interface KernelImage {
  readonly executable: Executable;
  readonly vectorBytes: number;
  readonly columns: number;
  readonly rows: number;
  /** It counts ranges whose ends are multiples of this. */
  readonly alignment: number;
  /** The digits that are set between calls, and those that are spread over the blocks' lanes. */
  readonly outer: readonly PlacedDigit[];
  readonly inner: readonly PlacedDigit[];
  readonly firstBlock: number;
  readonly blockBytes: number;
}

const MAX_MEMORY = 2 ** 28;
/** A wide digit is left out of the lanes if it would make more of them than this. */
const MAX_LANES = 2 ** 18;

/** `lanes` is the least number of lanes to lay out: more waste less of the last block, but take longer to fill. */
export function buildKernel(
  circuit: Circuit,
  digits: readonly Digit[],
  unrolled: Unrolled,
  { counted, lanes, target }: { counted: number; lanes: number; target: Target },
): KernelImage {
  const { vectorBytes } = target;
  const program = programFor(circuit, unrolled, counted);
  const used = unrolled.cone.filter((node) => !circuit.isAnd(node));
  const remaining = digits.filter((digit) => !unrolled.digits.includes(digit));
  const lanesFrom = remaining.map((_, index) => product(remaining.slice(index)));
  const split = Math.max(
    0,
    lanesFrom.findLastIndex((size) => size >= lanes),
    lanesFrom.findIndex((size) => size <= MAX_LANES),
  );

  function place(group: readonly Digit[], start: number) {
    const addresses = new Map<number, number>();
    const placed = group.map((digit) => ({
      radix: digit.radix,
      inputs: digit.inputsAmong(used).map(([node, table]) => {
        const at = start + vectorBytes * addresses.size;
        addresses.set(node, at);
        return { at, truth: table };
      }),
    }));
    return { placed, addresses, end: start + vectorBytes * addresses.size };
  }

  const columns = program.counts.length;
  const outer = place(remaining.slice(0, split), vectorBytes * Math.ceil((8 * (columns + 1)) / vectorBytes));
  const inner = place(remaining.slice(split), vectorBytes);
  const totalBytes = outer.end + inner.end * Math.ceil(product(inner.placed) / (8 * vectorBytes));
  if (totalBytes > MAX_MEMORY) throw new Declined(`a kernel with more than ${MAX_MEMORY} bytes of inputs`);

  const firstUnrolled = digits.findIndex((digit) => unrolled.digits.includes(digit));
  return {
    executable: target.emit(program, {
      uniform: outer.addresses,
      varying: inner.addresses,
      blockBytes: inner.end,
      scratch: totalBytes,
    }),
    vectorBytes,
    columns,
    rows: unrolled.rows.length,
    alignment: firstUnrolled < 0 ? 1 : product(digits.slice(firstUnrolled)),
    outer: outer.placed,
    inner: inner.placed,
    firstBlock: outer.end,
    blockBytes: inner.end,
  };
}
