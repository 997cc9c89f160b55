import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Suite } from '../manifest/manifest.ts';
import { killGroup, type ProcessNews } from '../interpreter/external-program.ts';

/** Where external programs run: beside copies of their pinned bytes, so that what runs is what was hashed. */
export class ProgramFolders {
  readonly #roots = new Map<string, string>();
  readonly #processes = new Set<number>();

  /** The working folder. A program that declares no files runs where the user is. */
  folderFor({ exec, name }: Suite, programFiles: ReadonlyMap<string, Uint8Array>): string | undefined {
    if (!exec) return undefined;
    if (exec.files.length === 0) return process.cwd();
    const known = this.#roots.get(name);
    const root = known ?? mkdtempSync(join(tmpdir(), 'stepsweep-'));
    this.#roots.set(name, root);
    const folder = join(root, exec.folder);
    if (known) return folder;
    mkdirSync(folder, { recursive: true });
    for (const [file, bytes] of programFiles) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), bytes, { mode: 0o755 });
    }
    return folder;
  }

  readonly hear = ({ pid, running }: ProcessNews) => void this.#processes[running ? 'add' : 'delete'](pid);

  clear(): void {
    for (const pid of this.#processes) killGroup(pid);
    this.#processes.clear();
    for (const root of this.#roots.values()) rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}
