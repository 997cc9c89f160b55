// A program as a WebAssembly module. Its memory holds, in this order: the counters, a vector for each
// input that is the same in all lanes, and the blocks. A block is a mask of the lanes in use, then a
// vector for each input that differs between its 128 lanes.
import { Declined } from '../compiler/declined.ts';
import type { Operation, Program, Vector } from './program.ts';
import { Code, encodeModule, Op, type WasmFunction } from './wasm.ts';

export const LANES = 128;
export const VECTOR_BYTES = LANES / 8;

/** V8 accepts no more locals in a function than 50,000, and compiles larger programs slowly. */
const MAX_OPERATIONS = 250_000;
const MAX_LOCALS = 49_000;

export interface MemoryMap {
  /** The address of each input that is the same in all lanes, by node. */
  readonly uniform: ReadonlyMap<number, number>;
  /** The offset within a block of each other input. */
  readonly varying: ReadonlyMap<number, number>;
  readonly blockBytes: number;
  readonly totalBytes: number;
}

const OPCODES = { and: Op.v128And, andNot: Op.v128AndNot, or: Op.v128Or, xor: Op.v128Xor, not: Op.v128Not };
const BLOCK = 0;

const operandsOf = (operation: Operation) => ('b' in operation ? [operation.a, operation.b] : 'a' in operation ? [operation.a] : []);

/** Reuses a local once its value is dead, which keeps the frame of V8's baseline code small. */
function allocateLocals({ operations, counts }: Program, first: number): { localOf: number[]; used: number } {
  const lastUse = new Int32Array(operations.length);
  operations.forEach((operation, index) => {
    for (const operand of operandsOf(operation)) lastUse[operand] = index;
  });
  for (const vector of counts.flat()) lastUse[vector] = operations.length;

  const localOf: number[] = [];
  const free: number[] = [];
  let used = 0;
  operations.forEach((operation, index) => {
    for (const operand of operandsOf(operation)) {
      if (lastUse[operand] !== index) continue;
      lastUse[operand] = -1;
      free.push(localOf[operand]);
    }
    localOf.push(free.pop() ?? first + used++);
  });
  return { localOf, used };
}

/** Judges one block, and adds its lanes' counts to the counters. Counter 0 is of the lanes themselves. */
function blockFunction(program: Program, memory: MemoryMap): WasmFunction {
  const [mask, scratch] = [1, 2];
  const { localOf, used } = allocateLocals(program, 3);
  if (program.operations.length > MAX_OPERATIONS || used > MAX_LOCALS) {
    throw new Declined(`a kernel of more than ${MAX_OPERATIONS} operations or ${MAX_LOCALS} live values`);
  }
  const code = new Code().op(Op.localGet, BLOCK).op(Op.v128Load, 0).op(Op.localSet, mask);

  program.operations.forEach((operation, vector) => {
    if (operation.kind === 'ones') code.op(Op.localGet, mask);
    else if (operation.kind === 'input') {
      const offset = memory.varying.get(operation.node);
      if (offset === undefined) code.constant(Op.i32Const, 0).op(Op.v128Load, memory.uniform.get(operation.node));
      else code.op(Op.localGet, BLOCK).op(Op.v128Load, offset);
    } else {
      for (const operand of operandsOf(operation)) code.op(Op.localGet, localOf[operand]);
      code.op(OPCODES[operation.kind]);
    }
    code.op(Op.localSet, localOf[vector]);
  });

  const inLocals = (digits: readonly Vector[]) => digits.map((vector) => localOf[vector]);
  [[mask], ...program.counts.map(inLocals)].forEach((digits, counter) => {
    if (digits.length === 0) return;
    code.constant(Op.i32Const, 0).constant(Op.i32Const, 0).op(Op.f64Load, 8 * counter).constant(Op.i64Const, 0);
    digits.forEach((local, place) => {
      code.op(Op.localGet, local).op(Op.localGet, mask).op(Op.v128And).op(Op.localTee, scratch);
      code.op(Op.i64x2ExtractLane, 0).op(Op.i64PopCount);
      code.op(Op.localGet, scratch).op(Op.i64x2ExtractLane, 1).op(Op.i64PopCount).op(Op.i64Add);
      code.constant(Op.i64Const, place).op(Op.i64ShiftLeft).op(Op.i64Add);
    });
    code.op(Op.f64FromI64).op(Op.f64Add).op(Op.f64Store, 8 * counter);
  });
  return { parameters: 1, vectorLocals: used + 2, code };
}

/** run(first, end) judges the blocks between two addresses. A call per block lets V8 switch to optimised code. */
function runFunction({ blockBytes }: MemoryMap): WasmFunction {
  const end = 1;
  const code = new Code().op(Op.loop).op(Op.localGet, BLOCK).op(Op.call, 0);
  code.op(Op.localGet, BLOCK).constant(Op.i32Const, blockBytes).op(Op.i32Add).op(Op.localTee, BLOCK);
  code.op(Op.localGet, end).op(Op.i32LessThan).op(Op.branchIf, 0).op(Op.end);
  return { parameters: 2, vectorLocals: 0, code };
}

export function emit(program: Program, memory: MemoryMap): WebAssembly.Module {
  return new WebAssembly.Module(encodeModule([blockFunction(program, memory), runFunction(memory)], memory.totalBytes));
}
