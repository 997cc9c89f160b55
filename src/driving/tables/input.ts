import { readFileSync } from 'node:fs';
import { badInput } from '../../base/errors.ts';
import { decodeText, MEBIBYTE, readBytes } from '../../base/files.ts';

const MAX_INPUT_BYTES = 1024 * MEBIBYTE;

export interface Input {
  readonly name: string;
  /** Without a byte-order mark. */
  readonly bytes: Buffer;
}

/** A file of users' data. The path "-" is standard input. */
export function readInput(path: string): Input {
  const name = path === '-' ? 'standard input' : path;
  const bytes = path === '-' ? readFileSync(0) : readBytes(path, MAX_INPUT_BYTES);
  if (bytes.length > MAX_INPUT_BYTES)
    throw badInput(`${name}: larger than the limit of ${MAX_INPUT_BYTES / MEBIBYTE} MiB`);
  return { name, bytes: bytes.toString('utf8', 0, 3) === '\ufeff' ? bytes.subarray(3) : bytes };
}

/** Unlike JSON, such a file is held whole as text. */
const MAX_TEXT_BYTES = 256 * MEBIBYTE;

export function textOf({ name, bytes }: Input): string {
  if (bytes.length <= MAX_TEXT_BYTES) return decodeText(bytes, name);
  throw badInput(`${name}: larger than the limit of ${MAX_TEXT_BYTES / MEBIBYTE} MiB for CSV and plain text`);
}
