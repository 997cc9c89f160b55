// MurmurHash3, x86, 128 bits, by Austin Appleby, over a stream of 32-bit words.

export const HASH_WORDS = 4;

const [C1, C2, C3, C4] = [0x239b961b, 0xab0e9789 | 0, 0x38b34ae5, 0xa1e38b93 | 0];

const rotate = (word: number, bits: number) => (word << bits) | (word >>> (32 - bits));

function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

export class WordStream {
  #words = new Int32Array(1024);
  #length = 0;

  add(word: number): void {
    if (this.#length === this.#words.length) this.#grow();
    this.#words[this.#length++] = word;
  }

  addAll(words: Int32Array): void {
    for (let index = 0; index < words.length; index++) this.add(words[index]);
  }

  addText(text: string): void {
    this.add(text.length);
    for (let index = 0; index < text.length; index += 2)
      this.add(text.charCodeAt(index) | (index + 1 < text.length ? text.charCodeAt(index + 1) << 16 : 0));
  }

  /** Writes the hash of the words so far, and empties the stream. */
  finish(hash: Int32Array, at = 0): void {
    const bytes = this.#length * 4;
    // Zeros in the last block mix to nothing, just as the algorithm's own tail does.
    const whole = this.#length & ~3;
    while (this.#length < whole + 4) this.add(0);
    const words = this.#words;
    let h1 = 0;
    let h2 = 0;
    let h3 = 0;
    let h4 = 0;
    for (let index = 0; ; index += 4) {
      const k1 = Math.imul(rotate(Math.imul(words[index], C1), 15), C2);
      const k2 = Math.imul(rotate(Math.imul(words[index + 1], C2), 16), C3);
      const k3 = Math.imul(rotate(Math.imul(words[index + 2], C3), 17), C4);
      const k4 = Math.imul(rotate(Math.imul(words[index + 3], C4), 18), C1);
      if (index === whole) {
        h1 ^= k1 ^ bytes;
        h2 ^= k2 ^ bytes;
        h3 ^= k3 ^ bytes;
        h4 ^= k4 ^ bytes;
        break;
      }
      h1 = (Math.imul(rotate(h1 ^ k1, 19) + h2, 5) + 0x561ccd1b) | 0;
      h2 = (Math.imul(rotate(h2 ^ k2, 17) + h3, 5) + 0x0bcaa747) | 0;
      h3 = (Math.imul(rotate(h3 ^ k3, 15) + h4, 5) + 0x96cd1c35) | 0;
      h4 = (Math.imul(rotate(h4 ^ k4, 13) + h1, 5) + 0x32ac3b17) | 0;
    }
    h1 = (h1 + h2 + h3 + h4) | 0;
    h2 = avalanche(h2 + h1);
    h3 = avalanche(h3 + h1);
    h4 = avalanche(h4 + h1);
    hash[at] = h1 = (avalanche(h1) + h2 + h3 + h4) | 0;
    hash[at + 1] = h2 + h1;
    hash[at + 2] = h3 + h1;
    hash[at + 3] = h4 + h1;
    this.#length = 0;
  }

  #grow(): void {
    const words = new Int32Array(this.#words.length * 2);
    words.set(this.#words);
    this.#words = words;
  }
}

const texts = new WordStream();

export function hashOfTexts(parts: readonly string[]): Int32Array {
  const hash = new Int32Array(HASH_WORDS);
  for (const part of parts) texts.addText(part);
  texts.finish(hash);
  return hash;
}

export const sameHash = (a: Int32Array, at: number, b: Int32Array, bt: number) =>
  a[at] === b[bt] && a[at + 1] === b[bt + 1] && a[at + 2] === b[bt + 2] && a[at + 3] === b[bt + 3];

export function copyHash(from: Int32Array, at: number, to: Int32Array, place: number): void {
  for (let word = 0; word < HASH_WORDS; word++) to[place + word] = from[at + word];
}

/** At most the chance that two of so many states share a hash, if the hash behaves as a random function. */
export const collisionChance = (states: number) => (states * states) / 2 ** (32 * HASH_WORDS + 1);
