// A vector program as machine code, with as many lanes as the processor's vectors have bits.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildLibrary, inPrivateFolder, type CCompiler } from './c-compiler.ts';
import { cSourceOf } from './c-source.ts';
import { schedule } from './schedule.ts';
import type { Instance, Target } from './target.ts';
import { inTernaryLogic } from './ternary.ts';
import { pagesFor } from './wasm.ts';

/** The time that a C compiler takes over a function grows faster than its length. */
const STRETCH = 512;

type Addon = (memory: ArrayBuffer, first: number, end: number) => void;

export function nativeTarget(compiler: CCompiler): Target {
  const { vectorBytes, hasTernaryLogic } = compiler;
  return {
    vectorBytes,
    emit(portable, memory) {
      const program = hasTernaryLogic ? inTernaryLogic(portable) : portable;
      const plan = schedule(program, memory, { stretch: STRETCH, vectorBytes });
      const built = buildLibrary(compiler, cSourceOf(program, plan, { ...memory, vectorBytes }));
      // It goes with every task, and shared memory is not copied.
      const library = new Uint8Array(new SharedArrayBuffer(built.length));
      library.set(built);
      return { engine: 'native', library, memoryBytes: plan.memoryBytes };
    },
  };
}

/** Each thread loads a copy of its own, so that no file has to outlast this call. */
export function loadLibrary(library: Uint8Array, memoryBytes: number): Instance {
  const addon = inPrivateFolder((folder) => {
    const [file, module] = [join(folder, 'kernel.node'), { exports: {} }];
    writeFileSync(file, library);
    process.dlopen(module, file);
    return module.exports as Addon;
  });
  // Unlike an ordinary buffer, this is aligned for any vector.
  const memory = new WebAssembly.Memory({ initial: pagesFor(memoryBytes) }).buffer;
  return { memory, run: addon.bind(undefined, memory) };
}
