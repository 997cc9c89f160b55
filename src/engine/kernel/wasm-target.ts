// A vector program as a WebAssembly module. A vector is one or more slices of 128 lanes.
import { inGroups, MASK, schedule, type Place, type Schedule } from './schedule.ts';
import type { Instance, Target } from './target.ts';
import type { Vector, VectorProgram } from './vector-program.ts';
import { Code, encodeModule, Op, type Opcode, type WasmFunction } from './wasm.ts';

const SLICE_BYTES = 16;

/** Left to itself, V8 reorders a whole function breadth first and then spills two values for each one that it computes. */
const STRETCH = 96;
/** A function then fits the processor's cache of decoded instructions, where it stays for each slice in turn. */
const STRETCHES_PER_FUNCTION = 6;

const OPCODES: Record<string, Opcode> = {
  and: Op.v128And,
  andNot: Op.v128AndNot,
  or: Op.v128Or,
  xor: Op.v128Xor,
  not: Op.v128Not,
  select: Op.v128BitSelect,
};

/** The parameters of a function that works on one slice: its offset within a vector, and that plus the block's address. */
const [IN_BLOCK, SLICE, FIRST_LOCAL] = [0, 1, 2];

const baseOf = (code: Code, { inBlock }: Place) => code.op(Op.localGet, inBlock ? IN_BLOCK : SLICE);
const load = (code: Code, place: Place) => baseOf(code, place).op(Op.v128Load, place.offset);

function computing(
  stretches: Schedule['perBlock'],
  { operations }: VectorProgram,
  { places }: Schedule,
): WasmFunction {
  const code = new Code();
  for (const stretch of stretches) {
    const locals = new Map<Vector, number>();
    const keep = (vector: Vector) => locals.set(vector, FIRST_LOCAL + locals.size).get(vector);
    for (const vector of stretch) {
      const { kind, operands } = operations[vector];
      const place = places.get(vector);
      if (place) baseOf(code, place);
      for (const operand of operands) {
        if (locals.has(operand)) code.op(Op.localGet, locals.get(operand));
        else load(code, places.get(operand) as Place).op(Op.localTee, keep(operand));
      }
      code.op(OPCODES[kind]);
      if (place) code.op(Op.localTee, keep(vector)).op(Op.v128Store, place.offset);
      else code.op(Op.localSet, keep(vector));
    }
  }
  return { parameters: 2, vectorLocals: 4 * STRETCH, code };
}

/** Adds the counts of a block's lanes to the counters. */
function counting({ counts }: VectorProgram, { places }: Schedule): WasmFunction {
  const code = new Code();
  const temporary = FIRST_LOCAL;
  const counters = [[MASK], ...counts.map((digits) => digits.map((digit) => places.get(digit) as Place))];
  counters.forEach((digits, counter) => {
    if (digits.length === 0) return;
    code.constant(Op.i32Const, 0).constant(Op.i32Const, 0);
    code.op(Op.f64Load, 8 * counter).constant(Op.i64Const, 0);
    digits.forEach((digit, power) => {
      load(code, MASK);
      load(code, digit).op(Op.v128And);
      code.op(Op.localTee, temporary).op(Op.i64x2ExtractLane, 0).op(Op.i64PopCount);
      code.op(Op.localGet, temporary).op(Op.i64x2ExtractLane, 1).op(Op.i64PopCount).op(Op.i64Add);
      code.constant(Op.i64Const, power).op(Op.i64ShiftLeft).op(Op.i64Add);
    });
    code.op(Op.f64FromI64).op(Op.f64Add);
    code.op(Op.f64Store, 8 * counter);
  });
  return { parameters: 2, vectorLocals: 1, code };
}

/** Calls the hoisted functions once, and the rest for each block. Calls let V8 switch to optimised code. */
function running(hoisted: number, functions: number, blockBytes: number, vectorBytes: number): WasmFunction {
  const [block, end] = [0, 1];
  const code = new Code();
  for (let index = 0; index < functions; index++) {
    if (index === hoisted) code.op(Op.loop);
    for (let slice = 0; slice < vectorBytes; slice += SLICE_BYTES) {
      code.op(Op.localGet, block).constant(Op.i32Const, slice).op(Op.i32Add);
      code.constant(Op.i32Const, slice).op(Op.call, index);
    }
  }
  code.op(Op.localGet, block).constant(Op.i32Const, blockBytes).op(Op.i32Add).op(Op.localTee, block);
  code.op(Op.localGet, end).op(Op.i32LessThan).op(Op.branchIf, 0).op(Op.end);
  return { parameters: 2, vectorLocals: 0, code };
}

/** More slices make long ranges quicker, and the shortest slower. */
export function wasmTarget(slices = 1): Target {
  const vectorBytes = slices * SLICE_BYTES;
  return {
    vectorBytes,
    emit(program, memory) {
      const plan = schedule(program, memory, { stretch: STRETCH, vectorBytes });
      const [hoisted, perBlock] = [plan.hoisted, plan.perBlock].map((stretches) =>
        inGroups(stretches, STRETCHES_PER_FUNCTION).map((group) => computing(group, program, plan)),
      );
      const functions = [...hoisted, ...perBlock, counting(program, plan)];
      const run = running(hoisted.length, functions.length, memory.blockBytes, vectorBytes);
      return {
        engine: 'lanes',
        module: new WebAssembly.Module(encodeModule([...functions, run], plan.memoryBytes)),
      };
    },
  };
}

export function instantiate(module: WebAssembly.Module): Instance {
  const { memory, run } = new WebAssembly.Instance(module).exports as {
    memory: WebAssembly.Memory;
    run: Instance['run'];
  };
  return { memory: memory.buffer, run };
}
