// The states that have been reached, numbered in the order of their first sequences, and the way to each.
import { copyHash, HASH_WORDS, sameHash } from './hash.ts';

function grown(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

/** The bytes of a state's hash, parent and event, and of its two slots in the index. */
const BYTES_PER_STATE = 4 * (HASH_WORDS + 2 + 2);

export class StateTable {
  size = 0;
  #capacity = 1024;
  #hashes: Int32Array = new Int32Array(this.#capacity * HASH_WORDS);
  /** Each state's parent, then the rank of the event from that. */
  #links: Int32Array = new Int32Array(this.#capacity * 2);
  /** Open addressing. A slot holds a state's number plus one. */
  #index = new Int32Array(this.#capacity * 2);

  /** The most memory that it will take while so many more states are added. Pages that were never written cost nothing. */
  bytesWith(more: number): number {
    const willGrow = this.size + more > this.#capacity;
    return (this.size + more) * BYTES_PER_STATE + this.#capacity * (willGrow ? BYTES_PER_STATE + 8 : 8);
  }

  /** The number of the state with a hash. If there is none, it is added. Without a hash, it is like no other. */
  intern(hashes: Int32Array | undefined, at: number, parent: number, event: number): number {
    if (this.size === this.#capacity) this.#grow();
    if (hashes) {
      const slot = this.#slotOf(hashes, at);
      if (this.#index[slot] > 0) return this.#index[slot] - 1;
      this.#index[slot] = this.size + 1;
      copyHash(hashes, at, this.#hashes, this.size * HASH_WORDS);
    }
    this.#links[2 * this.size] = parent;
    this.#links[2 * this.size + 1] = event;
    return this.size++;
  }

  hashesOf(first: number, count: number): Int32Array {
    return this.#hashes.slice(first * HASH_WORDS, (first + count) * HASH_WORDS);
  }

  /** The ranks of the events of the first sequence that reaches a state. */
  pathTo(state: number): number[] {
    const path: number[] = [];
    for (; state > 0; state = this.#links[2 * state]) path.push(this.#links[2 * state + 1]);
    return path.reverse();
  }

  /** The paths to consecutive states of one depth, each as how much it shares with the one before and then the rest. */
  pathsTo(first: number, count: number, depth: number): Int32Array {
    const links = this.#links;
    const paths: number[] = [];
    const ancestors = new Int32Array(depth).fill(-1);
    for (let state = first; state < first + count; state++) {
      let shared = depth;
      for (
        let ancestor = state;
        shared > 0 && ancestors[shared - 1] !== ancestor;
        ancestor = links[2 * ancestor]
      )
        ancestors[--shared] = ancestor;
      paths.push(shared);
      for (let position = shared; position < depth; position++)
        paths.push(links[2 * ancestors[position] + 1]);
    }
    return Int32Array.from(paths);
  }

  #slotOf(hashes: Int32Array, at: number): number {
    const index = this.#index;
    const mask = index.length - 1;
    let slot = hashes[at + 1] & mask;
    while (index[slot] > 0 && !sameHash(hashes, at, this.#hashes, (index[slot] - 1) * HASH_WORDS))
      slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const old = this.#index;
    this.#capacity *= 2;
    this.#hashes = grown(this.#hashes, this.#capacity * HASH_WORDS);
    this.#links = grown(this.#links, this.#capacity * 2);
    this.#index = new Int32Array(this.#capacity * 2);
    for (let slot = 0; slot < old.length; slot++) {
      if (old[slot] > 0) this.#index[this.#slotOf(this.#hashes, (old[slot] - 1) * HASH_WORDS)] = old[slot];
    }
  }
}
