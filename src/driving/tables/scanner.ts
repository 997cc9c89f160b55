// Finds where JSON values end, a chunk of the file at a time. JSON.parse judges all that is inside them.
import { CHUNK_BYTES, wholeSlice, type Input } from './input.ts';

const [QUOTE, BACKSLASH, NEWLINE, SPACE] = Buffer.from('"\\\n ');

const [PLAIN, OPENS, CLOSES, SEPARATES, QUOTES, ENDS_LINE] = [0, 1, 2, 3, 4, 5];
const KINDS = new Uint8Array(256);
for (const [marks, kind] of [
  ['[{', OPENS],
  [']}', CLOSES],
  [',:', SEPARATES],
  ['"', QUOTES],
  ['\n', ENDS_LINE],
] as const)
  for (const byte of Buffer.from(marks)) KINDS[byte] = kind;

export class Scanner {
  #chunk: Buffer = Buffer.alloc(0);
  /** Where in the file the chunk begins. */
  #base = 0;

  constructor(
    readonly input: Input,
    public at = 0,
    public line = 1,
  ) {}

  /** Whether any of the file is left, which is then in the chunk. */
  #fill(): boolean {
    if (this.at >= this.input.size) return false;
    if (this.at >= this.#base + this.#chunk.length)
      [this.#base, this.#chunk] = [this.at, this.input.slice(this.at, this.at + CHUNK_BYTES)];
    return true;
  }

  /** Passes white space, and gives the character after it, or '' at the end. */
  peek(): string {
    for (; this.#fill(); this.at++) {
      const byte = this.#chunk[this.at - this.#base];
      if (byte > SPACE) return String.fromCharCode(byte);
      if (byte === NEWLINE) this.line++;
    }
    return '';
  }

  /** Passes a mark, if it is next. */
  take(mark: string): boolean {
    if (this.peek() !== mark) return false;
    this.at++;
    return true;
  }

  /** Goes to the end of the line. */
  passLine(): void {
    while (this.#fill()) {
      const found = this.#chunk.indexOf(NEWLINE, this.at - this.#base);
      this.at = this.#base + (found < 0 ? this.#chunk.length : found);
      if (found >= 0) return;
    }
  }

  /** Goes to the mark that follows a value. It is false if the file ends first, or about `most` bytes do. */
  passValue(most = Infinity): boolean {
    const limit = this.at + most;
    let depth = 0;
    let isQuoted = false;
    while (this.at < limit && this.#fill()) {
      const chunk = this.#chunk;
      const { length } = chunk;
      let at = this.at - this.#base;
      while (at < length) {
        const byte = chunk[at++];
        if (isQuoted) {
          if (byte === BACKSLASH) at++;
          else if (byte === QUOTE) isQuoted = false;
          continue;
        }
        const kind = KINDS[byte];
        if (kind === PLAIN) continue;
        if (kind === QUOTES) isQuoted = true;
        else if (kind === OPENS) depth++;
        else if (kind === ENDS_LINE) this.line++;
        else if (depth === 0) {
          this.at = this.#base + at - 1;
          return true;
        } else if (kind === CLOSES) depth--;
      }
      this.at = this.#base + at;
    }
    return false;
  }

  /** The bytes that have been passed since `start`. */
  since(start: number): Buffer {
    return start >= this.#base
      ? this.#chunk.subarray(start - this.#base, this.at - this.#base)
      : wholeSlice(this.input, start, this.at, 'one record');
  }
}
