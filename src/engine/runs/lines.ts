import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { badInput } from '../../base/errors.ts';
import { MEBIBYTE } from '../../base/files.ts';

const BLOCK_BYTES = 2 ** 16;
const MAX_LINE_BYTES = 64 * MEBIBYTE;
const NEWLINE = 10;

/** The file is open only while a block is read, so that thousands of shards can be read side by side. */
function readBlock(path: string, position: number, size: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const block = Buffer.allocUnsafe(size);
    return block.subarray(0, readSync(file, block, 0, size, position));
  } finally {
    closeSync(file);
  }
}

/** A file's lines as bytes, each with its newline, except a torn last one. A missing file has none. */
export function* linesOf(path: string): Generator<Buffer, undefined> {
  if (!existsSync(path)) return;
  let rest: Buffer = Buffer.alloc(0);
  for (let position = 0, block; (block = readBlock(path, position, BLOCK_BYTES + rest.length)).length > 0;) {
    position += block.length;
    rest = Buffer.concat([rest, block]);
    for (let end; (end = rest.indexOf(NEWLINE) + 1) > 0; rest = rest.subarray(end))
      yield rest.subarray(0, end);
    if (rest.length > MAX_LINE_BYTES)
      throw badInput(`${path}: a line is longer than ${MAX_LINE_BYTES / MEBIBYTE} MiB`);
  }
  if (rest.length > 0) yield rest;
}

/** The next lines of a file, as many as there are up to a count. */
export function* take(lines: Iterator<Buffer, undefined>, count: number): Generator<Buffer> {
  for (let line; count-- > 0 && (line = lines.next().value);) yield line;
}
