// As much of the WebAssembly binary format as the kernel needs.
// https://webassembly.github.io/spec/core/binary/

const Type = { i32: 0x7f, v128: 0x7b } as const;

export const Op = {
  loop: [0x03, 0x40],
  end: [0x0b],
  branchIf: [0x0d],
  call: [0x10],
  localGet: [0x20],
  localSet: [0x21],
  localTee: [0x22],
  f64Load: [0x2b, 3],
  f64Store: [0x39, 3],
  i32Const: [0x41],
  i64Const: [0x42],
  i32LessThan: [0x49],
  i32Add: [0x6a],
  i64PopCount: [0x7b],
  i64Add: [0x7c],
  i64ShiftLeft: [0x86],
  f64Add: [0xa0],
  f64FromI64: [0xb9],
  v128Load: [0xfd, 0x00, 4],
  v128Store: [0xfd, 0x0b, 4],
  i64x2ExtractLane: [0xfd, 0x1d],
  v128Not: [0xfd, 0x4d],
  v128And: [0xfd, 0x4e],
  v128AndNot: [0xfd, 0x4f],
  v128Or: [0xfd, 0x50],
  v128Xor: [0xfd, 0x51],
  v128BitSelect: [0xfd, 0x52],
} as const;

export type Opcode = readonly number[];

function pushUnsigned(bytes: number[], value: number): void {
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
}

export class Code {
  readonly bytes: number[] = [];

  /** An instruction, with its index, offset or lane if it takes one. */
  op(opcode: Opcode, immediate?: number): this {
    for (const byte of opcode) this.bytes.push(byte);
    if (immediate !== undefined) pushUnsigned(this.bytes, immediate);
    return this;
  }

  /** A constant that is not negative. Constants are signed, so bit 6 of the last byte must be clear. */
  constant(opcode: Opcode, value: number): this {
    this.op(opcode, value);
    const last = this.bytes.length - 1;
    if (this.bytes[last] & 0x40) this.bytes.splice(last, 1, this.bytes[last] | 0x80, 0);
    return this;
  }
}

export interface WasmFunction {
  /** How many i32 parameters it takes. It returns nothing. */
  readonly parameters: number;
  readonly vectorLocals: number;
  readonly code: Code;
}

const unsigned = (value: number) => new Code().op([], value).bytes;
const sized = (bytes: number[]) => unsigned(bytes.length).concat(bytes);
const list = (items: number[][]) => unsigned(items.length).concat(...items);
const section = (id: number, items: number[][]) => [id].concat(sized(list(items)));
const name = (text: string) => sized([...Buffer.from(text)]);

export const pagesFor = (bytes: number) => Math.ceil(bytes / 65536);

/** A module that exports its `memory`, and its last function as `run`. */
export function encodeModule(functions: readonly WasmFunction[], memoryBytes: number): Uint8Array {
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = functions.map(({ parameters }) => [
    0x60,
    ...sized(new Array<number>(parameters).fill(Type.i32)),
    0,
  ]);
  const bodies = functions.map(({ vectorLocals, code }) =>
    sized(list([[...unsigned(vectorLocals), Type.v128]]).concat(code.bytes, Op.end)),
  );
  return new Uint8Array(
    header.concat(
      section(1, types),
      section(
        3,
        functions.map((_, index) => unsigned(index)),
      ),
      section(5, [[0, ...unsigned(pagesFor(memoryBytes))]]),
      section(7, [
        [...name('memory'), 2, 0],
        [...name('run'), 0, ...unsigned(functions.length - 1)],
      ]),
      section(10, bodies),
    ),
  );
}
