import { readFileSync, statSync } from 'node:fs';
import { badInput } from '../../base/errors.ts';
import { causeOf, decodeText, MEBIBYTE, readRange } from '../../base/files.ts';

/** A file of users' data, without its byte-order mark. */
export interface Input {
  readonly name: string;
  readonly size: number;
  /** A large file is read only as it is asked for, so it is never in memory whole. */
  readonly slice: (start: number, end: number) => Buffer;
}

export const CHUNK_BYTES = MEBIBYTE;
/** A pipe cannot be read twice, so it is held whole. */
const MAX_PIPED_BYTES = 1024 * MEBIBYTE;
const MAX_TEXT_BYTES = 256 * MEBIBYTE;

function reading<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw badInput(`${name}: ${causeOf(error)}`);
  }
}

function held(name: string, from: string | 0): Input {
  const bytes = reading(name, () => readFileSync(from));
  if (bytes.length > MAX_PIPED_BYTES)
    throw badInput(`${name}: larger than the limit of ${MAX_PIPED_BYTES / MEBIBYTE} MiB; save it as a file`);
  return { name, size: bytes.length, slice: (start, end) => bytes.subarray(start, end) };
}

function open(path: string): Input {
  if (path === '-') return held('standard input', 0);
  const { size } = reading(path, () => statSync(path));
  if (size <= CHUNK_BYTES) return held(path, path);
  return {
    name: path,
    size,
    slice: (start, end) => reading(path, () => readRange(path, start, Math.min(end, size))),
  };
}

/** The path "-" is standard input. */
export function readInput(path: string): Input {
  const input = open(path);
  const { name, size, slice } = input;
  if (slice(0, 3).toString() !== '\ufeff') return input;
  return { name, size: size - 3, slice: (start, end) => slice(start + 3, end + 3) };
}

/** A part of a file that has to be held whole. `what` names it, for messages. */
export function wholeSlice({ name, slice }: Input, start: number, end: number, what: string): Buffer {
  if (end - start <= MAX_TEXT_BYTES) return slice(start, end);
  throw badInput(`${name}: larger than the limit of ${MAX_TEXT_BYTES / MEBIBYTE} MiB for ${what}`);
}

export const textOf = (input: Input) =>
  decodeText(wholeSlice(input, 0, input.size, 'CSV and plain text'), input.name);
