// The machine's C compiler. It is never run through a shell.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../base/errors.ts';

/** Native code cannot be built or loaded on this machine. */
export class NativeUnavailable extends Error {}

export interface CCompiler {
  /** The program and its flags. */
  readonly command: readonly string[];
  readonly vectorBytes: number;
  readonly hasTernaryLogic: boolean;
}

const PROBE_MILLISECONDS = 10_000;
const THIS_PROCESSOR = process.arch === 'x64' ? '-march=native' : '-mcpu=native';
const LIBRARY_FLAGS = [
  ...['-O1', '-w', '-pipe', '-fPIC', '-shared'],
  // Node itself supplies the Node-API functions, when it loads the library.
  ...(process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : []),
];

/** Does some work in a folder that only this user can read, and removes it. */
export function inPrivateFolder<T>(work: (folder: string) => T): T {
  let folder;
  try {
    return work((folder = mkdtempSync(join(tmpdir(), 'stepsweep-'))));
  } catch (error) {
    throw new NativeUnavailable(messageOf(error));
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}

/** CC, or else the first of the usual names that answers. Flags in CC may choose the processor. */
export function findCompiler(chosen = process.env.CC?.trim()): CCompiler {
  const candidates = chosen ? [chosen.split(/\s+/)] : [['cc'], ['gcc'], ['clang']];
  for (const words of candidates) {
    const namesProcessor = words.some((word) => /^-m(arch|cpu)=/.test(word));
    for (const command of namesProcessor ? [words] : [[...words, THIS_PROCESSOR], words]) {
      const { status, stdout } = spawnSync(command[0], [...command.slice(1), '-dM', '-E', '-x', 'c', '-'], {
        input: '',
        encoding: 'utf8',
        timeout: PROBE_MILLISECONDS,
      });
      const defines = (macro: string) => stdout.includes(`#define ${macro} `);
      if (status !== 0 || !defines('__GNUC__')) continue;
      const hasTernaryLogic = defines('__AVX512F__');
      return { command, hasTernaryLogic, vectorBytes: hasTernaryLogic ? 64 : defines('__AVX2__') ? 32 : 16 };
    }
  }
  throw new NativeUnavailable(
    chosen
      ? `CC is "${chosen}", which does not run as a C compiler like GCC or Clang`
      : 'no C compiler was found: install cc, gcc or clang, or set CC',
  );
}

/** The bytes of a shared library. */
export function buildLibrary({ command: [program, ...flags] }: CCompiler, source: string): Uint8Array {
  return inPrivateFolder((folder) => {
    const [input, output] = [join(folder, 'kernel.c'), join(folder, 'kernel.node')];
    writeFileSync(input, source);
    const { status, error, stderr } = spawnSync(program, [...flags, ...LIBRARY_FLAGS, input, '-o', output], {
      encoding: 'utf8',
      env: { ...process.env, TMPDIR: folder },
    });
    if (status === 0) return readFileSync(output);
    const cause = error?.message ?? stderr.trim().split('\n').slice(0, 3).join('\n');
    throw new Error(`${program} could not build the kernel${cause && `: ${cause}`}`);
  });
}
