// A kernel's memory holds, in this order: the counters, a vector for each input that is the same in all
// lanes, the blocks, and scratch space. A block is a mask of the lanes in use, then a vector for each
// input that differs between its lanes. Counter 0 is of the lanes themselves, and the columns' follow.
import type { VectorProgram } from './vector-program.ts';

export interface MemoryMap {
  /** The address of each input that is the same in all lanes, by node. */
  readonly uniform: ReadonlyMap<number, number>;
  /** The offset within a block of each other input. */
  readonly varying: ReadonlyMap<number, number>;
  readonly blockBytes: number;
  readonly scratch: number;
}

/** A kernel's code, as data that can be sent to a worker. */
export type Executable =
  | { readonly engine: 'lanes'; readonly module: WebAssembly.Module }
  | { readonly engine: 'native'; readonly library: Uint8Array; readonly memoryBytes: number };

/** An executable on one thread. `run` judges the blocks between two addresses, and adds to the counters. */
export interface Instance {
  readonly memory: ArrayBuffer;
  readonly run: (first: number, end: number) => void;
}

/** Something that runs vector programs. */
export interface Target {
  readonly vectorBytes: number;
  emit(program: VectorProgram, memory: MemoryMap): Executable;
}
