import { closeSync, existsSync, openSync, readSync } from 'node:fs';

const BLOCK_BYTES = 2 ** 20;
const NEWLINE = 10;

/** A file's lines as bytes, each with its newline, except a torn last one. A missing file has none. */
export function* linesOf(path: string): Generator<Buffer, undefined> {
  if (!existsSync(path)) return;
  const file = openSync(path, 'r');
  try {
    let rest = Buffer.alloc(0);
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    for (let size; (size = readSync(file, block)) > 0;) {
      rest = Buffer.concat([rest, block.subarray(0, size)]);
      for (let end; (end = rest.indexOf(NEWLINE) + 1) > 0; rest = rest.subarray(end))
        yield rest.subarray(0, end);
    }
    if (rest.length > 0) yield rest;
  } finally {
    closeSync(file);
  }
}

/** The next lines of a file, as many as there are up to a count. */
export function* take(lines: Iterator<Buffer, undefined>, count: number): Generator<Buffer> {
  for (let line; count-- > 0 && (line = lines.next().value);) yield line;
}
