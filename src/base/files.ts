import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { badInput, codeOf, messageOf, unfinished, type StepsweepError } from './errors.ts';
import { batched } from './text.ts';

export const MEBIBYTE = 2 ** 20;

/** A system error in the system's own words, without Node's prefix and path. */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

export function readBytes(path: string, limit: number): Buffer {
  try {
    if (statSync(path).size > limit) throw new Error(`larger than the limit of ${limit / MEBIBYTE} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw badInput(`${path}: ${causeOf(error)}`);
  }
}

export function readRange(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(Math.max(end - start, 0));
  const file = openSync(path, 'r');
  try {
    for (let done = 0; done < bytes.length;) {
      const count = readSync(file, bytes, done, bytes.length - done, start + done);
      if (count === 0) throw new Error('it was cut short while it was being read');
      done += count;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return UTF_8.decode(bytes);
  } catch {
    throw badInput(`${name}: not UTF-8 text; save it as UTF-8`);
  }
}

export const readText = (path: string, limit: number) => decodeText(readBytes(path, limit), path);

/** Running out of room leaves work unfinished; any other failure to write is a bad destination. */
export function writeFailure(path: string, error: unknown): StepsweepError {
  const outOfRoom = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '');
  return (outOfRoom ? unfinished : badInput)(`cannot write ${path}: ${causeOf(error)}`);
}

/** Text or bytes, which may come in pieces. */
type Content = Uint8Array | Iterable<string | Uint8Array>;

/** Readers see the old file or the whole new one, never a part. With `flush`, that holds after a power cut too. */
export function writeAtomically(path: string, content: Content, { flush = false } = {}): void {
  const draft = `${path}.draft`;
  try {
    const isWhole = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(draft, isWhole ? content : '', { flush });
    if (!isWhole) for (const piece of batched(content)) appendFileSync(draft, piece);
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw codeOf(error) ? writeFailure(path, error) : error;
  }
}

/** Writes some files, and their folders, unless any of them is there already. */
export function writeNewFiles(files: ReadonlyMap<string, Content>): void {
  const taken = [...files.keys()].find(existsSync);
  if (taken !== undefined) throw badInput(`${taken} already exists, so nothing was written`);
  for (const [path, content] of files) {
    try {
      mkdirSync(dirname(path), { recursive: true });
    } catch (error) {
      throw writeFailure(path, error);
    }
    writeAtomically(path, content);
  }
}
