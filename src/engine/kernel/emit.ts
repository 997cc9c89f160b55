// A program as a WebAssembly module. Its memory holds, in this order: the counters, a vector for each
// input that is the same in all lanes, the blocks, and scratch space. A block is a mask of the lanes
// in use, then a vector for each input that differs between its 128 lanes.
import { Declined } from '../compiler/declined.ts';
import type { Operation, VectorProgram, Vector } from './vector-program.ts';
import { Code, encodeModule, Op, type WasmFunction } from './wasm.ts';

export const LANES = 128;
export const VECTOR_BYTES = LANES / 8;

const MAX_OPERATIONS = 250_000;

/**
 * Values pass between stretches of this many operations through memory. Left to itself, V8 reorders
 * the whole function breadth first and then spills two values for each one that it computes.
 */
const STRETCH = 96;

export interface MemoryMap {
  /** The address of each input that is the same in all lanes, by node. */
  readonly uniform: ReadonlyMap<number, number>;
  /** The offset within a block of each other input. */
  readonly varying: ReadonlyMap<number, number>;
  readonly blockBytes: number;
  readonly scratch: number;
}

const OPCODES = { and: Op.v128And, andNot: Op.v128AndNot, or: Op.v128Or, xor: Op.v128Xor, not: Op.v128Not };

// The locals of the block function.
const [BLOCK, TEMPORARY, FIRST_VALUE] = [0, 1, 2];

function operandsOf(operation: Operation): Vector[] {
  return 'b' in operation ? [operation.a, operation.b] : 'a' in operation ? [operation.a] : [];
}

const stretchOf = (vector: Vector) => Math.floor(vector / STRETCH);

/** An address for each value that outlives its stretch. Reusing those of dead values keeps them in the cache. */
function allocateScratch(
  { operations, counts }: VectorProgram,
  start: number,
): { addresses: Map<Vector, number>; end: number } {
  const lastUse = new Int32Array(operations.length);
  operations.forEach((operation, vector) => {
    for (const operand of operandsOf(operation)) lastUse[operand] = stretchOf(vector);
  });
  for (const vector of counts.flat()) lastUse[vector] = stretchOf(operations.length) + 1;

  const addresses = new Map<Vector, number>();
  const freedAfter: number[][] = [];
  const free: number[] = [];
  let end = start;
  operations.forEach((operation, vector) => {
    if (vector % STRETCH === 0) free.push(...(freedAfter[stretchOf(vector) - 1] ?? []));
    if (!('a' in operation) || lastUse[vector] <= stretchOf(vector)) return;
    const address = free.pop() ?? (end += VECTOR_BYTES) - VECTOR_BYTES;
    addresses.set(vector, address);
    (freedAfter[lastUse[vector]] ??= []).push(address);
  });
  return { addresses, end };
}

/** Judges one block, and adds its lanes' counts to the counters. Counter 0 is of the lanes themselves. */
function blockFunction(
  { operations, counts }: VectorProgram,
  memory: MemoryMap,
  scratch: Map<Vector, number>,
): WasmFunction {
  const code = new Code();
  const locals = new Map<Vector, number>();
  const loadMask = () => code.op(Op.localGet, BLOCK).op(Op.v128Load, 0);

  function keep(vector: Vector): number {
    const local = FIRST_VALUE + locals.size;
    locals.set(vector, local);
    return local;
  }

  function load(vector: Vector): void {
    const operation = operations[vector];
    const node = operation.kind === 'input' ? operation.node : -1;
    if (operation.kind === 'ones') loadMask();
    else if (memory.varying.has(node)) code.op(Op.localGet, BLOCK).op(Op.v128Load, memory.varying.get(node));
    else code.constant(Op.i32Const, 0).op(Op.v128Load, memory.uniform.get(node) ?? scratch.get(vector));
  }

  operations.forEach((operation, vector) => {
    if (vector % STRETCH === 0) locals.clear();
    if (!('a' in operation)) return;
    if (scratch.has(vector)) code.constant(Op.i32Const, 0);
    for (const operand of operandsOf(operation)) {
      if (locals.has(operand)) code.op(Op.localGet, locals.get(operand));
      else {
        load(operand);
        code.op(Op.localTee, keep(operand));
      }
    }
    code.op(OPCODES[operation.kind]);
    if (scratch.has(vector)) code.op(Op.localTee, keep(vector)).op(Op.v128Store, scratch.get(vector));
    else code.op(Op.localSet, keep(vector));
  });

  function addTo(counter: number, digits: readonly (Vector | 'mask')[]): void {
    code
      .constant(Op.i32Const, 0)
      .constant(Op.i32Const, 0)
      .op(Op.f64Load, 8 * counter)
      .constant(Op.i64Const, 0);
    digits.forEach((digit, place) => {
      loadMask();
      if (digit !== 'mask') {
        load(digit);
        code.op(Op.v128And);
      }
      code.op(Op.localTee, TEMPORARY).op(Op.i64x2ExtractLane, 0).op(Op.i64PopCount);
      code.op(Op.localGet, TEMPORARY).op(Op.i64x2ExtractLane, 1).op(Op.i64PopCount).op(Op.i64Add);
      code.constant(Op.i64Const, place).op(Op.i64ShiftLeft).op(Op.i64Add);
    });
    code
      .op(Op.f64FromI64)
      .op(Op.f64Add)
      .op(Op.f64Store, 8 * counter);
  }
  addTo(0, ['mask']);
  counts.forEach((digits, column) => {
    if (digits.length > 0) addTo(column + 1, digits);
  });
  return { parameters: 1, vectorLocals: 1 + 3 * STRETCH, code };
}

/** run(first, end) judges the blocks between two addresses. A call per block lets V8 switch to optimised code. */
function runFunction({ blockBytes }: MemoryMap): WasmFunction {
  const end = 1;
  const code = new Code().op(Op.loop).op(Op.localGet, BLOCK).op(Op.call, 0);
  code.op(Op.localGet, BLOCK).constant(Op.i32Const, blockBytes).op(Op.i32Add).op(Op.localTee, BLOCK);
  code.op(Op.localGet, end).op(Op.i32LessThan).op(Op.branchIf, 0).op(Op.end);
  return { parameters: 2, vectorLocals: 0, code };
}

export function emit(program: VectorProgram, memory: MemoryMap): WebAssembly.Module {
  if (program.operations.length > MAX_OPERATIONS)
    throw new Declined(`a kernel of more than ${MAX_OPERATIONS} operations`);
  const { addresses, end } = allocateScratch(program, memory.scratch);
  return new WebAssembly.Module(
    encodeModule([blockFunction(program, memory, addresses), runFunction(memory)], end),
  );
}
